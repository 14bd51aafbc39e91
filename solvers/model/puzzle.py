"""A puzzle as its file states it, before any rule is applied."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from solvers.model.errors import PuzzleError
from solvers.model.grid import Grid
from solvers.model.settings import Settings


class Puzzle(NamedTuple):
    grid: Grid | None  # in the case that it was typed in; None when the file has only settings
    words: Sequence[str] = ()  # as typed, in order, repeats included
    settings: Settings = {}  # parsed, under their names in the table of settings
    title: str = ""
    warnings: Sequence[str] = ()
    row_lines: Sequence[int] = ()  # where each row stands, for messages; JSON has none
    setting_lines: Mapping[str, int | None] = {}  # the settings that the file itself states, and where

    def required_grid(self) -> Grid:
        if self.grid is None:
            raise PuzzleError("there is no grid in this file, only settings")
        return self.grid

    def line_of(self, symbol: str) -> int | None:
        """The line of the first cell with that symbol."""
        grid = self.required_grid()
        return self.row_lines[grid.text.index(symbol) // (grid.width + 1)] if self.row_lines else None
