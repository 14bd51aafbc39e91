from hypothesis import given
from hypothesis import strategies as st

from solvers.model.grid import Grid
from solvers.model.timing import Deadline
from solvers.search.lexicon import Lexicon
from solvers.search.paths import unpack_paths
from tests.obvious import KING_MOVES, ROOK_MOVES, grids, is_traceable, spells, word_lists


def walk(engine, rows, words, diagonals, patience):
    grid = Grid.from_rows(rows)
    packed, finished = engine.walk_words(
        Lexicon(words).with_grid(grid), diagonals, patience, Deadline().expired
    )
    assert finished
    return {words[word]: list(map(grid.cell, cells)) for word, cells in unpack_paths(packed)}


@given(grids("ABC", most=4), word_lists("ABC?"), st.booleans(), st.sampled_from([0, 1, 3, 10**9]))
def test_each_word_is_found_absent_or_set_aside(engine, rows, words, diagonals, patience):
    moves = KING_MOVES if diagonals else ROOK_MOVES
    paths = walk(engine, rows, words, diagonals, patience)
    for word in words:
        if word not in paths:
            assert not is_traceable(rows, word, moves)
        else:
            assert spells(rows, paths[word], word, moves) if paths[word] else patience < 10**9


@given(grids(["A", "B", "AB", "BA", "#"], most=3), word_lists("AB"))
def test_tiles_of_two_letters(engine, rows, words):
    assert set(walk(engine, rows, words, True, 10**9)) == {
        w for w in words if is_traceable(rows, w, KING_MOVES)
    }


def test_a_hard_word_is_set_aside_and_the_rest_are_settled(engine):
    hard = "A" * 30 + "B"
    paths = walk(engine, ["A" * 8] * 7 + ["AAAAAACD"], [hard, "AAC", "CD", "DD"], False, 100)
    assert {word: len(path) for word, path in paths.items()} == {hard: 0, "AAC": 3, "CD": 2}


def test_a_long_word_needs_no_deep_recursion(engine):
    assert len(walk(engine, ["AB" * 800], ["AB" * 800], False, 100)["AB" * 800]) == 1600


def test_it_stops_at_the_deadline(engine):
    task = Lexicon(["A" * 40 + "B"]).with_grid(Grid.from_rows(["A" * 8] * 8))
    assert engine.walk_words(task, True, 10**9, Deadline(0).expired) == (b"", False)
