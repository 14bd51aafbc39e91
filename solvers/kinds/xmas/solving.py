"""Both parts of day 4, counted by one kernel."""

from __future__ import annotations

from typing import TYPE_CHECKING

from solvers import kernels
from solvers.kinds.solution import Solution
from solvers.model.errors import PuzzleError, quoted
from solvers.model.grid import Grid
from solvers.model.letters import distinct, fold, graphemes
from solvers.model.puzzle import Puzzle

if TYPE_CHECKING:
    from solvers.model.deadline import Deadline
    from solvers.model.settings import Settings
    from solvers.search.dictionary import Dictionary

_NEWLINE = ord("\n")


def words_of(settings: Settings) -> tuple[str, str]:
    return fold(settings.get("line-word", "XMAS")), fold(settings.get("cross-word", "MAS"))


def solve(puzzle: Puzzle, dictionary: Dictionary, deadline: Deadline) -> Solution:
    grid = puzzle.required_grid()
    line_word, cross_word = words_of(puzzle.settings)
    if len(graphemes(cross_word)) % 2 == 0:
        raise PuzzleError(
            f"the cross-word {quoted(cross_word)} has no middle letter; give one of odd length",
            puzzle.setting_lines.get("cross-word"),
        )
    cells, line, cross = _as_bytes(grid, line_word, cross_word)
    counts = kernels.engine.count_xmas(cells, grid.width, line, cross, deadline.expired)
    part1, part2 = counts or (None, None)
    settings = {"line-word": line_word, "cross-word": cross_word}
    return Solution({"part1": part1, "part2": part2}, grid, settings, decided=counts is not None)


def _as_bytes(grid: Grid, line_word: str, cross_word: str) -> tuple[bytes, bytes, bytes]:
    """The grid and the words with one byte for each letter."""
    if grid.text.isascii() and line_word.isascii() and cross_word.isascii():
        text, wanted = grid.text, set(line_word + cross_word)
        if not grid.is_plain and any(letter.lower() in text for letter in wanted):
            if any(letter in text for letter in wanted):
                text = text.upper()
            else:  # all in small letters, which need not cost a copy of the grid
                line_word, cross_word = line_word.lower(), cross_word.lower()
        return text.encode(), line_word.encode(), cross_word.encode()
    line, cross = graphemes(line_word), graphemes(cross_word)
    letters = distinct([*line, *cross])
    if len(letters) > 255 - _NEWLINE:
        raise PuzzleError(f"the line-word and cross-word have over {255 - _NEWLINE} different letters")
    byte = {letter: number for number, letter in enumerate(letters, _NEWLINE + 1)}
    cells = grid.text.translate(
        {ord(symbol): byte.get(fold(tile), 0) for symbol, tile in grid.tiles().items()}
    )
    return (
        cells.encode("latin-1"),
        bytes(byte[letter] for letter in line),
        bytes(byte[letter] for letter in cross),
    )
