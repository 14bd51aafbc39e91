"""An answer as the page draws it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from solvers.model.grid import Grid


class Mark(NamedTuple):
    """Something found. Each of its strokes runs through some cells, given as [row, column]."""

    label: str
    note: str
    strokes: Sequence[Sequence[Sequence[int]]]


class MarkedGrid(NamedTuple):
    grid: Grid
    marks: Sequence[Mark]
    overlaid: bool = True  # if not, the marks would hide each other, and are shown one at a time
