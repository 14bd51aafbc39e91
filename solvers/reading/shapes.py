"""What the columns of some rows show: a shape with gaps, or margins that are no part of the grid."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import gcd

from solvers.model.letters import GAP, SQUARE_COUNTS
from solvers.reading.lines import Rows
from solvers.reading.rows import Row

_FEWEST_TILES, _MOST_COLUMNS = 9, 4000

Outline = tuple[int, ...]  # the filled columns of a row


def outlines_of(rows: Rows) -> list[Outline]:
    """Of rows in which an empty cell is ""."""
    return [tuple(column for column, tile in enumerate(row) if tile) for row in rows]


def is_shape(outlines: Sequence[Outline], shows_empty_cells: bool = True) -> bool:
    """Are the gaps meant, and no slip in a rectangle?

    >>> full = (0, 1, 2, 3)
    >>> is_shape([(1, 2), full, full]), is_shape([(0, 1), full, full]), is_shape([(0, 1, 3), full, full])
    (True, False, False)
    """
    [(usual, count)] = Counter(outlines).most_common(1)
    odd = [outline for outline in outlines if outline != usual]
    stick_out = sum(len(outline) > len(usual) for outline in odd)
    if len(odd) >= max(3, len(outlines) / 3) or (shows_empty_cells and min(stick_out, count) > 1):
        return True
    return not all(_is_a_slip(outline, usual) for outline in odd)


def _is_a_slip(outline: Outline, usual: Outline) -> bool:
    """A row that is cut short, runs on, has lost or gained one cell, or is only spaced otherwise."""
    shared = min(len(outline), len(usual))
    return outline[:shared] == usual[:shared] or abs(len(outline) - len(usual)) < 2


def _has_holes(outlines: Sequence[Outline]) -> bool:
    """Is it a board in which some row keeps its columns across a gap? On a board, even one hole is usual."""
    full = max(outlines, key=len)
    is_board = len(full) == len(outlines) and len(full) ** 2 in SQUARE_COUNTS
    keep_columns = all(set(outline) <= set(full) for outline in outlines)
    return is_board and keep_columns and any(outline != full[: len(outline)] for outline in outlines)


def by_columns(rows: Sequence[Row], step: int = 0) -> Rows:
    """The tiles with their gaps; none if they make no shape. `step` is a column's width, if known."""
    are_alike = all(row.columns == rows[0].columns for row in rows)
    if are_alike or sum(len(row.tiles) for row in rows) < _FEWEST_TILES:
        return []
    left, right = min(row.columns[0] for row in rows), max(row.columns[-1] for row in rows)
    have_fields = {row.has_fields for row in rows if len(row.tiles) > 1}
    outlines = [tuple(row.columns) for row in rows]
    is_meant = is_shape(outlines, any(have_fields)) or (not any(have_fields) and _has_holes(outlines))
    if len(have_fields) > 1 or right - left > _MOST_COLUMNS or not is_meant:
        return []
    step = step or gcd(*(column - left for outline in outlines for column in outline))
    if step < min((b - a for outline in outlines for a, b in pairwise(outline)), default=step + 1):
        return []  # they were lined up by eye
    placed = [dict(zip(row.columns, row.tiles, strict=True)) for row in rows]
    return [[cells.get(column, GAP) for column in range(left, right + 1, step)] for cells in placed]


def is_drawn(rows: Sequence[Row]) -> bool:
    """Could these lines have spaces for gaps? Those of a list of phrases start together, and end anywhere."""
    [(_, most_ends)] = Counter(row.columns[-1] for row in rows).most_common(1)
    return len(rows) > 2 and (len({row.columns[0] for row in rows}) > 1 or 3 * most_ends >= 2 * len(rows))


def counts_up(labels: Sequence[str]) -> bool:
    """Do these number or letter rows or columns? Numbers may lack their tens.

    >>> counts_up(["8", "9", "0"]), counts_up(["3.", "2.", "1."]), counts_up("ABC"), counts_up("132")
    (True, True, True, False)
    """
    if len(labels) < 2 or not all(labels):
        return False
    numbers = [label.strip("()[].:|") for label in labels]
    if all(number.isdecimal() and len(number) < 9 for number in numbers):
        return {(int(b) - int(a)) % 10 for a, b in pairwise(numbers)} in ({1}, {9})
    return "abcdefghijklmnopqrstuvwxyz".startswith("".join(labels).lower())


def is_margin(texts: Sequence[str]) -> bool:
    """Is what stands on one side of the rows their numbers, or a frame?"""
    is_frame = len(set(texts)) == 1 < len(texts) and bool(texts[0]) and not any(map(str.isalnum, texts[0]))
    return is_frame or counts_up(texts)
