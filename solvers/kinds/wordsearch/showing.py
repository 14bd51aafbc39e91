"""A word search's answer, for people."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from solvers.kinds.solution import Solution
from solvers.kinds.wordsearch.answer import Entry, WordSearchAnswer, is_found, is_undecided
from solvers.kinds.wordsearch.solving import grid_of
from solvers.model.grid import Grid
from solvers.model.letters import graphemes, unbroken
from solvers.model.marks import Mark, MarkedGrid
from solvers.model.phrasing import MARKED_GRID_COLOURS, counted, grid_lines, place
from solvers.model.puzzle import Puzzle
from solvers.search.lines import Line, cells_along

COLOURS = {
    **MARKED_GRID_COLOURS,
    r"NOT FOUND$": "red",
    r"UNDECIDED: .*|bending:": "yellow",
    r"^Cells are .*": "dim",
}
_LONGEST_LABEL = 24


def headline(answer: WordSearchAnswer) -> str:
    words = answer["words"]
    bending = sum(is_found(entry) and not entry["lines"] for entry in words if "lines" in entry)
    undecided = sum(is_undecided(entry, answer) for entry in words)
    notes = [
        f"{count:,} {what}"
        for count, what in ((bending, "only by bending"), (undecided, "undecided"))
        if count
    ]
    return ", ".join([f"{sum(map(is_found, words)):,} of {counted(len(words), 'word')} found", *notes])


def _strokes(grid: Grid, entry: Entry) -> Iterator[Sequence[int]]:
    """The cells of each of a word's lines, or else of its path."""
    most = len(graphemes(unbroken(entry["word"])))
    for line in entry.get("lines", ()):
        cells = cells_along(grid, Line(grid.number(line["start"]), line["direction"], most))
        yield cells[: cells.index(grid.number(line["end"])) + 1]  # a tile may hold two of the letters
    if (path := entry.get("path")) and not entry.get("lines"):
        yield list(map(grid.number, path))


def _verdicts(entry: Entry, answer: WordSearchAnswer) -> list[str]:
    if entry.get("lines"):
        return [
            f"{place(line['start'])} to {place(line['end'])}, {line['direction']}" for line in entry["lines"]
        ]
    if path := entry.get("path"):
        return ["bending: " + " ".join(map(place, path))]
    return ["UNDECIDED: time ran out" if is_undecided(entry, answer) else "NOT FOUND"]


def describe(solution: Solution[WordSearchAnswer]) -> Iterator[str]:
    answer, grid = solution.answer, solution.grid
    yield headline(answer)
    if "dictionary" in solution.settings:
        yield "Words of {min-length} letters or more, from {dictionary}".format_map(solution.settings)
    yield ""
    marked = {cell for entry in answer["words"] for cells in _strokes(grid, entry) for cell in cells}
    yield from grid_lines(grid, only=marked)
    yield ""
    yield "Cells are (row, column), counted from 1."
    width = min(max((len(entry["word"]) for entry in answer["words"]), default=0), _LONGEST_LABEL)
    for entry in answer["words"]:
        for number, verdict in enumerate(_verdicts(entry, answer)):
            yield f"{'' if number else entry['word']:{width}}  {verdict}"
    if answer.get("covered") and answer["leftover"]:
        yield ""
        yield f"Leftover letters: {answer['leftover']}"


def draw(puzzle: Puzzle, answer: WordSearchAnswer) -> MarkedGrid:
    grid = grid_of(puzzle)
    marks = [
        Mark(
            entry["word"],
            _note(entry, answer),
            [list(map(grid.cell, cells)) for cells in _strokes(grid, entry)],
        )
        for entry in answer["words"]
    ]
    return MarkedGrid(grid, marks)


def _note(entry: Entry, answer: WordSearchAnswer) -> str:
    if lines := entry.get("lines"):
        return " ".join(line["direction"] for line in lines[:4]) + " …" * (len(lines) > 4)
    return "bending" if is_found(entry) else "undecided" if is_undecided(entry, answer) else "not found"
