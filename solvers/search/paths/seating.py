"""Counting: every position of the word needs a cell of its own, whether or not the cells touch.

That is a bipartite matching. It fails exactly when some positions have too few candidates among them,
so this one test covers a shortage of a letter, of a colour, and of cells that are not dead ends.
"""

from __future__ import annotations

from solvers.search.paths.maze import Cells, Maze, first, members
from solvers.search.paths.turns import Steps

_OUTSIDE = -1  # where a newcomer comes from


def can_seat(maze: Maze, candidates: list[Cells]) -> Steps[bool]:
    """Whether each position can be given a different one of its candidates."""
    seated: dict[int, Cells] = {}  # for each taken cell, the candidates of the position on it
    free = maze.everywhere
    for wanted in sorted(candidates, key=int.bit_count):
        if taken := first(wanted & free):
            seated[taken.bit_length() - 1] = wanted
        elif not (taken := (yield from _make_room(maze, wanted, seated, free))):
            return False
        free ^= taken
        yield maze.effort
    return True


def _make_room(maze: Maze, wanted: Cells, seated: dict[int, Cells], free: Cells) -> Steps[Cells]:
    """Seat a newcomer by moving others along. Gives the free cell that this takes, if there is a way."""
    claimed_from = dict.fromkeys(members(wanted), _OUTSIDE)
    queue, claimed = list(claimed_from), wanted
    for cell in queue:
        yield maze.effort
        if taken := first(seated[cell] & free):
            vacant = taken.bit_length() - 1
            while cell != _OUTSIDE:
                seated[vacant] = seated[cell]
                vacant, cell = cell, claimed_from[cell]
            seated[vacant] = wanted
            return taken
        if further := seated[cell] & ~claimed:
            claimed |= further
            for other in members(further):
                claimed_from[other] = cell
                queue.append(other)
    return 0
