"""Whether one word can be traced along a bending path."""

from __future__ import annotations

from collections.abc import Sequence

from solvers.paths.maze import Maze, members
from solvers.paths.narrowing import narrow
from solvers.paths.turns import Steps, race


def search(maze: Maze, word: Sequence[str | None]) -> Steps[list[int] | None]:
    """The cell numbers of a path that spells `word`, or None if there is none."""
    return race(_walk(maze, word), turn=100)


def _walk(maze: Maze, word: Sequence[str | None]) -> Steps[list[int] | None]:
    candidates = [maze.holding(symbol) for symbol in word]
    if not (yield from narrow(maze, candidates)):
        return None
    path: list[int] = []
    free = maze.everywhere
    choices = [list(members(candidates[0]))]
    while choices:
        yield
        if not choices[-1]:
            choices.pop()
            free |= 1 << path.pop() if path else 0
            continue
        path.append(choices[-1].pop())
        if len(path) == len(word):
            return [maze.number(cell) for cell in path]
        free ^= 1 << path[-1]
        onward = members(maze.around(1 << path[-1]) & free & candidates[len(path)])
        choices.append(sorted(onward, key=lambda cell: -(maze.around(1 << cell) & free).bit_count()))
    return None
