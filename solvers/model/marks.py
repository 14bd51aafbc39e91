"""An answer as the page draws it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from solvers.model.grid import Grid


class Mark(NamedTuple):
    """Something sought. Each stroke runs through cells, as [row, column]; with none, it was not found."""

    label: str
    note: str
    strokes: Sequence[Sequence[Sequence[int]]]
    pattern: Literal["loop", "band", "wire"] = "loop"  # a mark that recurs all over needs one of its own


class MarkedGrid(NamedTuple):
    grid: Grid
    marks: Sequence[Mark]
    overlaid: bool = True  # if not, the marks would hide each other, and are shown one at a time
    remarks: Sequence[tuple[str, str]] = ()  # each with its label, such as the leftover letters
