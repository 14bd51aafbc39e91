"""Shares the time among words that each need a search of their own."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Mapping, Sequence
from itertools import count

from solvers.deadline import Deadline
from solvers.grid import Grid
from solvers.letters import WILDCARD, graphemes
from solvers.paths.maze import Maze
from solvers.paths.search import search

_FIRST_BUDGET = 8


def trace_each(
    words: Sequence[str], grid: Grid, diagonals: bool, deadline: Deadline
) -> Iterator[tuple[str, list[int] | None]]:
    """Each word that is decided in time, with its path or None.

    Every round gives each word a larger budget, so that a hard one cannot starve the rest. A search that
    runs out is begun again in the next round, since keeping thousands alive would take too much memory.
    """
    maze = Maze(grid.symbols(), grid.width, diagonals)
    symbols: dict[str, str | None] = {tile: symbol for symbol, tile in grid.tiles().items()}
    symbols[WILDCARD] = None
    budget = _FIRST_BUDGET
    while words:
        unsettled: list[str] = []
        for word in words:
            steps = _trace(maze, graphemes(word), symbols)
            is_last = word is words[-1] and not unsettled
            try:
                for _ in count() if is_last else range(budget):
                    if deadline.expired():
                        return
                    next(steps)
                unsettled.append(word)
            except StopIteration as end:
                yield word, end.value
        words, budget = unsettled, budget * 4


def _trace(
    maze: Maze, letters: Sequence[str], symbols: Mapping[str, str | None]
) -> Generator[None, None, list[int] | None]:
    """Searches for each way to spell the word in tiles: THE may be T, H, E or TH, E."""
    if all(len(graphemes(tile)) == 1 for tile in symbols):
        return (
            (yield from search(maze, [symbols[letter] for letter in letters]))
            if symbols.keys() >= set(letters)
            else None
        )
    longest = max(map(len, symbols))
    unfinished: list[tuple[int, list[str | None]]] = [(0, [])]
    while unfinished:
        spelt, spelling = unfinished.pop()
        if spelt == len(letters) and (path := (yield from search(maze, spelling))):
            return path
        for end in range(spelt + 1, min(spelt + longest, len(letters)) + 1):
            if (tile := "".join(letters[spelt:end])) in symbols:
                unfinished.append((end, [*spelling, symbols[tile]]))
        yield
    return None
