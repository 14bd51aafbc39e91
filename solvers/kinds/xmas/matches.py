"""Where each XMAS and each cross is, for the record, the text and the page."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from solvers.kinds.xmas import Matches, XmasAnswer, words_of
from solvers.kinds.xmas.solve import Day4
from solvers.model.display import Mark, MarkedGrid, counted, grid_lines
from solvers.model.errors import OutOfTimeError
from solvers.model.grid import DIRECTIONS, Grid
from solvers.model.letters import graphemes
from solvers.model.puzzle import Puzzle
from solvers.model.settings import Settings
from solvers.model.timing import Deadline
from solvers.search.lines import SECONDS_A_LINE, GridLine, cells_along, check_line_count, placed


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
        "lines": [placed(grid, GridLine(number(place), way, length)) for place, way in sorted(day4.lines())],
        "crosses": [grid.cell(number(place)) for place in day4.crosses()],
    }


def _line_strokes(grid: Grid, matches: Matches, word: str) -> Iterator[Sequence[int]]:
    """The cells of each line."""
    length = len(graphemes(word))
    for line in matches["lines"]:
        yield cells_along(grid, GridLine(grid.number(line["start"]), line["direction"], length))


def _cross_strokes(grid: Grid, matches: Matches, word: str) -> Iterator[Sequence[int]]:
    """The cells of both arms of each cross."""
    length = len(graphemes(word))
    reach = length // 2
    for row, column in matches["crosses"]:
        yield cells_along(grid, GridLine(grid.number([row - reach, column - reach]), "SE", length))
        yield cells_along(grid, GridLine(grid.number([row - reach, column + reach]), "SW", length))


def describe(grid: Grid, matches: Matches, line_word: str, cross_word: str) -> Iterator[str]:
    counts = Counter(line["direction"] for line in matches["lines"])
    yield ""
    yield f"{line_word} by direction: {', '.join(f'{way} {counts[way]}' for way in DIRECTIONS)}"
    yield from grid_lines(grid, only=chain.from_iterable(_line_strokes(grid, matches, line_word)))
    yield ""
    yield f"Crosses of {cross_word}:"
    yield from grid_lines(grid, only=chain.from_iterable(_cross_strokes(grid, matches, cross_word)))


def draw(puzzle: Puzzle, answer: XmasAnswer) -> MarkedGrid:
    grid, (line_word, cross_word) = puzzle.required_grid().folded(), words_of(puzzle.settings)
    matches = answer.get("matches") or find_matches(grid, puzzle.settings, Deadline())
    lines = [list(map(grid.cell, cells)) for cells in _line_strokes(grid, matches, line_word)]
    arms = [list(map(grid.cell, cells)) for cells in _cross_strokes(grid, matches, cross_word)]
    marks = [
        Mark(line_word, f"part 1: {counted(len(lines), 'line')}", lines, "band"),
        Mark(cross_word, f"part 2: {len(arms) // 2:,} cross{'es' * (len(arms) != 2)}", arms, "wire"),
    ]
    return MarkedGrid(grid, marks)
