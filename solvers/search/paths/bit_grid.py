"""A grid as the path search sees it: a set of cells is the bits of one integer.

Each row is followed by a wall, a bit that is never set. So shifting a set moves all its cells one
step at once, and no step leads off one edge and on at the other.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache

from solvers.model.letters import GAP

CellSet = int  # bit `row * (width + 1) + column` is set for each cell of the set
Path = list[int]  # the bit of each letter's cell
Spelling = Sequence[str | None]  # None is a wildcard


class BitGrid:
    """The cells of a grid, and which of them touch.

    >>> bits = BitGrid("ABBA", width=2, diagonals=False)
    >>> [bits.number(cell) for cell in members(bits.around(bits.holding("A")))]
    [1, 2]
    """

    def __init__(self, symbols: str, width: int, diagonals: bool) -> None:
        self.symbols = symbols
        self.width = width
        self.diagonals = diagonals
        self.stride = width + 1
        self.size = len(symbols) // width * self.stride
        self.strides = (1, self.stride, width, width + 2) if diagonals else (1, self.stride)
        self.effort = 1 + self.size * len(self.strides) // 8000  # of a few operations on sets
        self.text = self._walled(symbols)
        self.everywhere = self._cells(symbols.translate(defaultdict(lambda: "1", {ord(GAP): "0"})))
        self.count = cache(self._count)
        self.holding = lru_cache(maxsize=256)(self._holding)
        self.neighbours = lru_cache(maxsize=1 << 15)(self._neighbours)

    def number(self, cell: int) -> int:
        """The cell's number in reading order, where walls do not count."""
        return cell - cell // self.stride

    def around(self, cells: CellSet) -> CellSet:
        """The cells that touch one of `cells`."""
        touched = 0
        for stride in self.strides:
            touched |= cells << stride | cells >> stride
        return touched & self.everywhere

    def between(self, cells: CellSet) -> CellSet:
        """The cells that touch two or more of `cells`."""
        once = twice = 0
        for stride in self.strides:
            ahead, behind = cells << stride, cells >> stride
            either = ahead | behind
            twice |= ahead & behind | once & either
            once |= either
        return twice & self.everywhere

    def colour(self, cell: int) -> int:
        """0 or 1, as on a chessboard. Without diagonals, every step changes it."""
        return sum(divmod(cell, self.stride)) % 2

    @cached_property
    def colours(self) -> tuple[CellSet, CellSet]:
        """The cells of each colour."""
        two_rows = ("10" * self.width)[: self.width] + ("01" * self.width)[: self.width]
        black = self._cells((two_rows * (self.size // self.stride))[: len(self.symbols)]) & self.everywhere
        return black, self.everywhere ^ black

    def _count(self, symbol: str | None) -> int:
        return self.everywhere.bit_count() if symbol is None else self.symbols.count(symbol)

    def _holding(self, symbol: str | None) -> CellSet:
        if symbol is None:
            return self.everywhere
        return self._cells(self.symbols.translate(defaultdict(lambda: "0", {ord(symbol): "1"})))

    def _neighbours(self, cell: int) -> list[int]:
        near = {other for stride in self.strides for other in (cell - stride, cell + stride)}
        inside = (other for other in near if 0 <= other < self.size and (other + 1) % self.stride)
        return sorted(other for other in inside if self.text[other] != GAP)

    def _cells(self, digits: str) -> CellSet:
        return int(self._walled(digits)[::-1], 2)

    def _walled(self, text: str) -> str:
        return "".join(text[start : start + self.width] + "0" for start in range(0, len(text), self.width))


def members(cells: CellSet) -> Iterator[int]:
    """Each cell of the set, in reading order."""
    digits = bin(cells)[::-1]
    cell = -1
    while (cell := digits.find("1", cell + 1)) >= 0:
        yield cell


def first(cells: CellSet) -> CellSet:
    """The set of just the first cell."""
    return cells & -cells
