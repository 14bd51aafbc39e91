"""Words along straight lines."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from hashlib import blake2b
from struct import Struct
from typing import NamedTuple

from solvers import kernels
from solvers.kernels.forms import LineRules
from solvers.model import limits
from solvers.model.errors import PuzzleError
from solvers.model.grid import DIRECTIONS, Grid
from solvers.model.letters import graphemes
from solvers.model.record import PlacedLine
from solvers.model.timing import Deadline
from solvers.search.lexicon import Lexicon

_PACKED_LINE = Struct("4I")
_COMPASS = list(DIRECTIONS)
# Of two readings of the same cells, such as a palindrome's, the one that reads most naturally is kept.
_PREFERENCE = {direction: rank for rank, direction in enumerate(["E", "S", "SE", "NE", "W", "N", "NW", "SW"])}
# Writing a line into the record and the text takes time, which the deadline must leave room for.
SECONDS_A_LINE, _SECONDS_A_CELL, _SECONDS_ALWAYS_SPARED = 30e-6, 0.5e-6, 0.05


class GridLine(NamedTuple):
    first: int
    direction: str
    length: int


def cells_along(grid: Grid, line: GridLine) -> Sequence[int]:
    """The cells of a line, which runs on at the far edge if it leaves the grid.

    >>> list(cells_along(Grid.from_rows(["ABC"]), GridLine(first=2, direction="E", length=3)))
    [2, 0, 1]
    """
    (first, direction, length), height, width = line, grid.height, grid.width
    (row, column), (down, right) = divmod(first, width), DIRECTIONS[direction]
    if length > 1 and 0 <= row + (length - 1) * down < height and 0 <= column + (length - 1) * right < width:
        step = down * width + right
        return range(first, first + length * step, step)
    return [(row + i * down) % height * width + (column + i * right) % width for i in range(length)]


def placed(grid: Grid, line: GridLine) -> PlacedLine:
    end = cells_along(grid, line)[-1]
    return {"start": grid.cell(line.first), "end": grid.cell(end), "direction": line.direction}


def cells_of(grid: Grid, line: PlacedLine) -> Sequence[int]:
    """
    >>> list(cells_of(Grid.from_rows(["ABCD"]), {"start": [0, 3], "end": [0, 1], "direction": "E"}))
    [3, 0, 1]
    """
    (down, right), (row, column), (last_row, last_column) = (
        DIRECTIONS[line["direction"]],
        line["start"],
        line["end"],
    )
    # A line that wraps both ways may pass its last row, or its last column, more than once.
    steps = (last_column - column) * right % grid.width if right else (last_row - row) * down % grid.height
    while (row + steps * down) % grid.height != last_row:
        steps += grid.width
    return cells_along(grid, GridLine(grid.number(line["start"]), line["direction"], steps + 1))


def find_lines(
    lexicon: Lexicon,
    grid: Grid,
    wrap: str,
    shortest: int,
    deadline: Deadline,
    directions: Collection[str] = DIRECTIONS,
    times_listed: Mapping[str, int] = {},
) -> tuple[dict[str, list[GridLine]], bool]:
    """The lines of each word that has any, each set of cells once; and whether time sufficed.

    The lines of a word that is listed several times count as often, against the limit and the deadline.
    """
    fewest_cells = -(-shortest // grid.longest_tile())
    rules = LineRules(wrap in ("rows", "both"), wrap in ("columns", "both"), fewest_cells, limits.LINES_FOUND)
    packed, finished = kernels.engine.find_lines(lexicon.with_grid(grid), rules, deadline.expired)
    check_line_count(len(packed) // _PACKED_LINE.size)

    found: dict[str, dict[Hashable, GridLine]] = defaultdict(dict)
    count, seconds_to_write = 0, 0.0
    for number, first, heading, length in _PACKED_LINE.iter_unpack(packed):
        word, line = lexicon.words[number], GridLine(first, _COMPASS[heading] if length > 1 else "E", length)
        if length > 1 and line.direction not in directions:
            continue
        check_line_count(count := count + times_listed.get(word, 1))
        seconds_to_write += times_listed.get(word, 1) * (SECONDS_A_LINE + length * _SECONDS_A_CELL)
        if seconds_to_write > max(deadline.left(), _SECONDS_ALWAYS_SPARED):
            finished = False
            break
        lines, cells = found[word], _identity(cells_along(grid, line), wrap)
        if cells not in lines or _PREFERENCE[line.direction] < _PREFERENCE[lines[cells].direction]:
            lines[cells] = line
    return {word: list(lines.values()) for word, lines in found.items() if _is_long(word, shortest)}, finished


def check_line_count(count: int) -> None:
    if count > limits.LINES_FOUND:
        raise PuzzleError(f"the words occur more than {limits.LINES_FOUND:,} times, which is the limit")


def _is_long(word: str, shortest: int) -> bool:
    return shortest == 1 or len(graphemes(word)) >= shortest


def _identity(cells: Sequence[int], wrap: str) -> Hashable:
    """Something small that is equal for equal sets of cells. The ends are enough, unless lines wrap."""
    if wrap == "none":
        return min(cells[0], cells[-1]), max(cells[0], cells[-1])
    return blake2b(array("I", sorted(cells)), digest_size=16).digest()
