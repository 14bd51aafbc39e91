"""Counting: every position of the word needs a cell of its own, whether or not the cells touch.

That is a bipartite matching. It fails exactly when some positions have too few candidates among them,
so this one test covers a shortage of a letter, of a colour, and of cells that are not dead ends.
"""

from __future__ import annotations

from solvers.search.paths.bit_grid import BitGrid, CellSet, first, members
from solvers.search.paths.turns import Steps

_OUTSIDE = -1  # in place of a cell, for the position that has none yet


def can_match(bits: BitGrid, candidates: list[CellSet]) -> Steps[bool]:
    """Whether each position can be given a different one of its candidates."""
    matched: dict[int, CellSet] = {}  # for each taken cell, the candidates of the position on it
    free = bits.everywhere
    for wanted in sorted(candidates, key=int.bit_count):
        if taken := first(wanted & free):
            matched[taken.bit_length() - 1] = wanted
        elif not (taken := (yield from _rematch(bits, wanted, matched, free))):
            return False
        free ^= taken
        yield bits.effort
    return True


def _rematch(bits: BitGrid, wanted: CellSet, matched: dict[int, CellSet], free: CellSet) -> Steps[CellSet]:
    """Gives one more position a cell, by moving others to their other candidates.

    Gives the free cell that this takes, if there is a way.
    """
    claimed_from = dict.fromkeys(members(wanted), _OUTSIDE)
    queue, claimed = list(claimed_from), wanted
    for cell in queue:
        yield bits.effort
        if taken := first(matched[cell] & free):
            vacant = taken.bit_length() - 1
            while cell != _OUTSIDE:
                matched[vacant] = matched[cell]
                vacant, cell = cell, claimed_from[cell]
            matched[vacant] = wanted
            return taken
        if further := matched[cell] & ~claimed:
            claimed |= further
            for other in members(further):
                claimed_from[other] = cell
                queue.append(other)
    return 0
