"""Makes a grid smaller, step by step, while two solvers still differ on it.

Many solvers take it for granted that the grid is square, as the real input is. So a step that changes the
shape counts only if both answers stay as they were. Otherwise it could swap the user's fault for that one.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import chain, product
from typing import Generic, TypeVar

from more_itertools import sliced

FrozenRows = tuple[tuple[str, ...], ...]
Difference = TypeVar("Difference")

BLANK = "."


class Shrinker(Generic[Difference]):
    """`differ` gives None if the solvers agree. If it raises, `rows` holds the smallest grid so far."""

    def __init__(
        self, rows: FrozenRows, difference: Difference, differ: Callable[[FrozenRows], Difference | None]
    ) -> None:
        self.rows, self.difference, self._differ = rows, difference, differ
        self._tried, self._was_square = {rows}, len(rows) == len(rows[0])

    def shrink(self) -> None:
        for amount in _halvings(max(len(self.rows), len(self.rows[0]))):
            while any(map(self._take, _crops(self.rows, amount))):
                pass
        before = None
        while self.rows != before:
            before = self.rows
            self._blank_cells()
            while any(map(self._take, chain(_without_blank_lines(self.rows), _merged(self.rows)))):
                pass

    def _blank_cells(self) -> None:
        for size in _halvings(len(_lettered(self.rows))):
            for cells in sliced(_lettered(self.rows), size):
                self._take(_blanked(self.rows, set(cells)))

    def _take(self, rows: FrozenRows) -> bool:
        if not (rows and rows[0]) or rows in self._tried:
            return False
        self._tried.add(rows)
        difference = self._differ(rows)
        is_reshaped = self._was_square and len(rows) != len(rows[0])
        if difference is None or (is_reshaped and difference != self.difference):
            return False
        self.rows, self.difference = rows, difference
        return True


def _halvings(number: int) -> Iterator[int]:
    """
    >>> list(_halvings(10))
    [5, 3, 2, 1]
    """
    while number > 1:
        number = -(-number // 2)
        yield number


def _crops(rows: FrozenRows, amount: int) -> Iterator[FrozenRows]:
    """Without that many rows and columns at each corner, and at each side if the grid is not square."""
    ends = [slice(None, -amount), slice(amount, None)]
    ends += [slice(None)] * (len(rows) != len(rows[0]))
    for down, across in product(ends, ends):
        yield tuple(row[across] for row in rows[down])


def _lettered(rows: FrozenRows) -> list[tuple[int, int]]:
    return [(r, c) for r, row in enumerate(rows) for c, tile in enumerate(row) if tile != BLANK]


def _blanked(rows: FrozenRows, cells: set[tuple[int, int]]) -> FrozenRows:
    return tuple(
        tuple(BLANK if (r, c) in cells else tile for c, tile in enumerate(row)) for r, row in enumerate(rows)
    )


def _turned(rows: FrozenRows) -> FrozenRows:
    return tuple(zip(*rows, strict=True))


def _without_blank_lines(rows: FrozenRows) -> Iterator[FrozenRows]:
    """Without all its blank rows and columns, then one of each, then one of either."""
    blank_rows, blank_columns = (
        [place for place, line in enumerate(lines) if set(line) == {BLANK}] for lines in (rows, _turned(rows))
    )
    # Of blank lines side by side, it makes no difference which one goes.
    one_row, one_column = (
        [[place] for place in places if place - 1 not in places] for places in (blank_rows, blank_columns)
    )
    for down, across in [(blank_rows, blank_columns), *product([*one_row, []], [*one_column, []])]:
        yield tuple(
            tuple(tile for c, tile in enumerate(row) if c not in across)
            for r, row in enumerate(rows)
            if r not in down
        )


def _merged(rows: FrozenRows) -> Iterator[FrozenRows]:
    """All the letters pushed into one row or one column, which turns a diagonal into a straight line."""
    columns, lines = (
        tuple(tuple(tile for tile in line if tile != BLANK) or (BLANK,) for line in each)
        for each in (_turned(rows), rows)
    )
    if all(len(column) == 1 for column in columns):
        yield _turned(columns)
    if all(len(line) == 1 for line in lines):
        yield lines
