"""A grid as the path search sees it: a set of cells is the bits of one integer.

Each row is followed by a wall, a bit that is never set. So shifting a set moves all its cells one
step at once, and no step leads off one edge and on at the other.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

Cells = int  # bit `row * (width + 1) + column` is set for each cell of the set


class Maze:
    """The cells of a grid, and which of them touch. Everything is worked out on first use.

    >>> maze = Maze("ABBA", width=2, diagonals=False)
    >>> [maze.number(cell) for cell in members(maze.around(maze.holding("A")))]
    [1, 2]
    """

    def __init__(self, symbols: str, width: int, diagonals: bool) -> None:
        self.symbols = symbols
        self.width = width
        self.diagonals = diagonals
        self.height = len(symbols) // width
        self.stride = width + 1
        self.size = self.height * self.stride
        self.strides = (1, self.stride, width, width + 2) if diagonals else (1, self.stride)
        self.everywhere = self._cells("1" * len(symbols))
        self.holding = cache(self._holding)
        self.neighbours = cache(self._neighbours)

    def number(self, cell: int) -> int:
        """The cell's number in reading order, where walls do not count."""
        return cell - cell // self.stride

    def around(self, cells: Cells) -> Cells:
        """The cells that touch one of `cells`."""
        touched = 0
        for stride in self.strides:
            touched |= cells << stride | cells >> stride
        return touched & self.everywhere

    def between(self, cells: Cells) -> Cells:
        """The cells that touch two or more of `cells`."""
        once = twice = 0
        for stride in self.strides:
            ahead, behind = cells << stride, cells >> stride
            either = ahead | behind
            twice |= ahead & behind | once & either
            once |= either
        return twice & self.everywhere

    def _holding(self, symbol: str | None) -> Cells:
        if symbol is None:
            return self.everywhere
        return self._cells(self.symbols.translate(defaultdict(lambda: "0", {ord(symbol): "1"})))

    def _cells(self, digits: str) -> Cells:
        rows = (digits[start : start + self.width] for start in range(0, len(digits), self.width))
        return int("0".join(rows)[::-1], 2)

    def _neighbours(self, cell: int) -> list[int]:
        near = {cell + sign * stride for stride in self.strides for sign in (1, -1)}
        return sorted(other for other in near if 0 <= other < self.size and other % self.stride < self.width)


def members(cells: Cells) -> Iterator[int]:
    """Each cell of the set, in reading order."""
    digits = bin(cells)[::-1]
    cell = -1
    while (cell := digits.find("1", cell + 1)) >= 0:
        yield cell
