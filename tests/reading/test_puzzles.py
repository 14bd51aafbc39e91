import json
import random
import string
from pathlib import Path

import pytest

import solvers
from solvers.model import limits
from solvers.model.puzzle import Unreadable
from tests.reading.helpers import (
    FRUIT,
    POND,
    SOLID,
    SPACED,
    contents,
    read,
    refusal,
    spaced,
)

FRUITS, BEASTS = "PLUM\nPEAR\nFIG\nMANGO\n", "OTTER\nHERON\nNEWT\n"
BOARD, OTHER_BOARD = "PERS\nLATG\nSINE\nTERS\n", "ALOJ\nVUTS\nLCHE\nGKRX\n"
OBJECTS = [{"grid": FRUIT.split(), "words": FRUITS.split()}, {"grid": POND.split(), "words": BEASTS.split()}]
CODE = 'board = [["A","b"],["C","d"]], word = "Ab"'


def parts(text):
    return [(puzzle.grid.text, list(puzzle.words)) for puzzle in contents(text).puzzles]


@pytest.mark.parametrize(
    "text",
    [
        f"{FRUIT}\n{FRUITS}\n{POND}\n{BEASTS}",
        f"{FRUITS}\n{FRUIT}\n{BEASTS}\n{POND}",
        FRUIT + FRUITS + POND + BEASTS,
        spaced(FRUIT) + FRUITS + spaced(POND) + BEASTS,
        f"2\n8 9\n{FRUIT}4\n{FRUITS}6 7\n{POND}3\n{BEASTS}",
        f"Puzzle 1: Fruit\n{FRUIT}Words:\n{FRUITS}Puzzle 2: Pond\n{POND}Words:\n{BEASTS}",
        f"{FRUIT}\n{FRUITS}Answer key:\nPLUM: 1,2\nPEAR: 3,4\n\nPond\n{POND}\n{BEASTS}Solution:\n{POND}",
        json.dumps(OBJECTS),
        f"const wordsList = {OBJECTS};\nexport default wordsList;",
        "\n".join(map(json.dumps, OBJECTS)),
        json.dumps({"book": dict(zip("ab", OBJECTS, strict=True))}),
    ],
)
def test_each_grid_has_its_own_words(text):
    assert parts(text) == [(FRUIT, FRUITS.split()), (POND, BEASTS.split())]


@pytest.mark.parametrize(
    "form", ["{}\n{}", "{}---\n{}", "Board 1\n{}Board 2\n{}", "2\n4\n{}4\n{}", "Game 1:\n{}\nGame 2:\n{}"]
)
def test_squares_are_puzzles_of_their_own(form):
    assert parts(form.format(BOARD, OTHER_BOARD)) == [(BOARD, []), (OTHER_BOARD, [])]


@pytest.mark.parametrize(
    "text",
    [
        f"{SOLID}\nCAT\n\n{SOLID}\nDOG",
        f"{SOLID}Words: CAT\n\n{SOLID}Words: DOG",
        f"{SPACED}Words:\nCAT\n{SPACED}DOG",
    ],
)
def test_words_that_are_in_no_grid_go_by_their_place(text):
    assert parts(text) == [(SOLID, ["CAT"]), (SOLID, ["DOG"])]


def test_each_example_keeps_its_output():
    puzzles = contents(f"Example 1\n{CODE}\nOutput: true\nExample 2\n{CODE}\nOutput: false").puzzles
    assert [(each.title, each.output) for each in puzzles] == [("Example 1", True), ("Example 2", False)]


def test_settings_above_the_first_title_hold_for_all():
    puzzles = contents(f"moves: line\n\nFruit\nonce: yes\n{FRUIT}\n{FRUITS}\nPond\n{POND}\n{BEASTS}").puzzles
    assert [each.settings.by_name for each in puzzles] == [{"moves": "line", "once": True}, {"moves": "line"}]


