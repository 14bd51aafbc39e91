"""Narrowing: the cells that each position of the word could still lie on, its candidates."""

from __future__ import annotations

from solvers.paths.maze import Cells, Maze
from solvers.paths.turns import Steps


def narrow(maze: Maze, candidates: list[Cells]) -> Steps[bool]:
    """Drop candidates, in place, until nothing changes. False if that leaves a position with none."""
    before: list[Cells] = []
    while candidates != before:
        before = candidates.copy()
        for _ in range(2):
            if not (yield from _sweep(maze, candidates)):
                return False
            candidates.reverse()
    return True


def _sweep(maze: Maze, candidates: list[Cells]) -> Steps[bool]:
    unpinned = maze.everywhere
    for position in range(1, len(candidates)):
        behind = candidates[position - 1]
        if behind.bit_count() == 1:
            unpinned ^= behind
        cells = candidates[position] & unpinned & maze.around(behind)
        if position + 1 < len(candidates):  # the way in and the way out are different cells
            cells &= maze.between(behind | candidates[position + 1])
        if not cells:
            return False
        candidates[position] = cells
        yield
    return all(candidates)
