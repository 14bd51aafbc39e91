"""Advent of Code 2024, day 4: XMAS along straight lines, and MAS in the shape of an X."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from solvers import kernels
from solvers.errors import PuzzleError, quoted
from solvers.grid import DIRECTIONS, Grid
from solvers.letters import distinct, fold, graphemes
from solvers.puzzle import Puzzle
from solvers.solution import Answer, Mark, Picture, Solution

if TYPE_CHECKING:
    from solvers.deadline import Deadline
    from solvers.dictionary import Dictionary
    from solvers.settings import Settings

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
    cells, *words = _as_bytes(grid, line_word, cross_word)
    part1, part2 = kernels.engine.count_xmas(cells, grid.width, *words)
    return Solution(
        {"part1": part1, "part2": part2}, grid, {"line-word": line_word, "cross-word": cross_word}
    )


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


def headline(answer: Answer) -> str:
    return f"part 1: {answer['part1']}, part 2: {answer['part2']}"


def describe(solution: Solution) -> Iterator[str]:
    yield f"Part 1: {solution.answer['part1']}"
    yield f"Part 2: {solution.answer['part2']}"


def picture(puzzle: Puzzle, answer: Answer, settings: Settings) -> Picture:
    """The answer holds only counts, so the matches are found again, the plain way."""
    grid = puzzle.required_grid().folded()
    at = {(r, c): tile for r, row in enumerate(grid.rows()) for c, tile in enumerate(row)}
    line_word, cross_word = words_of(settings)
    line, cross = list(graphemes(line_word)), list(graphemes(cross_word))

    def run(word: Sequence[str], row: int, column: int, direction: str) -> list[tuple[int, int]]:
        """The cells from there on, if they spell the word either way round."""
        down, right = DIRECTIONS[direction]
        if at.get((row, column)) not in (word[0], word[-1]):
            return []
        cells = [(row + i * down, column + i * right) for i in range(len(word))]
        return cells if list(map(at.get, cells)) in (word, word[::-1]) else []

    directions = ("E", "SE", "S", "SW") if len(line) > 1 else ("E",)
    lines = [cells for r, c in at for direction in directions if (cells := run(line, r, c, direction))]
    pairs = ((run(cross, r, c, "SE"), run(cross, r, c + len(cross) - 1, "SW")) for r, c in at)
    arms = [arm for pair in pairs if all(pair) for arm in pair]
    marks = [
        Mark(line_word, f"lines: {len(lines)}", lines),
        Mark(cross_word, f"crosses: {len(arms) // 2}", arms),
    ]
    return Picture(grid, marks)