@pytest.mark.parametrize("form", [str, spaced])
def test_a_damaged_puzzle_costs_no_other_its_reading(form):
    first, second = contents(f"{FRUIT}\n{FRUITS}\nPond\n{form(POND.replace('HEA', 'HE'))}\n{BEASTS}").puzzles
    assert first.words == FRUITS.split()
    assert second == Unreadable("Pond", "line 18: row 3 of the grid has 6 cells, not 7; mend the row")


def test_a_grid_with_its_answers_marked_is_a_key():
    key = "".join(letter if letter in "PLUM\n" else "." for letter in FRUIT)
    assert "answer key" in read(f"{FRUIT}\n{FRUITS}\n{key}").warnings[0]


@pytest.mark.parametrize("limit", ["PUZZLES", "BLOCKS"])
def test_limits(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    assert "limit" in refusal(f"{BOARD}\n" * 3)


def random_lines(count, shortest, longest):
    rng = random.Random(1)
    return "\n".join(
        "".join(rng.choices(string.ascii_letters, k=rng.randint(shortest, longest))) for _ in range(count)
    )


@pytest.mark.parametrize(
    "text",
    [
        "Dear Sam,\n\nThank you for the book.\nSee you soon\n\nLove\nJane",
        "milk\neggs\nbread\nbutter\ntea",
        "r, wr, b, g, bwu, rb\n\nbrwrr\nbggr\ngbbr\nrrbgbr\nubwu\nbwurrg",
        "RL\n\nAAA = (BBB, CCC)\nBBB = (DDD, EEE)",
        "    [D]\n[N] [C]\n[Z] [M] [P]\n 1   2   3\n\nmove 1 from 2 to 1\nmove 3 from 1 to 3",
        "ant\nbear\ncat\ndingo\nleopard\nlobster\nmanatee\nmeerkat\noctopus\nowl\npanda\nrat\nseal",
        "A Y\nB X\nC Z\n" * 30,
        random_lines(200, 16, 40),
        random_lines(1, 4096, 4096),
        "if the file is there then\n  read it\nelse\nexit\ndone\n" * 20,
    ],
    ids=lambda text: text[:20],
)
def test_other_text_is_never_solved_as_a_guess(text):
    with pytest.raises(solvers.PuzzleError):
        solvers.solve(text)


@pytest.mark.parametrize(
    "text", ["Please log in.", "Card 1: 12 7 | 7 40", "12 34\n56 78\n1 2", "Words: ELF", "<html>\n<p>x</p>"]
)
def test_a_file_without_a_grid(text):
    assert "no grid" in refusal(text)


@pytest.mark.parametrize("text", ["", " \r\n", "\ufeff", ",,,\n,,,"])
def test_an_empty_file(text):
    assert refusal(text) == "the file is empty"


def test_bare_grids_of_one_size_are_a_collection():
    other = FRUIT.translate(str.maketrans("AEPTKN", "EAKNPT"))
    assert parts(f"{FRUIT}\n{other}") == [(FRUIT, []), (other, [])]


def test_pasted_cases_may_share_a_board():
    board = '[["M","O","L","E"],["W","Z","O","K"],["B","A","T","V"]]'
    text = "".join(f'{board}\n"{word}"\n' for word in ("MOLE", "BAT", "LOT"))
    assert parts(text) == [("MOLE\nWZOK\nBATV\n", [word]) for word in ("MOLE", "BAT", "LOT")]


def test_a_short_row_hides_no_later_puzzle():
    first, second = contents(f"{FRUIT.replace('PFG', 'PF')}\n{FRUITS}\n{POND}\n{BEASTS}").puzzles
    assert first == Unreadable("", "line 3: row 3 of the grid has 8 cells, not 9; mend the row")
    assert (second.grid.text, second.words) == (POND, BEASTS.split())


@pytest.mark.parametrize("name", ["run.py", "setup.py", "Makefile", "pyproject.toml"])
def test_a_program_is_no_puzzle(name):
    with pytest.raises(solvers.PuzzleError):
        solvers.solve((Path(__file__).parents[2] / name).read_bytes())
