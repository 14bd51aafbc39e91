from pathlib import Path
from random import Random

import pytest

from solvers.search.paths import search as module
from solvers.search.paths.bit_grid import BitGrid
from solvers.search.paths.search import search
from tests.search.paths.puzzles import Puzzle, finish, planted_snake, small_puzzle

HARD = Path(__file__).parent / "hard"
TRACEABLE = {"full-9x9", "long", "snake-10x10", "snake-14x14", "snake-harder"}


def traces(puzzle, turns=5000):
    """The verdict, with any path checked. Running out of turns fails the test instead of hanging it."""
    steps = search(puzzle.bits, puzzle.word)
    with pytest.raises(StopIteration) as end:
        for _ in range(turns):
            next(steps)
    path = end.value.value
    assert path is None or puzzle.is_traced_by(path)
    return path is not None


@pytest.mark.parametrize("file", sorted(HARD.glob("*.txt")), ids=lambda file: file.stem)
def test_grids_that_defeat_backtracking(file):
    _, grid, word = file.read_text().split("\n\n")
    assert traces(Puzzle(grid.split(), word.strip())) == (file.stem in TRACEABLE)


def test_agrees_with_exhaustive_search():
    for puzzle in map(small_puzzle, range(2000)):
        assert traces(puzzle) == puzzle.is_traceable(), puzzle


def test_agrees_when_only_a_stretch_can_be_narrowed(monkeypatch):
    monkeypatch.setattr(module, "_MOST_CANDIDATES", 0)
    monkeypatch.setattr(module, "_STRETCH", 4)
    for puzzle in map(small_puzzle, range(2000, 2500)):
        assert traces(puzzle) == puzzle.is_traceable(), puzzle


@pytest.mark.parametrize("diagonals", [False, True])
@pytest.mark.parametrize("letters", ["AB", "AAAB", "AAAAAAAAAB"])
def test_planted_snakes(letters, diagonals):
    for seed in range(3):
        assert traces(planted_snake(seed, 11, 95, letters, diagonals))


def test_a_path_cannot_enter_and_leave_by_one_cut():
    block = ["AAAAAX", "ABAAAX", "AAAAAX", "AAAAAX", "AAAAAX", "XXAXXA"]
    rows = [row + "A" * 6 for row in block] + ["A" * 12] * 6
    assert traces(Puzzle(rows, "A" * 20 + "B" + "A" * 20))
    assert not traces(Puzzle(rows, "A" * 30 + "B" + "A" * 30))


def test_fills_a_grid_between_given_ends():
    rows = ["A" * 20] * 9 + ["A" * 9 + "BC" + "A" * 9] + ["A" * 20] * 10
    assert traces(Puzzle(rows, "B" + "A" * 398 + "C"))


def test_the_longest_word_in_an_enormous_grid():
    bits = BitGrid("BX" + "A" * (1000 * 1000 - 2), 1000, diagonals=False)
    assert len(set(finish(search(bits, "A" * 10_000)))) == 10_000
    assert finish(search(bits, "A" * 5000 + "B" + "A" * 4999)) is None


def test_a_very_long_word_among_obstacles():
    random = Random(0)
    rows = ["".join(random.choices("AAAAAAAAAX", k=200)) for _ in range(200)]
    assert traces(Puzzle(rows, "A" * 10_000))


def test_the_same_puzzle_gets_the_same_path():
    puzzle = planted_snake(0, 10, 80, "AAAB")
    assert finish(search(puzzle.bits, puzzle.word)) == finish(search(puzzle.bits, puzzle.word))


@pytest.mark.parametrize(
    ("rows", "spelling", "expected"),
    [
        (["A"], "", True),
        (["A"], "?", True),
        (["A"], "??", False),
        (["01", "10"], "00", False),
        (["éß"], "ßé", True),
    ],
)
def test_odd_puzzles(rows, spelling, expected):
    assert traces(Puzzle(rows, spelling)) == expected
