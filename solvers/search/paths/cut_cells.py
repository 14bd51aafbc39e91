"""A bound on the length of a path, from the cells that it cannot avoid.

A cut cell (a "cut" here) is one whose removal would split its region in two, and the parts between cuts are
blocks. A path passes a cut only once, so it can never return to a block that it has left. The blocks form a
tree, and no path is longer than the best chain of blocks in that tree.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from heapq import nlargest
from itertools import permutations
from typing import NamedTuple

from solvers.search.paths.bit_grid import BitGrid, CellSet, members
from solvers.search.paths.turns import Steps

Block = list[int]  # the first cell is the cut towards the root of the tree

_MOST_CELLS = 20_000  # more would be slow to survey
_FEWEST_CUT_OFF = 8  # a cut that separates no more cells than this is not worth listing


class Survey(NamedTuple):
    longest: int  # no path has more cells
    cuts: list[int]  # those that separate the most cells come first


def survey(bits: BitGrid, cells: CellSet) -> Steps[Survey]:
    """What the blocks of `cells` allow."""
    if cells.bit_count() > _MOST_CELLS:
        return Survey(cells.bit_count(), [])
    unseen = set(members(cells))
    longest = 1
    cuts: list[tuple[int, int]] = []
    while unseen:
        blocks = yield from _blocks(bits, unseen.pop(), unseen)
        longest = max(longest, (yield from _longest_chain(bits, blocks)))
        cuts += _cuts(blocks)
    return Survey(longest, list({cut: None for side, cut in sorted(cuts)[::-1] if side > _FEWEST_CUT_OFF}))


def _blocks(bits: BitGrid, root: int, unseen: set[int]) -> Steps[list[Block]]:
    """The blocks of the root's region, each before the one that leads to it (Hopcroft and Tarjan)."""
    blocks: list[Block] = []
    unplaced = [root]
    place = {root: 0}  # in `unplaced`
    earliest = {root: 0}  # the first place that a cell, or one found through it, touches
    trail = [(root, iter(bits.neighbours(root)))]
    while True:
        yield 2
        cell, neighbours = trail[-1]
        for other in neighbours:
            if other in unseen:
                unseen.remove(other)
                place[other] = earliest[other] = len(unplaced)
                unplaced.append(other)
                trail.append((other, iter(bits.neighbours(other))))
                break
            if other in place and place[other] < earliest[cell]:
                earliest[cell] = place[other]
        else:
            trail.pop()
            if not trail:
                return blocks
            parent = trail[-1][0]
            earliest[parent] = min(earliest[parent], earliest[cell])
            if earliest[cell] >= place[parent]:
                blocks.append([parent, *unplaced[place[cell] :]])
                del unplaced[place[cell] :]


def _longest_chain(bits: BitGrid, blocks: list[Block]) -> Steps[int]:
    longest = 1
    beyond: Counter[int] = Counter()  # the most cells that a path can add after leaving by this cut
    for block in blocks:
        yield 10 + len(block)
        by_colour = [[cell for cell in block if bits.colour(cell) == colour] for colour in (0, 1)]
        exits = [cell for cells in by_colour for cell in nlargest(2, cells, key=beyond.__getitem__)]
        cut, deepest = block[0], beyond[block[0]]
        for way_in, way_out in permutations({cut, *exits}, 2):
            onward = _longest_crossing(bits, by_colour, way_in, way_out) + beyond[way_out]
            longest = max(longest, beyond[way_in] + onward)
            if way_in == cut:
                deepest = max(deepest, onward - 1)
        beyond[cut] = deepest
    return longest


def _longest_crossing(bits: BitGrid, by_colour: list[list[int]], way_in: int, way_out: int) -> int:
    colour = bits.colour(way_in)
    same, other = len(by_colour[colour]), len(by_colour[1 - colour])
    if bits.diagonals:
        return same + other
    return 2 * min(same - 1, other) + 1 if bits.colour(way_out) == colour else 2 * min(same, other)


def _cuts(blocks: list[Block]) -> Iterator[tuple[int, int]]:
    """(The cells on its smaller side, cut), for each block's cut."""
    others = sum(len(block) - 1 for block in blocks)
    behind: Counter[int] = Counter()
    for cut, *inside in blocks:
        side = sum(1 + behind[cell] for cell in inside)
        behind[cut] += side
        yield min(side, others - side), cut
