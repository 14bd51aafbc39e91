"""A word search's answer, for people."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from solvers.kinds.solution import Answer, Mark, Picture, Solution
from solvers.model.grid import Grid
from solvers.model.letters import graphemes, unbroken
from solvers.model.phrasing import counted, grid_lines, place
from solvers.model.puzzle import Puzzle
from solvers.model.settings import Settings
from solvers.search.lines import Line, cells_along

_LONGEST_LABEL = 24


def is_found(entry: Answer) -> bool:
    return bool(entry.get("lines") or entry.get("traceable"))


def _is_undecided(entry: Answer, answer: Answer) -> bool:
    return not is_found(entry) and (entry.get("traceable", False) is None or "lines_cut_short" in answer)


def headline(answer: Answer) -> str:
    words = answer["words"]
    bending = sum(is_found(entry) and not entry["lines"] for entry in words if "lines" in entry)
    undecided = sum(_is_undecided(entry, answer) for entry in words)
    notes = [
        f"{count:,} {what}"
        for count, what in ((bending, "only by bending"), (undecided, "undecided"))
        if count
    ]
    return ", ".join([f"{sum(map(is_found, words)):,} of {counted(len(words), 'word')} found", *notes])


def _strokes(grid: Grid, entry: Answer) -> Iterator[Sequence[int]]:
    """The cells of each of a word's lines, or else of its path."""
    most = len(graphemes(unbroken(entry["word"])))
    for line in entry.get("lines", ()):
        cells = cells_along(grid, Line(grid.number(line["start"]), line["direction"], most))
        yield cells[: cells.index(grid.number(line["end"])) + 1]  # a tile may hold two of the letters
    if entry.get("path") and not entry.get("lines"):
        yield list(map(grid.number, entry["path"]))


def _verdicts(entry: Answer, answer: Answer) -> list[str]:
    if entry.get("lines"):
        return [
            f"{place(line['start'])} to {place(line['end'])}, {line['direction']}" for line in entry["lines"]
        ]
    if entry.get("path"):
        return ["bending: " + " ".join(map(place, entry["path"]))]
    return ["UNDECIDED: time ran out" if _is_undecided(entry, answer) else "NOT FOUND"]


def describe(solution: Solution) -> Iterator[str]:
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


def picture(puzzle: Puzzle, answer: Answer, settings: Settings) -> Picture:
    grid = puzzle.required_grid() if settings["match-case"] else puzzle.required_grid().folded()

    marks = [
        Mark(
            entry["word"],
            _note(entry, answer),
            [list(map(grid.cell, cells)) for cells in _strokes(grid, entry)],
        )
        for entry in answer["words"]
    ]
    return Picture(grid, marks)


def _note(entry: Answer, answer: Answer) -> str:
    if lines := entry.get("lines"):
        return " ".join(line["direction"] for line in lines[:4]) + " …" * (len(lines) > 4)
    return "bending" if is_found(entry) else "undecided" if _is_undecided(entry, answer) else "not found"
