"""A run as one HTML file, which needs no network and stays small however large the run."""

from __future__ import annotations

from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cache
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from solvers import __version__
from solvers.model.display import counted, duration
from solvers.model.errors import printable
from solvers.pipeline.batch import Finished
from solvers.pipeline.jobs import Context
from solvers.reports.figures import figures_of
from solvers.reports.run_table import Row, RunTable, cause, stored_share

_SLOWEST = 5


def render_page(run_table: RunTable, finished: Iterable[Finished], context: Context) -> bytes:
    drawn = sorted(finished, key=lambda each: each.number)
    figures, left_out = figures_of(drawn, context)
    rows = sorted(run_table.in_order(), key=lambda row: (not row.problem, not row.warnings))
    page = _template().render(
        run_table=run_table,
        rows=rows,
        verdicts=Counter(row.verdict for row in rows),
        figures=figures,
        anchors={each.record["input"]: each.anchor for each in reversed(figures)},
        unseen=left_out + sum(bool(row.answer) for row in rows) - len(drawn),
        kinds=_time_by_kind(run_table),
        slowest=[(row.input + stored_share([row]), _steps([row])) for row in run_table.slowest(_SLOWEST)],
        out=context.store.out,
        now=datetime.now().astimezone(),
    )
    return page.encode()


def _time_by_kind(run_table: RunTable) -> list[tuple[str, list[float]]]:
    bars = [
        (f"{kind} ({len(rows):,}){stored_share(rows)}", _steps(rows))
        for kind, rows in run_table.by_kind().items()
    ]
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
    environment.filters.update(duration=duration, counted=counted, cause=cause, digest=_digest)
    folder = files("solvers.reports") / "templates"
    style, script = ((folder / name).read_text("utf-8") for name in ("page.css", "page.js"))
    environment.globals.update(style=style, script=script, version=__version__)
    return environment.get_template("page.html")


def _as_text(value: object) -> object:
    """Every value passes through here, so none can slip by. Markup, a subclass of str, is our own."""
    return printable(value) if type(value) is str else value


def _digest(source: str) -> str:
    """How a Content-Security-Policy names the one style or script that it allows."""
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()
