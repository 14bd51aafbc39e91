"""The one table of puzzle kinds."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple, Protocol, cast

from solvers.model.errors import PuzzleError, did_you_mean, quoted
from solvers.model.grid import Grid
from solvers.model.letters import SQUARE_COUNTS, fold, graphemes, is_letters, is_tile
from solvers.model.puzzle import Puzzle

if TYPE_CHECKING:
    from solvers.kinds.solution import Answer, Picture, Search, Solution
    from solvers.model.deadline import Deadline
    from solvers.model.settings import Settings
    from solvers.search.dictionary import Dictionary


class Solver(Protocol):
    """What a kind's module provides."""

    def solve(self, puzzle: Puzzle, dictionary: Dictionary, deadline: Deadline) -> Solution | Search: ...

    def headline(self, answer: Answer) -> str: ...

    def describe(self, solution: Solution) -> Iterator[str]: ...

    def picture(self, puzzle: Puzzle, answer: Answer, settings: Settings) -> Picture: ...


class Kind(NamedTuple):
    name: str  # also its module's, which is imported only when a puzzle needs it
    settings: Collection[str]
    takes_words: bool
    resembles: Callable[[Grid, Settings], bool]  # a grid that comes with no words
    guess: str = ""  # the warning, if resembling it is weak evidence
    heeds_names: bool = True  # its name in a file's or a folder's is a hint

    @property
    def solver(self) -> Solver:
        return _solver(self.name)


@cache
def _solver(name: str) -> Solver:
    return cast(Solver, import_module(f"solvers.kinds.{name}"))


def _is_xmas(grid: Grid, settings: Settings) -> bool:
    if grid.is_plain:
        return True
    own_words = settings.get("line-word", "") + settings.get("cross-word", "")
    return set(map(fold, grid.tiles().values())) <= {*"XMAS.", *graphemes(fold(own_words))}


def _is_dice(grid: Grid, settings: Settings) -> bool:
    return grid.height in SQUARE_COUNTS and grid.width == 6 and all(map(is_tile, grid.tiles().values()))


def _is_board(grid: Grid, settings: Settings) -> bool:
    is_small = max(grid.size) <= 6 or (grid.height == 1 and grid.width in SQUARE_COUNTS)
    return (is_small or has_two_letter_tile(grid)) and all(map(is_tile, grid.tiles().values()))


def _is_all_letters(grid: Grid, settings: Settings) -> bool:
    return all(is_letters(tile) and len(graphemes(tile)) == 1 for tile in grid.tiles().values())


def has_two_letter_tile(grid: Grid) -> bool:
    return any(is_letters(tile) and len(graphemes(tile)) == 2 for tile in grid.stand_ins.values())


COMMON_SETTINGS = ("kind", "time", "expect")
_BOARD_SETTINGS = ("rules", "min-length", "qu")

# In the order in which they are tried.
KINDS = {
    kind.name: kind
    for kind in (
        Kind("xmas", ("line-word", "cross-word"), False, _is_xmas, heeds_names=False),
        Kind("dice", (*_BOARD_SETTINGS, "dice", "seed", "runs"), False, _is_dice),
        Kind("boggle", _BOARD_SETTINGS, True, _is_board),
        Kind(
            "wordsearch",
            ("moves", "diagonals", "wrap", "match-case", "min-length"),
            True,
            _is_all_letters,
            guess="no words or kind were given, so this is a guess: a word search for every dictionary word",
        ),
    )
}


def kind_named(name: str, line: int | None = None) -> Kind:
    if name not in KINDS:
        raise PuzzleError(f"unknown kind {quoted(name)}; {did_you_mean(name, KINDS)}", line)
    return KINDS[name]
