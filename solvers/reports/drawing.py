"""A marked grid as the numbers and path data of an SVG, in which a cell is one unit wide."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import dist
from typing import NamedTuple

from solvers.model.display import Mark, MarkedGrid, Remark, place
from solvers.model.letters import fold, graphemes
from solvers.model.record import DoubtfulCell, KeptPicture

Stroke = Sequence[Sequence[int]]
Locate = Callable[[float, float], tuple[float, float]]  # from a row and a column to x and y

_HUES, _DEPTHS = 6, 2
_TO_A_NUMBER = 0.85  # steps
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
    standing: str
    pen: str  # its CSS classes
    depth: int  # how many longer marks it lies inside
    line: str
    cells: str
    starts: str


class Spot(NamedTuple):
    """Some text about one cell, and where that is drawn."""

    x: float
    y: float
    text: str


class Drawing(NamedTuple):
    height: int
    width: int
    is_mirrored: bool  # the first column is drawn at the right
    letters: Sequence[Lettering]
    shapes: Sequence[Shape]
    overlaid: bool
    first_lit: Shape | None  # so that marks shown one at a time leave something to see, and to print
    remarks: Sequence[Remark]
    doubts: Sequence[Spot]
    backdrop: Backdrop | None
    as_read: Sequence[Spot]  # the tiles, to show over the backdrop


def _on_lattice(row: float, column: float) -> tuple[float, float]:
    return column, row


def draw(
    marked: MarkedGrid,
    is_mirrored: bool = False,
    doubts: Sequence[DoubtfulCell] = (),
    backdrop: Backdrop | None = None,
) -> Drawing:
    locate = backdrop.locate if backdrop else _on_lattice
    rows, marks = marked.grid.rows(), marked.marks
    depths = _depths(marks) if marked.overlaid else [0] * len(marks)
    shapes = [
        Shape(
            mark.label,
            mark.note,
            _places(mark, marked.overlaid) if mark.pattern == "loop" else "",
            mark.standing,
            f"loop hue{number % _HUES} depth{depth} {mark.standing}"
            if mark.pattern == "loop"
            else mark.pattern,
            depth,
            *_paths(mark, rows, locate),
        )
        for number, (mark, depth) in enumerate(zip(marks, depths, strict=True))
    ]
    found = [shape for shape in shapes if shape.line]
    longest = None if marked.overlaid else max(found, key=lambda shape: len(shape.label), default=None)
    letters = list(_letters([row[::-1] for row in rows] if is_mirrored else rows))
    rings = [Spot(*locate(*each["cell"]), f"{each['read']}, or {' or '.join(each['or'])}") for each in doubts]
    as_read = [Spot(*locate(r, c), rows[r][c]) for r, c in (backdrop.centres if backdrop else ())]
    return Drawing(
        *marked.grid.size,
        is_mirrored,
        letters,
        shapes,
        marked.overlaid,
        longest,
        marked.remarks,
        rings,
        backdrop,
        as_read,
    )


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


def _paths(mark: Mark, rows: Sequence[Sequence[str]], locate: Locate) -> tuple[str, str, str]:
    """Through its strokes, its cells and their starts."""
    starts = [stroke[0] for stroke in mark.strokes]
    # Some strokes are given whichever way round, and then have no start to show.
    is_directed = all(fold(rows[row][column])[:1] == fold(mark.label)[:1] for row, column in starts)
    cells = [cell for stroke in mark.strokes for cell in stroke]
    line = "".join(line_through(stroke, locate) for stroke in mark.strokes)
    return line, _dots(cells, locate), _dots(starts, locate) if is_directed else ""


def _dots(cells: Stroke, locate: Locate) -> str:
    return "".join(dict.fromkeys(f"M{_pair(locate(row, column))}h0" for row, column in cells))


def _pair(point: tuple[float, float]) -> str:
    return f"{point[0]:g} {point[1]:g}"


def line_through(stroke: Stroke, locate: Locate = _on_lattice) -> str:
    """Path data. A line that wraps runs out at one edge and in at the other.

    >>> line_through([[0, 3], [0, 4], [0, 0], [0, 1]])
    'M3 0L4.5 0M-0.5 0L1 0'
    """
    if len(stroke) == 1:
        return _dots(stroke, locate)
    parts, heading = [f"M{_pair(locate(*stroke[0]))}"], None
    for (row, column), (next_row, next_column) in pairwise(stroke):
        down, right = _step(next_row - row), _step(next_column - column)
        if (down, right) == heading:
            parts.pop()  # no corner here
        if (row + down, column + right) != (next_row, next_column):
            parts.append(f"L{_pair(locate(row + down / 2, column + right / 2))}")
            parts.append(f"M{_pair(locate(next_row - down / 2, next_column - right / 2))}")
        parts.append(f"L{_pair(locate(next_row, next_column))}")
        heading = down, right
    return "".join(parts)


def _step(distance: int) -> int:
    """A leap across the grid is one step the other way."""
    return distance if abs(distance) <= 1 else -1 if distance > 0 else 1


# The user's own picture, which goes under the marks in place of a drawn grid


class Backdrop(NamedTuple):
    address: str  # which holds the picture itself
    width: float
    height: float
    centres: dict[tuple[int, int], tuple[float, float]]  # the x and y of each row and column

    def locate(self, row: float, column: float) -> tuple[float, float]:
        """From the nearest cell, as a line may wrap half a step from one, and a gap may have been filled."""
        own = round(row), round(column)
        if own not in self.centres:
            own = min(self.centres, key=lambda cell: dist(cell, (row, column)))
        x, y = self.centres[own]
        return round(x + column - own[1], 2), round(y + row - own[0], 2)

    def numbers(self) -> Iterator[Spot]:
        """Of the rows and the columns, each a step before its first cell."""
        for axis, (across, down) in enumerate([(1, 0), (0, 1)]):
            firsts = {cell[axis]: cell for cell in sorted(self.centres, reverse=True)}
            for number, cell in sorted(firsts.items()):
                x, y = self.centres[cell]
                yield Spot(x - across * _TO_A_NUMBER, y - down * _TO_A_NUMBER, str(number + 1))

    @classmethod
    def of(cls, picture: KeptPicture) -> Backdrop:
        rows = enumerate(picture["centres"])
        centres = {(r, c): (at[0], at[1]) for r, row in rows for c, at in enumerate(row) if at}
        return cls("data:image/jpeg;base64," + picture["jpeg"], picture["width"], picture["height"], centres)
