"""What is passed over, and what is no puzzle at all."""

import random
import string

import pytest

import solvers
from solvers.model import limits
from tests.reading.helpers import FRUIT, SOLID, contents, read, refusal, rows


def test_notes_are_listed_and_quoted_but_comments_are_only_listed():
    text = f"Theme: Fruit\n// by hand\n{FRUIT}\nPLUM\nPEAR\n\nSee https://example.org"
    _, warnings, ignored = contents(text)
    assert ignored == [1, 2, 15]
    assert warnings == ["passed over as notes: 'Theme: Fruit' (line 1), 'See https://example.org' (line 15)"]


@pytest.mark.parametrize(
    "line", ["Directions: circle each word", "Time: 10 minutes", "Name: ____", "King: Arthur", "against: ls"]
)
def test_a_note_may_have_a_name_like_a_setting_s(line):
    puzzle = read(f"{line}\n{SOLID}")
    assert not puzzle.settings and line in puzzle.warnings[0]


@pytest.mark.parametrize(
    ("text", "wrap"),
    [
        (f"{FRUIT}WRAP\nPLUM\nPEAR", "both"),
        (f"NO_WRAP\n{FRUIT}\nPLUM", "none"),
        (f"{FRUIT}\nFIG\nWRAP\nPLUM", None),
    ],
)
def test_wrap_is_a_setting_outside_the_list(text, wrap):
    puzzle = read(text)
    assert (puzzle.settings.by_name.get("wrap"), "WRAP" in puzzle.words) == (wrap, wrap is None)


def test_a_kind_may_take_any_symbols():
    assert rows(read("<>-=\n-+*<\n====", takes_any_symbols=True)) == "<>-=/-+*</===="


def test_the_words_of_a_grid_of_digits_are_numbers():
    assert read("1 2 3 4\n5 6 7 8\n9 0 1 2\n\n1234\n159").words == ["1234", "159"]


def test_a_word_file_is_split_to_suit_each_grid(tmp_path):
    (path := tmp_path / "words").write_text("PLUM PEAR MANGO\n")
    listed = [
        [each["word"] for each in solvers.solve(grid, word_file=path).answer["words"]]
        for grid in (FRUIT, SOLID)
    ]
    assert listed == [["PLUM", "PEAR", "MANGO"], ["PLUM PEAR MANGO"]]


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


def test_a_log_is_refused_after_so_many_notes(monkeypatch):
    monkeypatch.setattr(limits, "NOTES", 3)
    assert refusal("INFO 12:07 served\n" * 9).startswith("line 4: over 3 lines are neither a grid nor words")


def test_a_letter_may_have_only_so_many_marks():
    assert "limit" in refusal("A" + "\u0301\u0323" * 51 + "B\nCD")
    assert read("A" + "\u0301\u0323" * 50 + "B\nCD").grid.size == (2, 2)


@pytest.mark.parametrize("width", [4, 2100])
def test_a_very_large_grid_is_read_whole(width):
    grid = ("ABCD" * (width // 4) + "\n") * (2**22 // width + 9)
    puzzle = read(f"Large\n\n{grid}\nELF, OX")
    assert (puzzle.title, puzzle.words, puzzle.row_lines[0]) == ("Large", ["ELF", "OX"], 3)
    assert puzzle.grid.text == grid
    assert refusal(f"{grid}ABC").startswith(f"line {puzzle.grid.height + 1}:")
