"""Which puzzles the page draws, and how many of their words. Each gets a fair share of the room."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from math import prod
from typing import NamedTuple

from solvers.model.display import Mark, MarkedGrid
from solvers.model.errors import explain
from solvers.model.puzzle import Puzzle, Unreadable
from solvers.model.record import COLLECTION, Verdict, verdicts_in
from solvers.model.timing import Deadline
from solvers.pipeline import jobs
from solvers.pipeline.batch import Finished
from solvers.pipeline.jobs import Context, Job
from solvers.reports.backdrop import backdrop_of
from solvers.reports.drawing import Drawing, draw, runs_right_to_left
from solvers.solving.preparing import prepare, read_contents

# A point is one cell of one stroke.
_GRID_CELLS, _GRID_MARKS = 40_000, 1_500
_PAGE_GRIDS, _PAGE_CELLS, _PAGE_MARKS, _PAGE_POINTS = 500, 150_000, 12_000, 200_000
_PAGE_PICTURES = 40  # of about 100 KB each


class _NotDrawnError(Exception):
    """Says why, to the reader of the page."""


class Figure:
    """One puzzle: a file, or one of a collection."""

    def __init__(self, finished: Finished, verdict: Verdict, place: int) -> None:
        record = finished.record
        self.record, self.verdict, self.place = record, verdict, place
        self.anchor = f"grid-{finished.number + 1}-{place + 1}"
        self.name = (record["input"] or "") + f", puzzle {place + 1}" * (record["kind"] == COLLECTION)
        self.cells = prod(verdict["size"] or ())
        self.drawing: Drawing | None = None
        self.marks_left_out = 0
        self.why_not = ""


class _Marked(NamedTuple):
    figure: Figure
    grid: MarkedGrid
    puzzle: Puzzle


def figures_of(finished: Sequence[Finished], context: Context) -> tuple[list[Figure], int]:
    """In the order of the files; and how many more puzzles they hold."""
    in_files = [_answered(each) for each in finished]
    kept = [each[:room] for each, room in zip(in_files, shares(_PAGE_GRIDS, map(len, in_files)), strict=True)]
    figures = [figure for each in kept for figure in each]
    _share_cells(figures)
    marked = [each for file, own in zip(finished, kept, strict=True) for each in _marked(file, own, context)]
    counts = shares(_PAGE_MARKS, (min(len(each.grid.marks), _GRID_MARKS) for each in marked))
    chosen = [_chosen(each.grid.marks, count) for each, count in zip(marked, counts, strict=True)]
    points = shares(_PAGE_POINTS, (sum(map(_points, marks)) for marks in chosen))
    pictures = 0
    for (figure, grid, puzzle), marks, room in zip(marked, chosen, points, strict=True):
        fitting = list(_fitting(marks, room))
        # A document or a picture gives its columns from the left, whatever its script.
        is_mirrored = not puzzle.source and runs_right_to_left(grid.grid)
        backdrop = backdrop_of(puzzle) if pictures < _PAGE_PICTURES else None
        pictures += backdrop is not None
        figure.drawing = draw(grid._replace(marks=fitting), is_mirrored, puzzle.doubts, backdrop)
        figure.marks_left_out = len(grid.marks) - len(fitting)
    return figures, sum(map(len, in_files)) - len(figures)


def shares(room: int, wants: Iterable[int]) -> list[int]:
    """Equal shares, but that what one does not want goes to the others.

    >>> shares(10, [2, 9, 9])
    [2, 4, 4]
    """
    given = list(wants)
    for done, place in enumerate(sorted(range(len(given)), key=given.__getitem__)):
        given[place] = min(given[place], room // (len(given) - done))
        room -= given[place]
    return given


def _answered(finished: Finished) -> list[Figure]:
    verdicts = enumerate(verdicts_in(finished.record))
    return [Figure(finished, verdict, place) for place, verdict in verdicts if verdict["answer"] is not None]


def _share_cells(figures: Sequence[Figure]) -> None:
    """The smallest first, so that most fit."""
    room = _PAGE_CELLS
    for figure in sorted(figures, key=lambda figure: figure.cells):
        room -= figure.cells
        if figure.cells > _GRID_CELLS:
            figure.why_not = f"it has more than {_GRID_CELLS:,} cells"
        elif room < 0:
            figure.why_not = "the page is full"


def _marked(finished: Finished, figures: Sequence[Figure], context: Context) -> Iterator[_Marked]:
    """Records hold no grids, so the file is read again."""
    figures = [figure for figure in figures if not figure.why_not]
    if not figures:
        return
    try:
        job, stated = _read_again(finished, context)
    except Exception as error:
        for figure in figures:
            figure.why_not = _why_not(error)
        return
    for figure in figures:
        try:
            puzzle = stated[figure.place]
            assert isinstance(puzzle, Puzzle)  # or it would have no answer
            kind, puzzle = prepare(puzzle, job.file, context.request)
            yield _Marked(figure, kind.draw(puzzle, figure.verdict["answer"]), puzzle)
        except Exception as error:  # a crash in one drawing must not cost the whole page
            figure.why_not = _why_not(error)


def _read_again(finished: Finished, context: Context) -> tuple[Job, Sequence[Puzzle | Unreadable]]:
    job = finished.job or jobs.read(finished.source, context)
    if not isinstance(job, Job):
        raise _NotDrawnError("the file can no longer be read")
    if job.record["key"] != finished.record["key"]:
        raise _NotDrawnError("the file has changed since it was solved")
    return job, read_contents(job.file, context.request, Deadline()).puzzles


def _why_not(error: Exception) -> str:
    return str(error) if isinstance(error, _NotDrawnError) else f"drawing it failed with {explain(error)}"


def _chosen(marks: Sequence[Mark], count: int) -> list[Mark]:
    """Those that were not found come first. Neither they nor the others can take all the room."""
    absent, found = ([mark for mark in marks if bool(mark.strokes) is is_found] for is_found in (False, True))
    for_absent, for_found = shares(count, [len(absent), len(found)])
    return absent[:for_absent] + found[:for_found]


def _points(mark: Mark) -> int:
    return sum(map(len, mark.strokes))


def _fitting(marks: Sequence[Mark], points: int) -> Iterator[Mark]:
    for mark in marks:
        if _points(mark) <= points:
            points -= _points(mark)
            yield mark
