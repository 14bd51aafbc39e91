"""Day 4's answer, for people."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from solvers.kinds.solution import Solution
from solvers.kinds.xmas.answer import Matches, XmasAnswer
from solvers.kinds.xmas.settings import CROSS_WORD, LINE_WORD, words_of
from solvers.model.display import MARKED_GRID_COLOURS, Mark, MarkedGrid, grid_lines
from solvers.model.grid import DIRECTIONS, Grid
from solvers.model.puzzle import Puzzle
from solvers.model.timing import Deadline

COLOURS = {**MARKED_GRID_COLOURS, r"^Part \d: .*": "bold", r"^Your solver differs.*": "red"}


def _parts(answer: XmasAnswer) -> Iterator[str]:
    for part, count in enumerate([answer["part1"], answer["part2"]], 1):
        yield f"part {part}: {'undecided' if count is None else count}"


def headline(answer: XmasAnswer) -> str:
    return ", ".join(_parts(answer))


def describe(solution: Solution[XmasAnswer]) -> Iterator[str]:
    yield from map(str.capitalize, _parts(solution.answer))
    if matches := solution.answer.get("matches"):
        line_word, cross_word = (str(solution.settings[setting.name]) for setting in (LINE_WORD, CROSS_WORD))
        yield from _matches(solution.grid, matches, line_word, cross_word)


def _matches(grid: Grid, matches: Matches, line_word: str, cross_word: str) -> Iterator[str]:
    from solvers.kinds.xmas.matches import cross_strokes, line_strokes

    counts = Counter(line["direction"] for line in matches["lines"])
    yield ""
    yield f"{line_word} by direction: {', '.join(f'{way} {counts[way]}' for way in DIRECTIONS)}"
    yield from grid_lines(grid, only=chain.from_iterable(line_strokes(grid, matches, line_word)))
    yield ""
    yield f"Crosses of {cross_word}:"
    yield from grid_lines(grid, only=chain.from_iterable(cross_strokes(grid, matches, cross_word)))


def draw(puzzle: Puzzle, answer: XmasAnswer) -> MarkedGrid:
    from solvers.kinds.xmas.matches import cross_strokes, find_matches, line_strokes

    grid, (line_word, cross_word) = puzzle.required_grid().folded(), words_of(puzzle.settings)
    matches = answer.get("matches") or find_matches(grid, puzzle.settings, Deadline())
    lines = [list(map(grid.cell, cells)) for cells in line_strokes(grid, matches, line_word)]
    arms = [list(map(grid.cell, cells)) for cells in cross_strokes(grid, matches, cross_word)]
    marks = [
        Mark(line_word, f"lines: {len(lines)}", lines, "band"),
        Mark(cross_word, f"crosses: {len(arms) // 2}", arms, "wire"),
    ]
    return MarkedGrid(grid, marks)
