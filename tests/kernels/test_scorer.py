from random import Random

import pytest
from hypothesis import given

from solvers import kernels
from solvers.kernels.forms import MOST_POINTS, TOO_BIG
from solvers.kinds.boggle.rules import Rules
from solvers.model.timing import Deadline
from solvers.search.lexicon import Lexicon
from tests.obvious import boggle_points, grids, word_lists

TILES = ["A", "B", "C", "AB", "CA", "#"]
GREEK_AND_CYRILLIC = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩАБВГДЕЖЗИЙ"


def scores(engine, boards, words, tiles=TILES, points=()):
    height, width = len(boards[0]), len(boards[0][0])
    game = Rules("standard", 3, False, own_points=points).game(Lexicon(words), tiles, (height, width))
    numbers = bytes(tiles.index(tile) for board in boards for row in board for tile in row)
    return memoryview(engine.score_boards(game, numbers, Deadline().expired)[0]).cast("I").tolist()


@pytest.mark.parametrize("more_words", [[], [GREEK_AND_CYRILLIC]], ids=["one symbol a letter", "two"])
@given(grids(TILES, most=4), word_lists("ABC", longest=9, most=30))
def test_any_small_board(engine, more_words, rows, words):
    assert scores(engine, [rows], words + more_words) == [sum(boggle_points(rows, words).values())]


@pytest.mark.parametrize(
    "size",
    [(1, 63), (63, 1), (3, 3), (1, 16), (1, 17), (2, 13), (3, 9), (4, 8), (3, 11), (5, 5), (6, 6), (7, 9)],
)
def test_boards_up_to_the_largest(engine, size):
    rng = Random(str(size))
    words = ["".join(rng.choices("ABC", k=rng.randint(2, 6))) for _ in range(60)]
    boards = [[rng.choices(TILES, k=size[1]) for _ in range(size[0])] for _ in range(4)]
    assert scores(engine, boards, words) == [sum(boggle_points(board, words).values()) for board in boards]


@pytest.mark.parametrize("size", [(4, 4), (5, 5)])
@pytest.mark.parametrize("native", kernels.native_engines, ids=lambda engine: engine.NAME)
def test_quick_and_slow_boards_in_any_order(native, size, monkeypatch):
    """The slow ones are given up by the method that keeps several in hand, and scored by another."""
    monkeypatch.setattr(kernels, "engine", native)
    rng = Random(str(size))
    words = ["".join(rng.choices("ABC", k=rng.randint(1, 6))) for _ in range(80)] + ["A" * 7]
    different = [[rng.choices(TILES, k=size[1]) for _ in range(size[0])] for _ in range(20)]
    different += [[tile * size[1]] * size[0] for tile in "A#"]
    right = [sum(boggle_points(board, words).values()) for board in different]
    order = [len(different) - 1] * 64 + rng.choices(range(len(different)), k=1100)  # it starts with easy ones
    assert scores(native, [different[at] for at in order], words) == [right[at] for at in order]


def test_points_by_length_up_to_the_longest_word(engine):
    board, words = ["ABCABCABCABCABCABCABCA"], [("ABC" * 8)[:length] for length in range(3, 23)]
    points = range(MOST_POINTS - 19, MOST_POINTS + 1)
    assert scores(engine, [board], words, points=points) == [sum(points)]
    assert scores(engine, [board], words[:14], points=[1, 10]) == [1 + 13 * 10]


def test_too_many_paths_are_reported_and_spoil_no_other_board(engine):
    boards = [["AAAAAA"] * 6, ["AAA###"] + ["######"] * 5]
    assert scores(engine, boards, ["A" * length for length in range(3, 37)]) == [TOO_BIG, 1]


@pytest.mark.parametrize("native", kernels.native_engines, ids=lambda engine: engine.NAME)
def test_a_word_counts_again_when_the_board_counter_wraps(native, monkeypatch):
    monkeypatch.setattr(kernels, "engine", native)
    boards = [["ABC"], *[["AAA"]] * 65_534, ["ABC"], ["ABC"]]
    assert sum(scores(native, boards, ["ABC"])) == 3
