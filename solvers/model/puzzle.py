"""A puzzle as its file states it, before any rule is applied."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from solvers.model.errors import PuzzleError
from solvers.model.grid import Grid
from solvers.model.record import ExplainedLine
from solvers.model.settings import KnownSettings, Setting, Settings
from solvers.model.timing import Deadline

if TYPE_CHECKING:
    from solvers.model.page import Doubt, SourcePieces
else:  # a text file needs no pages, which take 2% of day 4 to load
    Doubt = SourcePieces = object


class Puzzle(NamedTuple):
    grid: Grid | None  # in the case that it was typed in; None when the file has only settings
    words: Sequence[str] = ()  # as typed, in order, repeats included
    settings: Settings = Settings()
    title: str = ""
    warnings: Sequence[str] = ()
    row_lines: Sequence[int] = ()  # where each row stands, for messages; JSON has none
    setting_lines: Mapping[str, int | None] = {}  # the settings that the file itself states, and where
    notation: str = ""  # "code" or "exercism", if it is written as a programming exercise
    output: bool | list[str] | None = None  # what the exercise's `Output:` line states
    how_read: str = ""  # which lines were taken for what, for a warning to quote
    source: SourcePieces | None = None  # if it comes from a spreadsheet, a document, a PDF or a picture
    doubts: Sequence[Doubt] = ()
    board_size: tuple[int, int] | None = None  # if each row is plainly a whole board, of this size
    is_one_run: bool = False  # the grid is one row, typed with nothing between its tiles
    has_sure_words: bool = False  # they stand under a heading, or most are in the grid
    is_table: bool = False  # its only words stand where the names of rows and columns would
    is_bare: bool = True  # no title, note or name of a row stands around the grid
    text: str | None = None  # in place of a grid, for a kind that reads the file itself
    page: int | None = None  # of a PDF, from 1
    copies: Sequence[str] = ()  # where the file has its grid again, and not as an answer key: "on page 7"

    def required_grid(self) -> Grid:
        if self.grid is None:
            raise PuzzleError("there is no grid in this file, only settings")
        return self.grid

    def line_of(self, symbol: str) -> int | None:
        """The line of the first cell with that symbol."""
        grid = self.required_grid()
        return self.row_lines[grid.text.index(symbol) // (grid.width + 1)] if self.row_lines else None

    def states(self, setting: Setting[object]) -> bool:
        """Does the file itself give this setting, with no flag to beat it?"""
        return setting.name in self.setting_lines

    def line_of_setting(self, setting: Setting[object]) -> int | None:
        return self.setting_lines.get(setting.name)


class Unreadable(NamedTuple):
    """A damaged puzzle in a file of several."""

    title: str
    error: str
    page: int | None = None


class Contents(NamedTuple):
    """All that one file holds."""

    puzzles: Sequence[Puzzle | Unreadable]
    warnings: Sequence[str] = ()  # about the file as a whole
    ignored: Sequence[int] = ()  # the lines that were passed over as notes


class Guide(NamedTuple):
    """What the reader, which knows no puzzle's rules, is told about a file."""

    settings: Callable[[], KnownSettings]  # a function, as most files have none and need not load them
    is_kind_given: bool = False  # so the file is meant as a puzzle
    holds_only_words: bool = False
    expects_board: bool = False  # so a lone line of 9, 16, 25 or 36 letters is a grid, not a title
    takes_any_symbols: bool = False  # the kind is given, and its grids may be of digits or punctuation
    words: Sequence[str] = ()  # those that come from outside the file
    deadline: Deadline = Deadline()
    explanation: list[ExplainedLine] | None = None  # for the reader to fill in, even if it refuses the file
    language: str = ""  # of a picture's text, if the caller has said
