"""Both parts of day 4, counted by one kernel."""

from __future__ import annotations

from typing import TypedDict

from solvers import kernels
from solvers.kinds.solution import Question, Solution
from solvers.kinds.xmas.settings import CROSS_WORD, LINE_WORD
from solvers.model.errors import PuzzleError, quoted
from solvers.model.grid import Grid
from solvers.model.letters import distinct, fold, graphemes
from solvers.model.settings import Settings

_NEWLINE = ord("\n")


class XmasAnswer(TypedDict):
    part1: int | None  # None if time ran out
    part2: int | None


def words_of(settings: Settings) -> tuple[str, str]:
    return fold(settings[LINE_WORD]), fold(settings[CROSS_WORD])


def solve(question: Question) -> Solution[XmasAnswer]:
    grid = question.puzzle.required_grid()
    line_word, cross_word = words_of(question.settings)
    if len(graphemes(cross_word)) % 2 == 0:
        raise PuzzleError(
            f"the cross-word {quoted(cross_word)} has no middle letter; give one of odd length",
            question.puzzle.line_of_setting(CROSS_WORD),
        )
    cells, line, cross = _as_bytes(grid, line_word, cross_word)
    counts = kernels.engine.count_xmas(cells, grid.width, line, cross, question.deadline.expired)
    part1, part2 = counts or (None, None)
    settings = {LINE_WORD.name: line_word, CROSS_WORD.name: cross_word}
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
