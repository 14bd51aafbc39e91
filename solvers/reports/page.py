"""A run as one HTML file, which needs no network and stays small however large the run."""

from __future__ import annotations

from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from importlib.resources import files
from math import prod
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from solvers.model.deadline import Deadline
from solvers.model.errors import explain, printable
from solvers.model.marks import Mark, MarkedGrid
from solvers.model.phrasing import counted
from solvers.model.puzzle import Puzzle
from solvers.model.record import Record
from solvers.model.version import VERSION
from solvers.pipeline import jobs
from solvers.pipeline.batch import Finished
from solvers.pipeline.jobs import Context, Job
from solvers.reports.drawing import Drawing, draw
from solvers.reports.ledger import Ledger, Row, duration
from solvers.solving.preparing import prepare, read_contents

_GRID_CELLS, _GRID_MARKS = 40_000, 1_500
_PAGE_CELLS, _PAGE_MARKS, _PAGE_POINTS = 100_000, 8_000, 200_000
_SLOWEST = 5


class _NotDrawnError(Exception):
    """Says why, to the reader of the page."""


class _Figure(NamedTuple):
    record: Record
    drawing: Drawing | None
    marks_left_out: int = 0
    why_not: str = ""


@dataclass
class _Budget:
    """What the page still has room for. A point is one cell of one stroke."""

    cells: int
    marks: int
    points: int

    def check(self, cells: int) -> None:
        if cells > _GRID_CELLS:
            raise _NotDrawnError(f"it has more than {_GRID_CELLS:,} cells")
        if cells > self.cells or not self.marks or not self.points:
            raise _NotDrawnError("the page is full")

    def spend(self, marked: MarkedGrid) -> MarkedGrid:
        """The grid with the marks that fit, those that were found first."""
        self.cells -= prod(marked.grid.size)
        kept: list[Mark] = []
        for mark in sorted(marked.marks, key=lambda mark: not mark.strokes)[: min(_GRID_MARKS, self.marks)]:
            if (points := sum(map(len, mark.strokes))) <= self.points:
                self.points -= points
                kept.append(mark)
        self.marks -= len(kept)
        return marked._replace(marks=kept)


def render_page(ledger: Ledger, finished: Iterable[Finished], context: Context) -> bytes:
    budget = _Budget(_PAGE_CELLS, _PAGE_MARKS, _PAGE_POINTS)
    smallest_first = sorted(finished, key=lambda each: prod(each.record["size"] or ()))  # so that most fit
    figures = {each.record["input"]: _figure(each, context, budget) for each in smallest_first}
    rows = sorted(ledger.rows.values(), key=lambda row: not row.problem)
    page = _template().render(
        ledger=ledger,
        rows=rows,
        verdicts=Counter(row.verdict for row in rows),
        figures=figures,
        anchors={name: f"grid-{number}" for number, name in enumerate(figures, 1)},
        unseen=sum(bool(row.answer) and row.input not in figures for row in rows),
        kinds=_time_by_kind(ledger),
        slowest=[(row.input, _steps([row])) for row in ledger.slowest(_SLOWEST)],
        out=context.store.out,
    )
    return page.encode()


def _figure(finished: Finished, context: Context, budget: _Budget) -> _Figure:
    try:
        budget.check(prod(finished.record["size"] or ()))
        whole = _marked_grid(finished, context)
        marked = budget.spend(whole)
        return _Figure(finished.record, draw(marked), len(whole.marks) - len(marked.marks))
    except _NotDrawnError as error:
        return _Figure(finished.record, None, why_not=str(error))
    except Exception as error:  # a crash in one drawing must not cost the whole page
        return _Figure(finished.record, None, why_not=f"drawing it failed with {explain(error)}")


def _marked_grid(finished: Finished, context: Context) -> MarkedGrid:
    """Records hold no grids, so the file is read again."""
    record, job = finished.record, finished.job or jobs.read(finished.source, context)
    if not isinstance(job, Job):
        raise _NotDrawnError("the file can no longer be read")
    if job.record["key"] != record["key"]:
        raise _NotDrawnError("the file has changed since it was solved")
    [stated] = read_contents(job.file, context.request, Deadline()).puzzles
    assert isinstance(stated, Puzzle)
    kind, puzzle = prepare(stated, job.file, context.request)
    return kind.draw(puzzle, record["answer"])


def _time_by_kind(ledger: Ledger) -> list[tuple[str, list[float]]]:
    fresh = {kind: [row for row in rows if not row.cached] for kind, rows in ledger.by_kind().items()}
    bars = [(f"{kind} ({len(rows):,})", _steps(rows)) for kind, rows in fresh.items() if rows]
    return sorted(bars, key=lambda bar: -sum(bar[1]))


def _steps(rows: Sequence[Row]) -> list[float]:
    seconds = ((row.read_seconds, row.parse_seconds, row.solve_seconds) for row in rows)
    return [sum(step) for step in zip(*seconds, strict=True)]


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader("solvers.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_as_text,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(duration=duration, counted=counted, digest=_digest)
    folder = files("solvers.reports") / "templates"
    style, script = ((folder / name).read_text("utf-8") for name in ("page.css", "page.js"))
    environment.globals.update(style=style, script=script, version=VERSION)
    return environment.get_template("page.html")


def _as_text(value: object) -> object:
    """Every value passes through here, so none can slip by. Markup, a subclass of str, is our own."""
    return printable(value) if type(value) is str else value


def _digest(source: str) -> str:
    """How a Content-Security-Policy names the one style or script that it allows."""
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()
