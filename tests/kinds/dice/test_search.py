from itertools import permutations
from random import Random

import pytest

import solvers
from solvers import PuzzleError
from solvers.kinds.dice.sets import EDITIONS, dice_of
from solvers.model.puzzle import Puzzle
from solvers.model.record import blank_record
from solvers.model.settings import Settings
from solvers.solving.attempt import attempt
from solvers.solving.preparing import Loaded
from solvers.solving.request import make_request
from tests.obvious import boggle_points, dictionary_of

RNG = Random(3)
WORDS = sorted({"".join(RNG.choices("ABCDE", k=RNG.randint(3, 8))) for _ in range(400)})
DICTIONARY = dictionary_of(WORDS)
# The first die has a choice of five letters, and the others none.
DICE = ["ABCDEE", *(letter * 6 for letter in "AABBCCDE")]
PUZZLE = "\n".join(DICE)


def test_the_best_board_is_the_one_that_trying_them_all_finds():
    boards = {"".join(board) for face in "ABCDE" for board in permutations(face + "AABBCCDE")}
    result = solvers.solve(PUZZLE, dictionary=DICTIONARY, seed=1)
    answer = result.answer
    assert (result.kind, result.status, answer["converged"]) == ("dice", "solved", True)
    assert answer["score"] == max(solvers.score_boards(boards, DICTIONARY))
    assert {entry["word"]: entry["points"] for entry in answer["words"]} == boggle_points(
        answer["board"], WORDS
    )
    faces, numbers = ([item for row in answer[field] for item in row] for field in ("board", "dice"))
    assert sorted(numbers) == list(range(9))
    assert all(face in DICE[number] for face, number in zip(faces, numbers, strict=True))


@pytest.mark.parametrize("seed", range(3))
def test_a_tie_goes_to_more_words(seed):
    """The first die spells one word of two points, or two words of one."""
    dice = ["AAAZZZ", *(face * 6 for face in "BCDE####")]
    answer = solvers.solve(
        "\n".join(dice), dictionary=dictionary_of(["abcde", "zbc", "zde"]), seed=seed
    ).answer
    assert [entry["word"] for entry in answer["words"]] == ["ZBC", "ZDE"]


def test_a_seeded_search_ends_on_one_board_however_its_tasks_are_shared():
    def board(workers):
        out, rng, request = [], Random(workers), make_request({"seed": 7}, dictionary=DICTIONARY)
        pending = attempt(blank_record("c"), Loaded(PUZZLE.encode()), request)
        pending.begin(DICTIONARY)
        search = pending.search
        while not search.is_over():
            out += [search.next_task() for _ in range(workers - len(out))]
            search.accept(out.pop(rng.randrange(workers))(DICTIONARY))
        return [search.solution().answer[field] for field in ("board", "dice")]

    assert board(1) == board(2) == board(5)


def test_runs_give_each_score_and_their_mean():
    result = solvers.solve("dice: new", runs=3, time=0.5)
    scores = result.answer["runs"]
    assert (len(scores), max(scores), result.answer["mean"]) == (
        3,
        result.answer["score"],
        pytest.approx(sum(scores) / 3),
    )
    assert isinstance(result.record["settings"]["seed"], int)


def test_running_out_of_time_is_a_normal_end():
    result = solvers.solve("dice: super", time=1e-6)
    assert (result.status, result.answer["converged"], len(result.answer["board"])) == ("solved", False, 6)


@pytest.mark.parametrize(("edition", "count"), list(zip(EDITIONS, (16, 16, 25, 36), strict=True)))
def test_each_edition_has_its_dice(edition, count):
    assert [len(die) for die in dice_of(Puzzle(None, settings=Settings({"dice": edition})))] == [6] * count


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ABCDEF\n" * 15, "15 dice"),
        ("ABCDE\n" * 9, "6 faces"),
        ("dice: big\n" + PUZZLE, "line 1: an edition"),
    ],
)
def test_dice_that_cannot_be_used(text, message):
    with pytest.raises(PuzzleError, match=message):
        solvers.solve(text, kind="dice")


def test_a_run_that_gets_no_time_scores_its_first_roll():
    assert min(solvers.solve("dice: big", runs=5, seed=1, time=1e-6).answer["runs"]) > 0
