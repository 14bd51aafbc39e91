"""Shares the time among words that each need a search of their own."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from itertools import count

from solvers.model.grid import Grid
from solvers.model.letters import WILDCARD
from solvers.model.timing import Deadline
from solvers.search.paths.bit_grid import BitGrid, Spelling
from solvers.search.paths.search import search

_FIRST_BUDGET = 8


def trace_each(
    words: Sequence[str], grid: Grid, diagonals: bool, deadline: Deadline
) -> Iterator[tuple[str, list[int] | None]]:
    """Each word that is decided in time, with its path or None.

    Every round gives each word a larger budget, so that a hard one cannot starve the rest. A search that
    runs out is begun again in the next round, since keeping thousands alive would take too much memory.
    """
    bits = BitGrid(grid.symbols(), grid.width, diagonals)
    symbols: dict[str, str | None] = {tile: symbol for symbol, tile in grid.tiles().items()}
    symbols[WILDCARD] = None
    budget, longest_tile = _FIRST_BUDGET, max(map(len, symbols))
    while words:
        unsettled: list[str] = []
        for number, word in enumerate(words, 1):
            steps = _trace(bits, _spellings(word, symbols, longest_tile))
            is_last = number == len(words) and not unsettled
            try:
                for _ in count() if is_last else range(budget):
                    if deadline.expired():
                        return
                    next(steps)
                unsettled.append(word)
            except StopIteration as end:
                yield word, end.value
        words, budget = unsettled, budget * 4


def _trace(bits: BitGrid, spellings: Iterable[Spelling | None]) -> Generator[None, None, list[int] | None]:
    for spelling in spellings:
        if spelling is None:
            yield
        elif path := (yield from search(bits, spelling)):
            return path
    return None


def _spellings(letters: str, symbols: Mapping[str, str | None], longest: int) -> Iterator[Spelling | None]:
    """Each way to spell a word in tiles: THE may be T, H, E or TH, E. None is only a pause."""
    if longest == 1:
        if symbols.keys() >= set(letters):
            yield [symbols[letter] for letter in letters]
        return
    unfinished: list[tuple[int, list[str | None]]] = [(0, [])]
    while unfinished:
        spelt, spelling = unfinished.pop()
        yield spelling if spelt == len(letters) else None
        for end in range(spelt + 1, min(spelt + longest, len(letters)) + 1):
            if (tile := letters[spelt:end]) in symbols:
                unfinished.append((end, [*spelling, symbols[tile]]))
