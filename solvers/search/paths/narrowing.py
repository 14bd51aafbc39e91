"""Narrowing: which cells each position of the word could still lie on, its candidates.

A cell stays a candidate while it touches a candidate of the position before and a different one of
the position after, and no other position is pinned to it. Each test covers the whole grid at once.
"""

from __future__ import annotations

from solvers.search.paths.bit_grid import BitGrid, CellSet
from solvers.search.paths.turns import Steps


def narrow(bits: BitGrid, candidates: list[CellSet]) -> Steps[bool]:
    """Drop candidates, in place, until nothing changes. False if a position is left with none."""
    before: list[CellSet] = []
    while candidates != before:
        before = candidates.copy()
        for _ in "forwards", "backwards":
            if not (yield from _sweep(bits, candidates)):
                return False
            candidates.reverse()
    return True


def _sweep(bits: BitGrid, candidates: list[CellSet]) -> Steps[bool]:
    unpinned = bits.everywhere
    for position in range(1, len(candidates)):
        behind = candidates[position - 1]
        if behind.bit_count() == 1:
            unpinned ^= behind
        cells = candidates[position] & unpinned & bits.around(behind)
        if position + 1 < len(candidates):
            cells &= bits.between(behind | candidates[position + 1])
        if not cells:
            return False
        if cells != candidates[position]:  # an unchanged set stays shared, which saves memory
            candidates[position] = cells
        yield 2 * bits.effort
    return all(candidates)
