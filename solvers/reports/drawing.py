"""A marked grid as the numbers and path data of an SVG, in which a cell is one unit wide."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from solvers.model.letters import fold, graphemes
from solvers.model.marks import Mark, MarkedGrid

Stroke = Sequence[Sequence[int]]

_PATTERNS = ("band", "wire")
_HUES = 6


class Lettering(NamedTuple):
    """A tile, or a whole row of simple ones: an element for each cell would make a large grid slow."""

    row: int
    columns: range
    text: str
    is_long: bool = False


class Shape(NamedTuple):
    label: str
    note: str
    pen: str  # its CSS classes
    line: str
    cells: str
    starts: str


class Drawing(NamedTuple):
    height: int
    width: int
    letters: Sequence[Lettering]
    shapes: Sequence[Shape]
    overlaid: bool
    first_lit: Shape | None  # so that marks shown one at a time leave something to see, and to print


def draw(marked: MarkedGrid) -> Drawing:
    rows = marked.grid.rows()
    shapes = [_shape(mark, pen, rows) for mark, pen in zip(marked.marks, _pens(marked.marks), strict=True)]
    found = [shape for shape in shapes if shape.line]
    longest = None if marked.overlaid else max(found, key=lambda shape: len(shape.label), default=None)
    return Drawing(*marked.grid.size, list(_letters(rows)), shapes, marked.overlaid, longest)


def _letters(rows: Sequence[Sequence[str]]) -> Iterator[Lettering]:
    for row, tiles in enumerate(rows):
        text = "".join(tiles)
        if len(text) == len(tiles) and text.isascii() and text.isprintable():
            yield Lettering(row, range(len(tiles)), text)
            continue
        for column, tile in enumerate(tiles):  # apart, so that no script joins or reorders them
            is_long = len(graphemes(tile)) > 1 or not tile.isprintable()
            yield Lettering(row, range(column, column + 1), tile, is_long)


def _pens(marks: Sequence[Mark]) -> Sequence[str]:
    """A word is told by the letters in its loop; two marks that recur all over need a pattern each."""
    if len(marks) == len(_PATTERNS) and any(len(mark.strokes) > 1 for mark in marks):
        return _PATTERNS
    return [f"loop hue{number % _HUES}" for number in range(len(marks))]


def _shape(mark: Mark, pen: str, rows: Sequence[Sequence[str]]) -> Shape:
    starts = [stroke[0] for stroke in mark.strokes]
    # Some strokes are given whichever way round, and then have no start to show.
    is_directed = all(fold(rows[row][column])[:1] == fold(mark.label)[:1] for row, column in starts)
    return Shape(
        mark.label,
        mark.note,
        pen,
        line="".join(map(line_through, mark.strokes)),
        cells=_dots([cell for stroke in mark.strokes for cell in stroke]),
        starts=_dots(starts) if is_directed else "",
    )


def _dots(cells: Stroke) -> str:
    return "".join(dict.fromkeys(f"M{column} {row}h0" for row, column in cells))


def line_through(stroke: Stroke) -> str:
    """Path data. A line that wraps runs out at one edge and in at the other.

    >>> line_through([[0, 3], [0, 4], [0, 0], [0, 1]])
    'M3 0L4.5 0M-0.5 0L1 0'
    """
    if len(stroke) == 1:
        return _dots(stroke)
    parts, heading = [f"M{stroke[0][1]} {stroke[0][0]}"], None
    for (row, column), (next_row, next_column) in pairwise(stroke):
        down, right = _step(next_row - row), _step(next_column - column)
        if (down, right) == heading:
            parts.pop()  # no corner here
        if (row + down, column + right) != (next_row, next_column):
            parts.append(f"L{column + right / 2:g} {row + down / 2:g}")
            parts.append(f"M{next_column - right / 2:g} {next_row - down / 2:g}")
        parts.append(f"L{next_column} {next_row}")
        heading = down, right
    return "".join(parts)


def _step(distance: int) -> int:
    """A leap across the grid is one step the other way."""
    return distance if abs(distance) <= 1 else -1 if distance > 0 else 1
