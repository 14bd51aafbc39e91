"""Each search and each rule by itself, since in a race the quickest would hide the others' mistakes."""

from itertools import permutations
from random import Random

import pytest

from solvers.search.paths import beam, proof, rooms
from solvers.search.paths.maze import Maze
from solvers.search.paths.search import _cases
from solvers.search.paths.seating import can_seat
from solvers.search.paths.walk import walk
from tests.search.paths.puzzles import Puzzle, finish, small_puzzle


@pytest.fixture(scope="module")
def verdicts():
    return [(puzzle, puzzle.is_traceable()) for puzzle in map(small_puzzle, range(3000, 5000))]


def check(puzzle, path, traceable):
    assert (path is not None) == traceable, puzzle
    assert path is None or puzzle.is_traced_by(list(map(puzzle.maze.number, path))), puzzle


def test_the_walk(verdicts):
    for number, (puzzle, traceable) in enumerate(verdicts):
        maze, word = puzzle.maze, puzzle.word
        anchor = number % len(word)
        check(puzzle, finish(walk(maze, word, anchor, maze.holding(word[anchor]))), traceable)


def test_the_proof(verdicts):
    for puzzle, traceable in verdicts:
        maze = puzzle.maze
        check(puzzle, finish(proof.decide(maze, finish(_cases(maze, puzzle.word)))), traceable)


def test_the_proof_whichever_cells_it_takes_for_doors(verdicts):
    for puzzle, traceable in verdicts[:500]:
        maze = puzzle.maze
        candidates = [maze.holding(symbol) for symbol in puzzle.word]
        check(puzzle, finish(proof._explore(maze, candidates, doors=[2, 0, 4])), traceable)


def test_the_beam(verdicts):
    for puzzle, traceable in verdicts:
        if traceable:
            maze = puzzle.maze
            check(puzzle, finish(beam.find(maze, finish(_cases(maze, puzzle.word)))), traceable)


def test_the_beam_with_very_many_places_to_start():
    puzzle = Puzzle(["A" * 100] * 100, "A" * 50)
    path = finish(beam.find(puzzle.maze, [[puzzle.maze.everywhere] * 50]))
    assert puzzle.is_traced_by(list(map(puzzle.maze.number, path)))


def test_seating_agrees_with_trying_every_order():
    random, maze = Random(0), Maze("A" * 5, 5, diagonals=False)
    for _ in range(500):
        candidates = [
            random.getrandbits(5) & random.getrandbits(5) | 1 << random.randrange(5) for _ in range(5)
        ]
        seats = permutations(range(5))
        expected = any(
            all(cells >> seat & 1 for cells, seat in zip(candidates, order, strict=True)) for order in seats
        )
        assert finish(can_seat(maze, candidates)) == expected


@pytest.mark.parametrize(
    ("rows", "longest"),
    [
        (["AAAXAA", "AAAXAA"], 6),  # two regions
        (["XAX", "AAA", "XAX"], 3),  # only two of four arms
        (["XAAAX", "AAAAA", "XAAAX"], 9),  # both doors are of the scarcer colour
        (["XAAA", "AAAA", "AAAA", "AAAX"], 13),  # both missing corners are of one colour
    ],
)
def test_rooms_bound_the_longest_path(rows, longest):
    maze = Puzzle(rows, "").maze
    assert finish(rooms.survey(maze, maze.holding("A"))).longest == longest


def test_doors_are_listed_if_they_cut_off_enough():
    maze = Puzzle(["AAAXAAAAXA", "AAAAAAAAAA", "AAAXAAAAXA"], "").maze
    doors = finish(rooms.survey(maze, maze.holding("A"))).doors
    assert [maze.number(door) for door in doors] == [14, 13]
