"""Lifts a very large grid out of a text in one piece, as a list of its lines would take far more memory."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import overload

from solvers.model.grid import Grid
from solvers.reading.lattice import Form, Lattice

_LEAST_CHARACTERS = 2**22
_LONGEST_WORD = 30


class _Rows(Sequence[str]):
    def __init__(self, grid: Grid) -> None:
        self._grid = grid

    def __len__(self) -> int:
        return self._grid.height

    @overload
    def __getitem__(self, at: int) -> str: ...
    @overload
    def __getitem__(self, at: slice) -> list[str]: ...
    def __getitem__(self, at: int | slice) -> str | list[str]:
        stride = self._grid.width + 1
        starts = range(0, len(self._grid.text), stride)
        if isinstance(at, slice):
            return [self._grid.text[start : start + stride - 1] for start in starts[at]]
        return self._grid.text[starts[at] : starts[at] + stride - 1]


def lift_large_grid(text: str) -> tuple[Lattice | None, str]:
    """The rectangle of letters that lies across the middle of a text, and the text with its lines emptied."""
    if len(text) < _LEAST_CHARACTERS:
        return None, text
    middle = text.rfind("\n", 0, len(text) // 2) + 1
    stride = text.find("\n", middle) + 1 - middle
    if stride < 2:
        return None, text
    start = middle - sum(_even_stretches(text, middle, -stride))
    stop = middle + sum(_even_stretches(text, middle, stride))
    above = text[:start]
    may_be_words = stride <= _LONGEST_WORD and above.count("\n") > 3
    if stop - start < _LEAST_CHARACTERS or stop - start == stride or may_be_words:
        return None, text
    grid, first = Grid(text[start:stop], stride - 1, {}), above.count("\n")
    lattice = Lattice(_Rows(grid), range(first, first + grid.height), Form.SOLID)
    lattice.grid, lattice.size, lattice.fault = grid, grid.size, None
    return lattice, above + "\n" * grid.height + text[stop:]


def _even_stretches(text: str, edge: int, stride: int) -> Iterator[int]:
    """The lengths of stretches of whole rows, going on from an edge; backwards if the stride is negative."""
    rows = max(2**20 // abs(stride), 1)
    while rows:
        start, stop = sorted([edge, edge + rows * stride])
        stretch = text[start:stop] if start == 0 or (start > 0 and text[start - 1] == "\n") else ""
        letters = stretch.replace("\n", "").replace(".", "A")
        ends_rows = stretch[abs(stride) - 1 :: abs(stride)] == "\n" * rows
        is_letters = letters.encode().isalpha() if letters.isascii() else letters.isalpha()
        if ends_rows and len(letters) == len(stretch) - rows and is_letters:
            yield len(stretch)
            edge += rows * stride
        else:
            rows //= 2
