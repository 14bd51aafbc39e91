"""Words along straight lines."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from struct import iter_unpack
from typing import NamedTuple

from solvers import kernels, limits
from solvers.deadline import Deadline
from solvers.errors import PuzzleError
from solvers.grid import DIRECTIONS, Grid
from solvers.kernels.forms import LineRules
from solvers.lexicon import Lexicon

_COMPASS = list(DIRECTIONS)
# Of two readings of the same cells, such as a palindrome's, the one that reads most naturally is kept.
_PREFERENCE = {direction: rank for rank, direction in enumerate(["E", "S", "SE", "NE", "W", "N", "NW", "SW"])}


class Line(NamedTuple):
    direction: str
    cells: Sequence[int]


def cells_along(height: int, width: int, first: int, direction: str, length: int) -> Sequence[int]:
    """The cells of a line, which runs on at the far edge if it leaves the grid.

    >>> list(cells_along(2, 3, first=2, direction="E", length=3))
    [2, 0, 1]
    """
    (row, column), (down, right) = divmod(first, width), DIRECTIONS[direction]
    if length > 1 and 0 <= row + (length - 1) * down < height and 0 <= column + (length - 1) * right < width:
        step = down * width + right
        return range(first, first + length * step, step)
    return [(row + i * down) % height * width + (column + i * right) % width for i in range(length)]


def find_lines(
    lexicon: Lexicon, grid: Grid, wrap: str, shortest: int, deadline: Deadline
) -> tuple[dict[str, list[Line]], bool]:
    """The lines of each word that has any, each set of cells once; and whether time sufficed."""
    rules = LineRules(wrap in ("rows", "both"), wrap in ("columns", "both"), shortest, limits.LINES_FOUND)
    packed, finished = kernels.engine.find_lines(lexicon.hunt(grid), rules, deadline.expired)
    if len(packed) // 16 > rules.most:
        raise PuzzleError(f"the words occur more than {rules.most:,} times, which is the limit")

    found: dict[int, dict[Hashable, Line]] = defaultdict(dict)
    height, width = grid.size
    for count, (word, first, heading, length) in enumerate(iter_unpack("4I", packed), 1):
        if count % 4096 == 0 and deadline.expired():
            finished = False
            break
        direction = _COMPASS[heading] if length > 1 else "E"
        cells = cells_along(height, width, first, direction, length)
        same_cells = frozenset(cells) if wrap != "none" else (min(first, cells[-1]), max(first, cells[-1]))
        rival = found[word].get(same_cells)
        if rival is None or _PREFERENCE[direction] < _PREFERENCE[rival.direction]:
            found[word][same_cells] = Line(direction, cells)
    return {lexicon.words[word]: list(lines.values()) for word, lines in found.items()}, finished
