"""Where each XMAS and each cross is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from solvers.kinds.xmas.answer import Matches
from solvers.kinds.xmas.counting import Day4
from solvers.kinds.xmas.settings import words_of
from solvers.model.errors import OutOfTimeError
from solvers.model.grid import Grid
from solvers.model.letters import graphemes
from solvers.model.settings import Settings
from solvers.model.timing import Deadline
from solvers.search.lines import SECONDS_A_LINE, Line, cells_along, check_line_count, placed


def check_room(count: int, deadline: Deadline) -> None:
    """Raises PuzzleError if that many matches are too many, or cannot be written out in time."""
    check_line_count(count)
    if count * SECONDS_A_LINE > deadline.left():
        raise OutOfTimeError


def find_matches(grid: Grid, settings: Settings, deadline: Deadline) -> Matches:
    """In reading order."""
    day4, length = Day4(grid, settings, deadline), len(graphemes(words_of(settings)[0]))

    def number(place: int) -> int:
        return place - place // (grid.width + 1)

    return {
        "lines": [placed(grid, Line(number(place), way, length)) for place, way in sorted(day4.lines())],
        "crosses": [grid.cell(number(place)) for place in day4.crosses()],
    }


def line_strokes(grid: Grid, matches: Matches, word: str) -> Iterator[Sequence[int]]:
    """The cells of each line."""
    length = len(graphemes(word))
    for line in matches["lines"]:
        yield cells_along(grid, Line(grid.number(line["start"]), line["direction"], length))


def cross_strokes(grid: Grid, matches: Matches, word: str) -> Iterator[Sequence[int]]:
    """The cells of both arms of each cross."""
    length = len(graphemes(word))
    reach = length // 2
    for row, column in matches["crosses"]:
        yield cells_along(grid, Line(grid.number([row - reach, column - reach]), "SE", length))
        yield cells_along(grid, Line(grid.number([row - reach, column + reach]), "SW", length))
