"""A marked grid as the numbers and path data of an SVG, in which a cell is one unit wide."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple
from unicodedata import bidirectional

from solvers.model.grid import Grid
from solvers.model.letters import fold, graphemes
from solvers.model.marks import Mark, MarkedGrid
from solvers.model.phrasing import place

Stroke = Sequence[Sequence[int]]

_HUES, _DEPTHS = 6, 2
_MOST_PLACES, _MOST_CELLS_NAMED = 4, 20


class Lettering(NamedTuple):
    """A tile, or a whole row of simple ones: an element for each cell would make a large grid slow."""

    row: int
    columns: range
    text: str
    is_long: bool = False


class Shape(NamedTuple):
    label: str
    note: str
    places: str  # where it is, in words
    pen: str  # its CSS classes
    depth: int  # how many longer marks it lies inside
    line: str
    cells: str
    starts: str


class Drawing(NamedTuple):
    height: int
    width: int
    is_mirrored: bool  # the first column is drawn at the right
    letters: Sequence[Lettering]
    shapes: Sequence[Shape]
    overlaid: bool
    first_lit: Shape | None  # so that marks shown one at a time leave something to see, and to print
    remarks: Sequence[tuple[str, str]]


def runs_right_to_left(grid: Grid) -> bool:
    """Does an editor show these rows with their first letters at the right, as in Hebrew and Arabic?"""
    classes = Counter(bidirectional(tile[0]) for tile in grid.tiles().values())
    return classes["R"] + classes["AL"] > classes["L"]


def draw(marked: MarkedGrid, is_mirrored: bool = False) -> Drawing:
    rows, marks = marked.grid.rows(), marked.marks
    depths = _depths(marks) if marked.overlaid else [0] * len(marks)
    shapes = [
        Shape(
            mark.label,
            mark.note,
            _places(mark, marked.overlaid) if mark.pattern == "loop" else "",
            f"loop hue{number % _HUES} depth{depth}" if mark.pattern == "loop" else mark.pattern,
            depth,
            *_paths(mark, rows),
        )
        for number, (mark, depth) in enumerate(zip(marks, depths, strict=True))
    ]
    found = [shape for shape in shapes if shape.line]
    longest = None if marked.overlaid else max(found, key=lambda shape: len(shape.label), default=None)
    letters = list(_letters([row[::-1] for row in rows] if is_mirrored else rows))
    return Drawing(*marked.grid.size, is_mirrored, letters, shapes, marked.overlaid, longest, marked.remarks)


def _letters(rows: Sequence[Sequence[str]]) -> Iterator[Lettering]:
    for row, tiles in enumerate(rows):
        text = "".join(tiles)
        if len(text) == len(tiles) and text.isascii() and text.isprintable():
            yield Lettering(row, range(len(tiles)), text)
            continue
        for column, tile in enumerate(tiles):  # apart, so that no script joins or reorders them
            is_long = len(graphemes(tile)) > 1 or not tile.isprintable()
            yield Lettering(row, range(column, column + 1), tile, is_long)


def _depths(marks: Sequence[Mark]) -> list[int]:
    """A word that lies inside another is drawn narrower, and over it. Longer words are placed first."""
    depths = [0] * len(marks)
    covering: dict[tuple[int, ...], set[int]] = defaultdict(set)  # the marks on each cell
    loops = [number for number, mark in enumerate(marks) if mark.strokes and mark.pattern == "loop"]
    for number in sorted(loops, key=lambda number: -len(marks[number].strokes[0])):
        strokes = [[covering[tuple(cell)] for cell in stroke] for stroke in marks[number].strokes]
        outer = set().union(*(set.intersection(*stroke) for stroke in strokes))
        depths[number] = min(max((depths[each] + 1 for each in outer), default=0), _DEPTHS)
        for stroke in strokes:
            for marks_on_cell in stroke:
                marks_on_cell.add(number)
    return depths


def _places(mark: Mark, in_full: bool) -> str:
    """
    >>> _places(Mark("CAT", "", [[[0, 0], [0, 1], [0, 2]], [[0, 0], [0, 1], [1, 1]]]), in_full=True)
    '(1,1) to (1,3); (1,1) (1,2) (2,2)'
    """
    if not in_full:
        return "".join(place(stroke[0]) for stroke in mark.strokes[:1])
    more = "; …" * (len(mark.strokes) > _MOST_PLACES)
    return "; ".join(map(_place_of, mark.strokes[:_MOST_PLACES])) + more


def _place_of(stroke: Stroke) -> str:
    steps = {(_step(b[0] - a[0]), _step(b[1] - a[1])) for a, b in pairwise(stroke)}
    if len(steps) == 1 or len(stroke) > _MOST_CELLS_NAMED:
        return f"{place(stroke[0])} to {place(stroke[-1])}"
    return " ".join(map(place, stroke))


def _paths(mark: Mark, rows: Sequence[Sequence[str]]) -> tuple[str, str, str]:
    """Through its strokes, its cells and their starts."""
    starts = [stroke[0] for stroke in mark.strokes]
    # Some strokes are given whichever way round, and then have no start to show.
    is_directed = all(fold(rows[row][column])[:1] == fold(mark.label)[:1] for row, column in starts)
    cells = [cell for stroke in mark.strokes for cell in stroke]
    return "".join(map(line_through, mark.strokes)), _dots(cells), _dots(starts) if is_directed else ""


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
