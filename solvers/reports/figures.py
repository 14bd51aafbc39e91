"""Which puzzles are drawn, and how many of their words. Each gets a fair share of the room."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from math import prod
from typing import NamedTuple

from more_itertools import partition

from solvers.model.display import Mark, MarkedGrid
from solvers.model.errors import PuzzleError, explain
from solvers.model.grid import Grid
from solvers.model.puzzle import Puzzle
from solvers.model.record import COLLECTION, Record, Verdict, verdicts_in
from solvers.model.settings import Settings
from solvers.model.timing import Deadline
from solvers.reports.drawing import Backdrop, Drawing, draw
from solvers.solving.preparing import Loaded, prepare, read_contents
from solvers.solving.request import Request

_GRID_CELLS, _GRID_MARKS = 40_000, 1_500


class Room(NamedTuple):
    """The most that one document draws."""

    grids: int = 500
    cells: int = 150_000
    marks: int = 12_000
    points: int = 200_000  # each is one cell of one stroke
    pictures: int = 40  # of about 100 KB each
    is_key: bool = False  # it shows the answers alone, in the order of their lists


class Solved(NamedTuple):
    record: Record
    number: int  # of the input
    load: Callable[[], Loaded]  # the record of a text holds no grid, so that is read again


def puzzle_name(record: Record, place: int) -> str:
    return (record["input"] or "") + f", puzzle {place + 1}" * (record["kind"] == COLLECTION)


class Figure:
    """One puzzle: a file, or one of a collection."""

    def __init__(self, solved: Solved, verdict: Verdict, place: int) -> None:
        record = solved.record
        self.record, self.verdict, self.place = record, verdict, place
        self.anchor = f"grid-{solved.number + 1}-{place + 1}"
        self.name = puzzle_name(record, place)
        self.cells = prod(verdict["size"] or ())
        # A document or a picture gives its columns from the left, whatever its script.
        self.is_typed = "transcription" not in verdict
        self.doubts = [] if self.is_typed else verdict["transcription"]["doubts"]
        self.picture = verdict.get("picture")
        self.puzzle: Puzzle | None = None
        self.marked: MarkedGrid | None = None
        self.drawing: Drawing | None = None
        self.marks_left_out = 0
        self.why_not = ""


def figures_of(files: Sequence[Solved], request: Request, room: Room) -> tuple[list[Figure], int]:
    """In the order of the files; and how many more puzzles they hold."""
    figures, left_out = marked_figures(files, request, room)
    draw_all(figures, room)
    return figures, left_out


def marked_figures(files: Sequence[Solved], request: Request, room: Room) -> tuple[list[Figure], int]:
    """Likewise, but not yet drawn."""
    in_files = [_answered(each) for each in files]
    counts = shares(room.grids, map(len, in_files))
    kept = [_most_wanted(each, count) for each, count in zip(in_files, counts, strict=True)]
    figures = [figure for each in kept for figure in each]
    _share_cells(figures, room.cells)
    for file, own in zip(files, kept, strict=True):
        _mark(file, own, request)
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


def _answered(solved: Solved) -> list[Figure]:
    verdicts = enumerate(verdicts_in(solved.record))
    return [
        Figure(solved, each, place) for place, each in verdicts if each["size"] and each["answer"] is not None
    ]


def _is_healthy(figure: Figure) -> bool:
    return figure.verdict["status"] == "solved" and "problems" not in figure.verdict


def _most_wanted(figures: Sequence[Figure], count: int) -> list[Figure]:
    return sorted(sorted(figures, key=_is_healthy)[:count], key=lambda figure: figure.place)


def _share_cells(figures: Sequence[Figure], room: int) -> None:
    """Those with problems first; and then the smallest, so that most fit."""
    for figure in sorted(figures, key=lambda figure: (_is_healthy(figure), figure.cells)):
        if figure.cells > _GRID_CELLS:
            figure.why_not = f"it has more than {_GRID_CELLS:,} cells"
        elif figure.cells > room:
            figure.why_not = "the page is full"
        else:
            room -= figure.cells


def _mark(solved: Solved, figures: Sequence[Figure], request: Request) -> None:
    @cache
    def read_again() -> tuple[Loaded, Sequence[object]]:
        file = solved.load()
        return file, read_contents(file, request, Deadline()).puzzles

    for figure in figures:
        if figure.why_not:
            continue
        try:
            if not figure.is_typed:
                figure.puzzle = _transcribed(figure.verdict)
            else:
                file, puzzles = read_again()
                stated = puzzles[figure.place]
                assert isinstance(stated, Puzzle)  # or it would have no answer
                figure.puzzle = prepare(stated, file, request)[1]
            kind = request.kinds.named(figure.verdict["kind"] or "")
            figure.marked = kind.draw(figure.puzzle, figure.verdict["answer"])
        except Exception as error:  # a crash in one drawing must not cost the whole page
            is_known = isinstance(error, PuzzleError)
            figure.why_not = str(error) if is_known else f"drawing it failed with {explain(error)}"


def _transcribed(verdict: Verdict) -> Puzzle:
    read = verdict["transcription"]
    grid = Grid.from_transcribed(read["grid"]) if read["grid"] else None
    return Puzzle(grid, read["words"], Settings(verdict["settings"]), verdict["title"] or "")


def draw_all(figures: Sequence[Figure], room: Room) -> None:
    marked = [(figure, figure.marked) for figure in figures if figure.marked]
    wanted = [
        [mark for mark in grid.marks if not (room.is_key and mark.standing == "unwanted")]
        for _, grid in marked
    ]
    counts = shares(room.marks, (min(len(marks), _GRID_MARKS) for marks in wanted))
    chosen = [
        marks[:count] if room.is_key else _chosen(marks, count)
        for marks, count in zip(wanted, counts, strict=True)
    ]
    points = shares(room.points, (sum(map(_points, marks)) for marks in chosen))
    pictures = 0
    for (figure, grid), marks, best, most in zip(marked, wanted, chosen, points, strict=True):
        fitting = list(_fitting(best, most))
        is_mirrored = figure.is_typed and grid.grid.runs_right_to_left()
        picture = figure.picture if pictures < room.pictures else None
        pictures += picture is not None
        doubts = () if room.is_key else figure.doubts
        backdrop = Backdrop.of(picture) if picture else None
        figure.drawing = draw(grid._replace(marks=fitting), is_mirrored, doubts, backdrop)
        figure.marks_left_out = len(marks) - len(fitting)


def _chosen(marks: Sequence[Mark], count: int) -> list[Mark]:
    """Those that are amiss come first. Neither they nor the others can take all the room."""
    amiss, right = map(list, partition(lambda mark: bool(mark.strokes) and mark.standing == "right", marks))
    for_amiss, for_right = shares(count, [len(amiss), len(right)])
    return amiss[:for_amiss] + right[:for_right]


def _points(mark: Mark) -> int:
    return sum(map(len, mark.strokes))


def _fitting(marks: Sequence[Mark], points: int) -> Iterator[Mark]:
    for mark in marks:
        if _points(mark) <= points:
            points -= _points(mark)
            yield mark
