"""A puzzle as its file states it, before any rule is applied."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from solvers.errors import PuzzleError
from solvers.grid import Grid
from solvers.settings import Settings


class Puzzle(NamedTuple):
    grid: Grid | None  # in the case that it was typed in; None when the file has only settings
    words: Sequence[str] = ()  # as typed, in order, repeats included
    settings: Settings = {}  # parsed, under their names in the table of settings
    title: str = ""
    warnings: Sequence[str] = ()
    grid_line: int | None = None  # where the first row stands, for messages
    setting_lines: Mapping[str, int | None] = {}  # the settings that the file itself states, and where

    def required_grid(self) -> Grid:
        if self.grid is None:
            raise PuzzleError("there is no grid in this file, only settings")
        return self.grid
