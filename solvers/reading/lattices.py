"""The lattices among the pieces of a page, and the lines that its other pieces make."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median, median_low

from more_itertools import split_when

from solvers.model.letters import graphemes, is_letters
from solvers.model.page import Piece, height_of, lines_of, x_of, y_of
from solvers.model.timing import Deadline

Cells = Sequence[Sequence[Piece | None]]  # in rows; None for a gap

_NEIGHBOURS = 1.45  # tiles this many steps apart, or fewer, are on one lattice
_FILLERS = {".": 1, "#": 1, "·": 40, "-": 40, "*": 40}  # each is a tile if there are too many for bullets
_FEWEST_TILES = 6
_TRIES = 8  # a page has lattices of few different steps


def phrases_of(line: Sequence[Piece]) -> Iterator[list[Piece]]:
    return split_when(line, lambda a, b: b.left - a.right >= 0.8 * max(height_of(a), height_of(b)))


def find_lattices(pieces: Sequence[Piece], deadline: Deadline) -> Iterator[Cells]:
    """Each group of single letters that stand at even steps across and down, with all that is amid them."""
    short = [piece for piece in _outside_prose(pieces) if len(graphemes(piece.text)) <= 2]
    singles = [piece for piece in short if len(graphemes(piece.text)) == 1]
    letters = [piece for piece in short if is_letters(piece.text) and len(graphemes(piece.text)) == 1]
    tiles = letters if 3 * len(letters) > len(singles) else singles  # numbers and bullets are off the lattice
    counts = Counter(piece.text for piece in short)
    others = {"Qu", *(mark for mark, least in _FILLERS.items() if counts[mark] >= least)}
    tiles = list({*tiles, *(piece for piece in short if piece.text in others)})
    for _ in range(_TRIES):
        lines, taken = lines_of(tiles), set[Piece]()
        for group in _groups(lines, deadline):
            if len(group) >= _FEWEST_TILES and (cells := _cells(_with_those_amid(group, short))):
                taken.update(group)
                yield from [cells] * _is_like_a_grid(cells)
        if not taken:
            return
        tiles = [tile for tile in tiles if tile not in taken]


def _is_like_a_grid(cells: Cells) -> bool:
    """A formula or a table has many sorts of symbol, or is mostly empty."""
    tiles = [cell.text for row in cells for cell in row if cell]
    others = [tile for tile in tiles if not is_letters(tile) or len(graphemes(tile)) > 1]
    is_uniform = (
        len(set(others)) < 2
        or 4 * len(others) < len(tiles)
        or all(len(t) == 1 and t.isalnum() for t in others)
    )
    is_large = min(len(cells), len(cells[0])) > 3 or 4 * len(others) < len(tiles)
    return is_uniform and is_large and 3 * len(tiles) > len(cells) * len(cells[0])


def _outside_prose(pieces: Sequence[Piece]) -> Iterator[Piece]:
    """All but the short words of a sentence, which stand next to longer ones."""
    for line in lines_of(pieces):
        for phrase in split_when(line, lambda a, b: b.left - a.right >= 0.5 * height_of(a)):
            if 5 * sum(len(graphemes(piece.text)) > 2 for piece in phrase) < len(phrase):
                yield from phrase


def _groups(lines: list[list[Piece]], deadline: Deadline) -> list[list[Piece]]:
    """The tiles that are joined by steps of the usual length."""
    across = [x_of(b) - x_of(a) for line in lines for a, b in pairwise(line)]
    rows = [line for line in lines if len(line) > 1]
    if len(rows) < 2:
        return []
    reach = _NEIGHBOURS * median_low(across)
    drop = _NEIGHBOURS * median_low(y_of(b[0]) - y_of(a[0]) for a, b in pairwise(rows))
    ys, xs = [y_of(line[0]) for line in lines], [list(map(x_of, line)) for line in lines]
    unseen = {(row, place) for row, line in enumerate(lines) for place in range(len(line))}
    groups = []
    for start in sorted(unseen):
        group = [start] if start in unseen else []
        unseen.discard(start)
        for row, place in group:
            deadline.check()
            for other in _within(ys, ys[row], drop):
                near = unseen.intersection((other, at) for at in _within(xs[other], xs[row][place], reach))
                unseen -= near
                group += near
        groups.append([lines[row][place] for row, place in group])
    return list(filter(None, groups))


def _within(places: Sequence[float], centre: float, reach: float) -> range:
    return range(bisect_left(places, centre - reach), bisect_right(places, centre + reach))


def _with_those_amid(group: list[Piece], short: Sequence[Piece]) -> set[Piece]:
    left, right = min(tile.left for tile in group), max(tile.right for tile in group)
    top, bottom = min(tile.top for tile in group), max(tile.bottom for tile in group)
    size = median(map(height_of, group))
    return set(group).union(
        piece
        for piece in short
        if left <= x_of(piece) <= right and top <= y_of(piece) <= bottom and height_of(piece) > 0.7 * size
    )


def _cells(tiles: set[Piece]) -> Cells | None:
    rows = lines_of(tiles)
    width = max(map(len, rows))
    if min(len(rows), width) < 2:
        return None
    if all(len(row) == width for row in rows):  # letters of uneven widths may be typed with spaces between
        return [list(row) for row in rows]
    step = median(x_of(b) - x_of(a) for row in rows for a, b in pairwise(row))
    columns = split_when(sorted(tiles, key=x_of), lambda a, b: x_of(b) - x_of(a) > 0.4 * step)
    column_of = {tile: number for number, column in enumerate(columns) for tile in column}
    placed = [{column_of[tile]: tile for tile in row} for row in rows]
    if any(len(cells) < len(row) for cells, row in zip(placed, rows, strict=True)):
        return [[*row, *[None] * (width - len(row))] for row in rows]
    return [[cells.get(column) for column in range(max(column_of.values()) + 1)] for cells in placed]
