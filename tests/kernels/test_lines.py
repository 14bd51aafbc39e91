import pytest
from hypothesis import given
from hypothesis import strategies as st

from solvers.model.grid import Grid
from solvers.model.timing import Deadline
from solvers.search.lexicon import Lexicon
from solvers.search.lines import cells_along, find_lines
from tests.obvious import grids, lines_of, word_lists

MANY_LETTERS = "".join(map(chr, range(0x4E00, 0x4E00 + 1000)))


def found(rows, words, wrap="none", shortest=1):
    grid = Grid.from_rows(rows)
    lines, finished = find_lines(Lexicon(words), grid, wrap, shortest, Deadline())
    assert finished
    return {
        word: sorted(sorted(divmod(cell, grid.width) for cell in cells_along(grid, line)) for line in each)
        for word, each in lines.items()
    }


def right(rows, words, wrap="none"):
    return {word: sorted(map(sorted, lines)) for word in words if (lines := lines_of(rows, word, wrap))}


@pytest.mark.parametrize("wrap", ["none", "rows", "columns", "both"])
@given(grids("AB? "), word_lists("AB?"))
def test_every_line_is_found_once(engine, wrap, rows, words):
    assert found(rows, words, wrap) == right(rows, words, wrap)


@given(grids("A丁七"), word_lists("A丁七?", longest=3), st.sampled_from([27, 28, 29, 958, 1000]))
def test_alphabets_past_the_symbols_of_a_trie(engine, rows, words, size):
    words = [*words, MANY_LETTERS[:size]]
    assert found(rows, words) == right(rows, words[:-1])


def test_short_words_can_be_left_out(engine):
    assert list(found(["ABC"], ["A", "AB", "ABC"], shortest=3)) == ["ABC"]


def test_it_stops_at_the_deadline(engine):
    grid = Grid.from_rows(["A" * 300] * 300)
    assert find_lines(Lexicon(["A" * 200 + "B"]), grid, "none", 1, Deadline(0)) == ({}, False)


@pytest.mark.parametrize("tiles", [254, 255, 256, 257])
def test_grids_with_about_as_many_tiles_as_a_byte_has_numbers(engine, tiles):
    row = MANY_LETTERS[:tiles]
    assert found([row], [row[-2:]]) == {row[-2:]: [[(0, tiles - 2), (0, tiles - 1)]]}
