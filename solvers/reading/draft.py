"""A puzzle while it is being read: every form of file hands its parts in here."""

from __future__ import annotations

from collections.abc import Sequence

from solvers.model import limits
from solvers.model.errors import PuzzleError, at_line, quoted
from solvers.model.parsers import EXPECT
from solvers.model.puzzle import Guide, Puzzle
from solvers.model.settings import Settings, setting_named
from solvers.reading.lattice import Lattice
from solvers.reading.words import check_count, check_length


def check_puzzle_count(count: int) -> None:
    if count > limits.PUZZLES:
        raise PuzzleError(f"the file has over {limits.PUZZLES:,} puzzles, which is the limit")


class Draft:
    def __init__(self, guide: Guide) -> None:
        self.guide = guide
        self.words: list[str] = []
        self.title = ""
        self.settings: dict[str, object] = {}
        self.expected: dict[str, object] = {}
        self.setting_lines: dict[str, int | None] = {}
        self.notation = ""
        self.output: bool | list[str] | None = None
        self.warnings: list[str] = []
        self.how_read = ""

    @property
    def needs_no_grid(self) -> bool:
        return any(self.guide.settings()[name].replaces_grid for name in self.settings)

    def add_setting(self, typed: str, value: object, line: int | None = None) -> None:
        setting = setting_named(typed, self.guide.settings(), line)
        if setting is EXPECT:
            for field, number in EXPECT.read(value, line).items():
                if self.expected.setdefault(field, number) != number:
                    raise PuzzleError(f"{quoted(field)} is expected twice, with different values", line)
        elif self.settings.setdefault(setting.name, parsed := setting.read(value, line)) != parsed:
            raise PuzzleError(f"{setting.name} is set twice, to different values; remove one", line)
        self.setting_lines.setdefault(setting.name, line)

    def inherit(self, shared: Draft) -> None:
        """Takes the settings that stand above all the puzzles of a file, unless it has its own."""
        for name in shared.settings.keys() - self.settings.keys():
            self.settings[name], self.setting_lines[name] = shared.settings[name], shared.setting_lines[name]

    def add_words(self, words: Sequence[str], line: int | None = None) -> None:
        check_count(len(self.words) + len(words), line)
        check_length(words, line)
        self.words += words

    def warn(self, cause: str, line: int | None = None) -> None:
        self.warnings.append(at_line(line, cause))

    def finish(self, lattice: Lattice | None, is_numbered: bool) -> Puzzle:
        settings = Settings(self.settings | ({EXPECT.name: self.expected} if self.expected else {}))
        puzzle = Puzzle(None, self.words, settings, self.title, self.warnings, (), self.setting_lines)
        if lattice is None:
            return puzzle
        lines = lattice.lines if is_numbered else ()
        return puzzle._replace(
            grid=lattice.checked_grid(is_numbered),
            warnings=lattice.warnings + self.warnings,
            row_lines=(
                range(lines.start + 1, lines.stop + 1, lines.step)
                if isinstance(lines, range)
                else [index + 1 for index in lines]
            ),
            notation=self.notation or lattice.notation,
            output=self.output,
            how_read=self.how_read,
            board_size=lattice.board_size,
            is_one_run=lattice.size[0] == 1 and not lattice.is_spaced,
        )
