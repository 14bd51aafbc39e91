from random import Random

import pytest
from hypothesis import given

from solvers import kernels
from solvers.kernels.forms import TOO_BIG
from solvers.kinds.boggle.rules import Rules
from solvers.model.deadline import Deadline
from solvers.search.lexicon import Lexicon
from tests.obvious import boggle_points, grids, word_lists

TILES = ["A", "B", "C", "AB", "CA", "#"]
GREEK_AND_CYRILLIC = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩАБВГДЕЖЗИЙ"


def scores(engine, boards, words, tiles=TILES):
    height, width = len(boards[0]), len(boards[0][0])
    game = Rules("standard", 3, False).game(Lexicon(words), tiles, (height, width))
    numbers = bytes(tiles.index(tile) for board in boards for row in board for tile in row)
    return memoryview(engine.score_boards(game, numbers, Deadline().expired)[0]).cast("I").tolist()


@pytest.mark.parametrize("more_words", [[], [GREEK_AND_CYRILLIC]], ids=["one symbol a letter", "two"])
@given(grids(TILES, most=4), word_lists("ABC", longest=9, most=30))
def test_any_small_board(engine, more_words, rows, words):
    assert scores(engine, [rows], words + more_words) == [sum(boggle_points(rows, words).values())]


@pytest.mark.parametrize("size", [(1, 63), (63, 1), (3, 3), (4, 8), (3, 11), (5, 5), (6, 6), (7, 9)])
def test_boards_up_to_the_largest(engine, size):
    luck = Random(str(size))
    words = ["".join(luck.choices("ABC", k=luck.randint(2, 6))) for _ in range(60)]
    boards = [[luck.choices(TILES, k=size[1]) for _ in range(size[0])] for _ in range(4)]
    assert scores(engine, boards, words) == [sum(boggle_points(board, words).values()) for board in boards]


def test_too_many_paths_are_reported_and_spoil_no_other_board(engine):
    boards = [["AAAAAA"] * 6, ["AAA###"] + ["######"] * 5]
    assert scores(engine, boards, ["A" * length for length in range(3, 37)]) == [TOO_BIG, 1]


@pytest.mark.parametrize("native", kernels.native_engines, ids=lambda engine: engine.NAME)
def test_a_word_counts_again_when_the_board_counter_wraps(native, monkeypatch):
    monkeypatch.setattr(kernels, "engine", native)
    boards = [["ABC"], *[["AAA"]] * 65_534, ["ABC"], ["ABC"]]
    assert sum(scores(native, boards, ["ABC"])) == 3
