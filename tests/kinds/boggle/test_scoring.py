from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

import solvers
from solvers import PuzzleError, score_boards
from tests.obvious import dictionary_of


def random_boards(sides, count):
    rng = Random(count)
    return ["".join(rng.choices("aeioqrstlnd#", k=rng.choice(sides) ** 2)) for _ in range(count)]


def slow_score(board, side):
    rows = "\n".join(" ".join(board[at : at + side]) for at in range(0, len(board), side))
    return solvers.solve(rows, kind="boggle").answer["score"]


def test_the_scorer_and_the_general_solver_agree_at_every_size():
    boards = random_boards(range(2, 10), 60)
    assert score_boards(boards) == [slow_score(board, round(len(board) ** 0.5)) for board in boards]


def test_case_accents_and_settings():
    words = dictionary_of(["été", "quit", "qit"])
    assert score_boards(["ÉtéX", "e\u0301te\u0301x", "QITX"], words) == [1, 1, 1]
    assert score_boards(["qitx"], words, min_length=4, qu=False) == [0]
    assert score_boards([], words) == []


def test_a_board_that_outgrows_the_scorer_is_still_scored():
    words = dictionary_of(["a" * length for length in range(9, 37)])
    assert score_boards(["a" * 36], words) == [2 * sum(range(9, 37))]


@pytest.mark.parametrize("board", ["", "abc", "ab/cd/ef/", "ab\nc"])
def test_what_is_not_a_square_board(board):
    with pytest.raises(PuzzleError):
        score_boards([board])


def test_threads_share_a_dictionary():
    boards = random_boards([4], 2000)
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(score_boards, [boards] * 8)) == [score_boards(boards)] * 8


def test_a_setting_that_would_do_nothing_is_refused():
    with pytest.raises(PuzzleError, match="time does not apply"):
        score_boards(["abcd"], time=1)
