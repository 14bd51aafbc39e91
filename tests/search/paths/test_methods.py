"""Each search and each rule by itself, since in a race the quickest would hide the others' mistakes."""

from itertools import permutations
from random import Random

import pytest

from solvers.search.paths import beam, cut_cells, proof
from solvers.search.paths.bit_grid import BitGrid
from solvers.search.paths.matching import can_match
from solvers.search.paths.search import _cases
from solvers.search.paths.walk import walk
from tests.search.paths.puzzles import Puzzle, finish, small_puzzle


@pytest.fixture(scope="module")
def verdicts():
    return [(puzzle, puzzle.is_traceable()) for puzzle in map(small_puzzle, range(3000, 5000))]


def check(puzzle, path, traceable):
    assert (path is not None) == traceable, puzzle
    assert path is None or puzzle.is_traced_by(list(map(puzzle.bits.number, path))), puzzle


def test_the_walk(verdicts):
    for number, (puzzle, traceable) in enumerate(verdicts):
        bits, word = puzzle.bits, puzzle.word
        anchor = number % len(word)
        check(puzzle, finish(walk(bits, word, anchor, bits.holding(word[anchor]))), traceable)


def test_the_proof(verdicts):
    for puzzle, traceable in verdicts:
        bits = puzzle.bits
        check(puzzle, finish(proof.decide(bits, finish(_cases(bits, puzzle.word)))), traceable)


def test_the_proof_whichever_cells_it_takes_for_cuts(verdicts):
    for puzzle, traceable in verdicts[:500]:
        bits = puzzle.bits
        candidates = [bits.holding(symbol) for symbol in puzzle.word]
        check(puzzle, finish(proof._explore(bits, candidates, cuts=[2, 0, 4])), traceable)


def test_the_beam(verdicts):
    for puzzle, traceable in verdicts:
        if traceable:
            bits = puzzle.bits
            check(puzzle, finish(beam.find(bits, finish(_cases(bits, puzzle.word)))), traceable)


def test_the_beam_with_very_many_places_to_start():
    puzzle = Puzzle(["A" * 100] * 100, "A" * 50)
    path = finish(beam.find(puzzle.bits, [[puzzle.bits.everywhere] * 50]))
    assert puzzle.is_traced_by(list(map(puzzle.bits.number, path)))


def test_matching_agrees_with_trying_every_order():
    random, bits = Random(0), BitGrid("A" * 5, 5, diagonals=False)
    for _ in range(500):
        candidates = [
            random.getrandbits(5) & random.getrandbits(5) | 1 << random.randrange(5) for _ in range(5)
        ]
        orders = permutations(range(5))
        expected = any(
            all(cells >> cell & 1 for cells, cell in zip(candidates, order, strict=True)) for order in orders
        )
        assert finish(can_match(bits, candidates)) == expected


@pytest.mark.parametrize(
    ("rows", "longest"),
    [
        (["AAAXAA", "AAAXAA"], 6),  # two regions
        (["XAX", "AAA", "XAX"], 3),  # only two of four arms
        (["XAAAX", "AAAAA", "XAAAX"], 9),  # both cuts are of the scarcer colour
        (["XAAA", "AAAA", "AAAA", "AAAX"], 13),  # both missing corners are of one colour
    ],
)
def test_blocks_bound_the_longest_path(rows, longest):
    bits = Puzzle(rows, "").bits
    assert finish(cut_cells.survey(bits, bits.holding("A"))).longest == longest


def test_cuts_are_listed_if_they_cut_off_enough():
    bits = Puzzle(["AAAXAAAAXA", "AAAAAAAAAA", "AAAXAAAAXA"], "").bits
    cuts = finish(cut_cells.survey(bits, bits.holding("A"))).cuts
    assert [bits.number(cut) for cut in cuts] == [14, 13]
