"""Words along bending paths, which word searches and Boggle share.

One walk of the trie settles ordinary words all at once. The few that it sets aside get a search each.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from solvers import kernels
from solvers.model.grid import Grid
from solvers.model.timing import Deadline, lazy
from solvers.search.lexicon import Lexicon

_LARGE_GRID = 10**6  # cells

_trace_each = lazy("solvers.search.paths.hard_words:trace_each")


class Paths(NamedTuple):
    found: dict[str, list[int]]  # the cells of each word that is there
    undecided: set[str]


def find_paths(lexicon: Lexicon, grid: Grid, diagonals: bool, deadline: Deadline) -> Paths:
    """Which words can be traced without using a cell twice?"""
    if len(grid.text) > _LARGE_GRID and deadline.expired():  # even preparing it takes long
        return Paths({}, set(lexicon.words))
    # Beyond this many visits to a prefix, searching for its words one by one is cheaper.
    patience = min(1000 + 4 * len(grid.text), 2**32 - 1)
    numbers, finished = kernels.engine.walk_words(
        lexicon.with_grid(grid), diagonals, patience, deadline.expired
    )
    walked = {lexicon.words[word]: cells for word, cells in unpack_paths(numbers)}
    found = {word: cells for word, cells in walked.items() if cells}
    if not finished:
        return Paths(found, set(lexicon.words) - set(found))
    hard_words = [word for word, cells in walked.items() if not cells]
    if not hard_words:
        return Paths(found, set())

    traced = dict(_trace_each(hard_words, grid, diagonals, deadline))
    return Paths(
        found | {word: cells for word, cells in traced.items() if cells}, set(hard_words) - set(traced)
    )


def unpack_paths(packed: bytes) -> Iterator[tuple[int, list[int]]]:
    numbers = iter(memoryview(packed).cast("I"))
    for word in numbers:
        yield word, list(islice(numbers, next(numbers)))
