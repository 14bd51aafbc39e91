import pytest

import solvers
from solvers import PuzzleError, count_xmas
from solvers.kinds import xmas
from tests.reading.helpers import read
from tests.running import SAMPLES

EXAMPLE = (SAMPLES / "example.txt").read_text()


@pytest.mark.parametrize(
    "text",
    [
        EXAMPLE,
        EXAMPLE.strip(),
        EXAMPLE.lower(),
        EXAMPLE.replace("X", "x"),
        EXAMPLE + "\n\n",
        EXAMPLE.replace("\n", "\r"),
        "\ufeff" + EXAMPLE.replace("\n", "\r\n"),
        "--- Day 4 ---\n\n" + EXAMPLE,
    ],
)
def test_the_example_however_it_is_saved(engine, text):
    assert count_xmas(text) == count_xmas(text.encode()) == count_xmas(bytearray(text.encode())) == (18, 9)


@pytest.mark.parametrize(
    ("text", "counts"), [("XMX\nMAS\nXSX", (0, 0)), ("XMASAMX", (2, 0)), ("..XM\nAS..", (0, 0))]
)
def test_a_plus_is_no_cross_and_lines_overlap_but_do_not_wrap(text, counts):
    assert count_xmas(text) == counts


def test_other_words_in_any_alphabet(engine):
    assert count_xmas("ёжё\nжиж\nкик", line_word="ЁЖК", cross_word="ёик") == (2, 1)


def test_a_cross_word_needs_a_middle():
    with pytest.raises(PuzzleError, match=r"line 1: .*odd length"):
        solvers.solve("cross-word: XMAS\n" + EXAMPLE)


def test_a_ragged_grid_is_refused():
    with pytest.raises(PuzzleError, match="line 2"):
        count_xmas("XMAS\nXMA\nXMAS\n")


def test_the_picture_shows_what_was_counted():
    lines, crosses = xmas.XMAS.draw(read(EXAMPLE), {}).marks
    assert (len(lines.strokes), len(crosses.strokes)) == (18, 2 * 9)


def test_a_long_count_stops_at_the_deadline():
    result = solvers.solve(("A" * 1000 + "\n") * 1000, line_word="A" * 900, time=1e-9)
    assert (result.status, result.answer) == ("undecided", {"part1": None, "part2": None})
