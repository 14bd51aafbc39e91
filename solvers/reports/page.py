"""What is shown in HTML: a run's page, its answer key, and an answer in a notebook. None needs a network."""

from __future__ import annotations

import re
from base64 import b64encode
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cache, partial
from hashlib import sha256
from importlib import resources
from itertools import islice
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from solvers import __version__
from solvers.model import limits
from solvers.model.display import counted, duration
from solvers.model.errors import PuzzleError, printable
from solvers.model.record import COLLECTION, Record, blank_record, lacks_pictures
from solvers.pipeline.batch import Finished
from solvers.pipeline.workers import Context
from solvers.reports.figures import Figure, Room, Solved, figures_of
from solvers.reports.plain import answer_lines
from solvers.reports.run_table import RunTable, TimingRow, problems_of, stored_share
from solvers.solving import solve_here
from solvers.solving.preparing import Loaded
from solvers.solving.request import Request

_SLOWEST, _MOST_BOOKS = 5, 20
_PAGE_ROOM, _NOTEBOOK_ROOM = Room(), Room(grids=12)
KEY_ROOM = Room(limits.KEY_PUZZLES, cells=4_000_000, marks=400_000, points=4_000_000, pictures=0, is_key=True)


def _in_order(finished: Iterable[Finished], context: Context) -> list[Solved]:
    files = (Solved(each.record, each.number, partial(each.load_again, context)) for each in finished)
    return sorted(files, key=lambda file: file.number)


def render_page(run_table: RunTable, finished: Iterable[Finished], context: Context) -> bytes:
    drawn = _in_order(finished, context)
    figures, left_out = figures_of(drawn, context.request, _PAGE_ROOM)
    rows = sorted(
        run_table.in_order(),
        key=lambda row: (
            not row.problem,
            not (row.problem or row.input in run_table.problems_in),
            not row.warnings,
        ),
    )
    books = (row for row in rows if row.kind == COLLECTION)
    page = template("page.html").render(
        run_table=run_table,
        rows=rows,
        verdicts=Counter(row.verdict for row in rows),
        figures=figures,
        anchors={each.record["input"]: each.anchor for each in reversed(figures)},
        places={(each.record["input"], each.place + 1): each.anchor for each in figures},
        books={row.input: run_table.puzzles[row.input] for row in islice(books, _MOST_BOOKS)},
        unseen=left_out + sum(row.has_grids for row in rows) - len(drawn),
        kinds=_time_by_kind(run_table),
        slowest=[(row.input + stored_share([row]), _steps([row])) for row in run_table.slowest(_SLOWEST)],
        out=context.store.out,
        now=datetime.now().astimezone(),
    )
    return page.encode()


def render_answer(record: Record, text: str, load: Callable[[], Loaded], request: Request) -> str:
    """For a notebook: the figures of one file, or its text if it has none."""
    if lacks_pictures(record):
        with suppress(PuzzleError):
            again = blank_record(record["engine"], record["input"])
            record = solve_here(again, load(), request._replace(keeps_pictures=True)).record
    figures, left_out = figures_of([Solved(record, 0, load)], request, _NOTEBOOK_ROOM)
    lines = answer_lines(text, record["output"])
    return template("notebook.html").render(figures=figures, unseen=left_out, lines=lines)


def render_key(
    run_table: RunTable, finished: Collection[Finished], context: Context, to_a_sheet: int
) -> tuple[bytes, list[str]]:
    """And the puzzles that it does not show whole. Those keep their numbers, so that no other's is wrong."""
    names = [row.input for row in run_table.in_order()]
    if all(each.source.scanned for each in finished):
        names.sort(key=_by_its_numbers)
    figures, _ = figures_of(_in_order(finished, context), context.request, KEY_ROOM)
    drawn = {(each.record["input"], each.place + 1): each for each in figures if each.drawing}
    rows = [row for name in names for row in run_table.puzzles[name]]
    numbered, lacking = {}, []
    for number, row in enumerate(rows, 1):
        if figure := drawn.get((row.input, row.puzzle)):
            numbered[number] = figure
        if not figure or figure.marks_left_out:
            lacking.append(f"puzzle {number} ({row.input})")
    return key_of(numbered, to_a_sheet).encode(), lacking


def _by_its_numbers(name: str) -> list[str]:
    """
    >>> sorted(["week10.pdf", "week9.pdf"], key=_by_its_numbers)
    ['week9.pdf', 'week10.pdf']
    """
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", name)]


def card_of(figure: Figure) -> str:
    """One puzzle, as the page has it."""
    macros: Any = template("figure.html").module
    return str(macros.card(figure))


def key_of(figures: Mapping[int, Figure], to_a_sheet: int) -> str:
    """Puzzles are numbered unless their titles tell them apart."""
    titles = [figure.verdict["title"] for figure in figures.values()]
    are_numbered = not all(titles) or len(set(titles)) < len(titles)
    return template("key.html").render(figures=figures, to_a_sheet=to_a_sheet, are_numbered=are_numbered)


def _time_by_kind(run_table: RunTable) -> list[tuple[str, list[float]]]:
    bars = [
        (f"{kind} ({len(rows):,}){stored_share(rows)}", _steps(rows))
        for kind, rows in run_table.by_kind().items()
    ]
    return sorted(bars, key=lambda bar: -sum(bar[1]))


def _steps(rows: Sequence[TimingRow]) -> list[float]:
    seconds = ((row.read_seconds, row.parse_seconds, row.solve_seconds) for row in rows)
    return [sum(step) for step in zip(*seconds, strict=True)]


def template(name: str) -> Template:
    return _environment().get_template(name)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("solvers.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_as_text,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(duration=duration, counted=counted, problems_of=problems_of, digest=_digest)
    folder = resources.files("solvers.reports") / "templates"

    @cache
    def joined(*names: str) -> str:
        return "".join((folder / name).read_text("utf-8") for name in names)

    environment.globals.update(joined=joined, version=__version__)
    return environment


def _as_text(value: object) -> object:
    """Every value passes through here, so none can slip by. Markup, a subclass of str, is our own."""
    return printable(value) if type(value) is str else value


def _digest(source: str) -> str:
    """How a Content-Security-Policy names the one style or script that it allows."""
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()
