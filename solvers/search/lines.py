"""Words along straight lines."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Hashable, Sequence
from hashlib import blake2b
from struct import Struct
from typing import NamedTuple

from solvers import kernels
from solvers.kernels.forms import LineRules
from solvers.model import limits
from solvers.model.deadline import Deadline
from solvers.model.errors import PuzzleError
from solvers.model.grid import DIRECTIONS, Grid
from solvers.model.letters import graphemes
from solvers.search.lexicon import Lexicon

_PACKED_LINE = Struct("4I")
_COMPASS = list(DIRECTIONS)
# Of two readings of the same cells, such as a palindrome's, the one that reads most naturally is kept.
_PREFERENCE = {direction: rank for rank, direction in enumerate(["E", "S", "SE", "NE", "W", "N", "NW", "SW"])}
_SECONDS_TO_WRITE_A_LINE = 40e-6  # into the record and the text, which the deadline must leave room for


class Line(NamedTuple):
    first: int
    direction: str
    length: int


def cells_along(grid: Grid, line: Line) -> Sequence[int]:
    """The cells of a line, which runs on at the far edge if it leaves the grid.

    >>> list(cells_along(Grid.from_rows(["ABC"]), Line(first=2, direction="E", length=3)))
    [2, 0, 1]
    """
    (height, width), (first, direction, length) = grid.size, line
    (row, column), (down, right) = divmod(first, width), DIRECTIONS[direction]
    if length > 1 and 0 <= row + (length - 1) * down < height and 0 <= column + (length - 1) * right < width:
        step = down * width + right
        return range(first, first + length * step, step)
    return [(row + i * down) % height * width + (column + i * right) % width for i in range(length)]


def find_lines(
    lexicon: Lexicon, grid: Grid, wrap: str, shortest: int, deadline: Deadline
) -> tuple[dict[str, list[Line]], bool]:
    """The lines of each word that has any, each set of cells once; and whether time sufficed."""
    fewest_cells = -(-shortest // grid.longest_tile())
    rules = LineRules(wrap in ("rows", "both"), wrap in ("columns", "both"), fewest_cells, limits.LINES_FOUND)
    packed, finished = kernels.engine.find_lines(lexicon.with_grid(grid), rules, deadline.expired)
    if len(packed) // _PACKED_LINE.size > rules.most:
        raise PuzzleError(f"the words occur more than {rules.most:,} times, which is the limit")

    found: dict[str, dict[Hashable, Line]] = defaultdict(dict)
    for count, (word, first, heading, length) in enumerate(_PACKED_LINE.iter_unpack(packed), 1):
        if count % 256 == 0 and deadline.left() < count * _SECONDS_TO_WRITE_A_LINE:
            finished = False
            break
        line = Line(first, _COMPASS[heading] if length > 1 else "E", length)
        lines, cells = found[lexicon.words[word]], _identity(cells_along(grid, line), wrap)
        if cells not in lines or _PREFERENCE[line.direction] < _PREFERENCE[lines[cells].direction]:
            lines[cells] = line
    return {
        word: list(lines.values()) for word, lines in found.items() if len(graphemes(word)) >= shortest
    }, finished


def _identity(cells: Sequence[int], wrap: str) -> Hashable:
    """Something small that is equal for equal sets of cells. The ends are enough, unless lines wrap."""
    if wrap == "none":
        return min(cells[0], cells[-1]), max(cells[0], cells[-1])
    return blake2b(array("I", sorted(cells)), digest_size=16).digest()
