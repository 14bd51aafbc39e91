from itertools import permutations, product
from random import Random

import pytest

import solvers
from solvers import PuzzleError
from solvers.kinds.dice import climbs
from solvers.kinds.dice.solve import EDITIONS, dice_of
from solvers.model.puzzle import Puzzle
from solvers.model.record import blank_record
from solvers.model.settings import Settings
from solvers.solving import attempt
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


@pytest.mark.parametrize("most_cells_to_agree", [25, 1], ids=["fresh climbs", "from the best boards"])
def test_a_seeded_search_ends_on_one_board_however_its_tasks_are_shared(most_cells_to_agree, monkeypatch):
    monkeypatch.setattr(climbs, "_MOST_CELLS_TO_AGREE", most_cells_to_agree)

    def board(workers):
        out, rng, request = [], Random(workers), make_request({"seed": 7, "top": 4}, dictionary=DICTIONARY)
        pending = attempt(blank_record("c"), Loaded(PUZZLE.encode()), request)
        pending.begin(DICTIONARY)
        search = pending.search
        while not search.is_over():
            out += filter(None, [search.next_task() for _ in range(workers - len(out))])
            search.accept(out.pop(rng.randrange(len(out)))(DICTIONARY))
        return [search.solution().answer[field] for field in ("board", "dice", "top", "converged")]

    assert board(1) == board(2) == board(9)


@pytest.mark.parametrize("points", [None, 1])
def test_the_top_boards_of_any_letters_are_those_that_trying_them_all_finds(points):
    words = dictionary_of([word for word in WORDS if set(word) <= set("ABC")])
    boards = {climbs.upright("".join(letters).encode(), 3).decode() for letters in product("ABC", repeat=6)}
    squares = [board + "###" for board in boards]
    right = sorted(solvers.score_boards(squares, words, points=points), reverse=True)[:5]
    answer = solvers.solve("dice: any\nsize: 2x3\ntop: 5", dictionary=words, points=points, seed=1).answer
    assert [entry["score"] for entry in answer["top"]] == right
    assert answer["top"][0] == {"board": answer["board"], "score": answer["score"]}
    assert "dice" not in answer and list(map(len, answer["board"])) == [3, 3]


def test_listed_dice_fill_a_rectangle_if_its_size_is_given():
    answer = solvers.solve("size: 3x4\n" + "ABCDEE\n" * 12, dictionary=DICTIONARY, time=0.3).answer
    assert list(map(len, answer["dice"])) == [4, 4, 4]


@pytest.mark.parametrize("die", ["A B C D E F", "N H M I Qu U"])
def test_twelve_dice_are_not_taken_for_a_board(die):
    with pytest.raises(
        PuzzleError, match=r"12 dice make no square board; .* `size: 3x4`, or say `kind: boggle`"
    ):
        solvers.solve(f"{die}\n" * 12)
    assert solvers.solve(f"{die}\n" * 12, kind="boggle").warnings == []


def test_a_list_of_mostly_names_is_warned_of():
    words = solvers.Dictionary("nouns.txt", b"Abc\nBcd\nabe\n")
    assert "--names keep" in solvers.solve(PUZZLE, dictionary=words).warnings[0]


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
        ("dice: any\nsize: 7x2", "line 2: .*limit of 6×6"),
        ("dice: big\nsize: 4x4", "line 2: 25 dice do not fill"),
        ("dice: big\n" + PUZZLE, "line 1: an edition"),
    ],
)
def test_dice_that_cannot_be_used(text, message):
    with pytest.raises(PuzzleError, match=message):
        solvers.solve(text, kind="dice")


def test_a_run_that_gets_no_time_scores_its_first_roll():
    assert min(solvers.solve("dice: big", runs=5, seed=1, time=1e-6).answer["runs"]) > 0
