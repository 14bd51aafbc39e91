"""Day 4's answer, for people."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from solvers.kinds.solution import Solution
from solvers.kinds.xmas.solving import XmasAnswer, words_of
from solvers.model.grid import DIRECTIONS
from solvers.model.letters import graphemes
from solvers.model.marks import Mark, MarkedGrid
from solvers.model.puzzle import Puzzle

COLOURS = {r"^Part \d: .*": "bold"}


def _parts(answer: XmasAnswer) -> Iterator[str]:
    for part, count in enumerate([answer["part1"], answer["part2"]], 1):
        yield f"part {part}: {'undecided' if count is None else count}"


def headline(answer: XmasAnswer) -> str:
    return ", ".join(_parts(answer))


def describe(solution: Solution[XmasAnswer]) -> Iterator[str]:
    return map(str.capitalize, _parts(solution.answer))


def draw(puzzle: Puzzle, answer: XmasAnswer) -> MarkedGrid:
    """The answer holds only counts, so the matches are found again, the plain way."""
    grid = puzzle.required_grid().folded()
    at = {(r, c): tile for r, row in enumerate(grid.rows()) for c, tile in enumerate(row)}
    line_word, cross_word = words_of(puzzle.settings)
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
        Mark(line_word, f"lines: {len(lines)}", lines, "band"),
        Mark(cross_word, f"crosses: {len(arms) // 2}", arms, "wire"),
    ]
    return MarkedGrid(grid, marks)
