"""A word search's answer, for people."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain

from solvers.kinds.common import dictionary_in
from solvers.kinds.kind import Solution
from solvers.kinds.wordsearch import Entry, WordSearchAnswer, forbidden_in, is_found, is_undecided, only_bends
from solvers.kinds.wordsearch.solve import grid_of, strokes
from solvers.model.display import (
    MOST_CELLS_SHOWN,
    Mark,
    MarkedGrid,
    counted,
    grid_lines,
    line_place,
    place,
)
from solvers.model.puzzle import Puzzle

_LONGEST_LABEL = 24
_INSIDE = "Forbidden words within listed ones, which are no fault:"


def headline(answer: WordSearchAnswer) -> str:
    words = answer["words"]
    found = list(filter(is_found, words))
    unsettled = (
        words if "lines_cut_short" in answer else [e for e in words if e.get("traceable", False) is None]
    )
    counts = {
        "only by bending": sum(map(only_bends, found)),
        "undecided": sum(is_undecided(entry, answer) for entry in unsettled),
        "forbidden": len(forbidden_in(answer)),
    }
    notes = [f"{count:,} {what}" for what, count in counts.items() if count]
    return ", ".join([f"{len(found):,} of {counted(len(words), 'word')} found", *notes])


def describe(solution: Solution[WordSearchAnswer]) -> Iterator[str]:
    answer, grid = solution.answer, solution.grid
    yield headline(answer)
    if "dictionary" in solution.settings:
        shortest = solution.settings["min-length"]
        yield f"Words of {shortest} letters or more, from {dictionary_in(solution.settings)}"
    yield ""
    found = filter(is_found, answer["words"])
    yield from grid_lines(
        grid, only=chain.from_iterable(cells for entry in found for cells in strokes(grid, entry))
    )
    yield ""
    yield "Cells are (row, column), counted from 1."
    yield from _table(answer["words"], answer)
    inside = [entry for entry in answer.get("forbidden", ()) if "within" in entry]
    for heading, entries in ("Forbidden words:", forbidden_in(answer)), (_INSIDE, inside):
        if entries:
            yield from ["", heading, *_table(entries, answer)]
    if answer.get("covered") and (leftover := answer["leftover"]):
        yield ""
        rest = "… (the record has the rest)" * (len(leftover) > MOST_CELLS_SHOWN)
        yield f"Leftover letters: {leftover[:MOST_CELLS_SHOWN]}{rest}"


def _table(entries: Sequence[Entry], answer: WordSearchAnswer) -> Iterator[str]:
    width = min(max((len(entry["word"]) for entry in entries), default=0), _LONGEST_LABEL)
    for entry in entries:
        first, *others = _verdicts(entry, answer)
        yield f"{entry['word'].ljust(width)}  {first}{_respelling(entry)}"
        for verdict in others:
            yield f"{'':{width}}  {verdict}"


def _verdicts(entry: Entry, answer: WordSearchAnswer) -> list[str]:
    if lines := entry.get("lines"):
        return [
            line_place(line) + (f", within {entry['within']}" if "within" in entry else "") for line in lines
        ]
    if path := entry.get("path"):
        return ["NOT ON A LINE; " * only_bends(entry) + "bending: " + " ".join(map(place, path))]
    return ["UNDECIDED: time ran out" if is_undecided(entry, answer) else "NOT FOUND"]


def _respelling(entry: Entry) -> str:
    return f", as {entry['as']}" if "as" in entry else ""


def draw(puzzle: Puzzle, answer: WordSearchAnswer) -> MarkedGrid:
    grid = grid_of(puzzle)

    def mark(entry: Entry, note: str) -> Mark:
        cells = [list(map(grid.cell, cells)) for cells in strokes(grid, entry)]
        return Mark(
            entry["word"], note, cells, standing="amiss" if only_bends(entry) or not cells else "right"
        )

    marks = [mark(entry, "forbidden")._replace(standing="unwanted") for entry in forbidden_in(answer)]
    marks += [mark(entry, _note(entry, answer) + _respelling(entry)) for entry in answer["words"]]
    leftover = answer.get("covered") and answer["leftover"]
    return MarkedGrid(grid, marks, remarks=[("Leftover letters", leftover)] if leftover else [])


def _note(entry: Entry, answer: WordSearchAnswer) -> str:
    if lines := entry.get("lines"):
        return " ".join(line["direction"] for line in lines[:4]) + " …" * (len(lines) > 4)
    if is_found(entry):
        return "only by bending" if only_bends(entry) else "bending"
    return "undecided" if is_undecided(entry, answer) else "not found"
