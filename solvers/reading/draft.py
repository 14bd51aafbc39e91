"""A puzzle while it is being read: every form of file hands its parts in here."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from solvers.model import limits
from solvers.model.errors import PuzzleError, at_line, quoted
from solvers.model.grid import Grid
from solvers.model.puzzle import Puzzle
from solvers.model.settings import KnownSettings, Settings, setting_named
from solvers.reading.words import check_count, check_length, entries


def second_puzzle(line: int | None) -> PuzzleError:
    return PuzzleError("a second puzzle starts here; put each puzzle in a file of its own", line)


class Draft:
    def __init__(self, known: KnownSettings) -> None:
        self.known = known
        self.grid: Grid | None = None
        self.row_lines: Sequence[int] = ()
        self.words: list[str] = []
        self.title = ""
        self.settings: dict[str, Any] = {}
        self.notation = ""
        self.output: bool | list[str] | None = None
        self.setting_lines: dict[str, int | None] = {}
        self.warnings: list[str] = []

    @property
    def grid_line(self) -> int | None:
        return self.row_lines[0] if self.row_lines else None

    @property
    def needs_no_grid(self) -> bool:
        return any(self.known[name].replaces_grid for name in self.settings)

    def add_setting(self, typed: str, value: object, line: int | None = None) -> None:
        setting = setting_named(typed, self.known, line)
        name, parsed = setting.name, setting.read(value, line)
        if isinstance(parsed, dict):
            self.expect(parsed, line)
        elif self.settings.setdefault(name, parsed) != parsed:
            raise PuzzleError(f"{name} is set twice, to different values; remove one", line)
        self.setting_lines.setdefault(name, line)

    def expect(self, fields: dict[str, Any], line: int | None) -> None:
        expected = self.settings.setdefault("expect", {})
        for field, value in fields.items():
            if expected.setdefault(field, value) != value:
                raise PuzzleError(f"{quoted(field)} is expected twice, with different values", line)

    def add_words(self, words: Sequence[str], line: int | None = None) -> None:
        check_count(len(self.words) + len(words), line)
        check_length(words, line)
        self.words += words

    def add_word_lines(self, lines: Sequence[str], numbers: Sequence[int]) -> None:
        listed = list(filter(None, lines))
        check_count(len(self.words) + len(listed), None)
        if all(map(str.isalpha, listed)) and max(map(len, listed), default=0) <= limits.WORD_LETTERS:
            self.words += listed  # the usual list, one word a line, needs no splitting
            return
        for line, number in zip(lines, numbers, strict=True):
            self.add_words(entries(line), number)

    def warn(self, cause: str, line: int | None = None) -> None:
        self.warnings.append(at_line(line, cause))

    def finish(self) -> Puzzle:
        if self.grid is None and (self.words or not self.settings):
            is_empty = not (self.words or self.title or self.warnings)
            raise PuzzleError("the file is empty" if is_empty else "there is no grid in the file")
        settings = Settings(self.settings)
        return Puzzle(
            self.grid,
            self.words,
            settings,
            self.title,
            self.warnings,
            self.row_lines,
            self.setting_lines,
            self.notation,
            self.output,
        )
