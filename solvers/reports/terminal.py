"""A run on a terminal: colour, a progress bar and tables. Users' text is never read as markup."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence

from rich import box
from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Column, Table
from rich.text import Text

from solvers.kinds import BUILT_IN, built_in
from solvers.model.display import duration
from solvers.model.errors import printable
from solvers.model.record import Record, verdicts_in
from solvers.model.timing import Deadline
from solvers.pipeline.batch import Finished
from solvers.reports.plain import PlainReport
from solvers.reports.run_table import RunTable, TimingRow, stored_share

_MOST_LISTED = 40  # answers; drawing thousands would take longer than solving them
_MOST_PROBLEMS, _SLOWEST = 10, 5
_SECONDS_BETWEEN_FRAMES = 0.1
_LEVEL_STYLES = {"": "", "warning": "yellow", "error": "bold red"}
_COMMON_COLOURS = {r"^(Solved as|The full answer) .*": "dim", r"^== .* ==$": "bold cyan"}


class TerminalReport(PlainReport):
    """`count_files` gives None for a run with no end."""

    def __init__(self, is_batch: bool, count_files: Callable[[], int | None]) -> None:
        super().__init__(prints_json=False, is_batch=is_batch)
        no_color = bool(os.environ.get("NO_COLOR"))  # before version 14, rich takes an empty one for set
        self._out = Console(soft_wrap=True, no_color=no_color)
        self._err = Console(stderr=True, no_color=no_color)
        self._total, self._done = count_files() if is_batch else None, 0
        self._live: Live | None = None
        self._next_frame = Deadline(_SECONDS_BETWEEN_FRAMES)

    def file(self, finished: Finished, row: TimingRow) -> None:
        self._done += 1
        super().file(finished, row)

    def explain(self, lines: Sequence[str]) -> None:
        self.close()
        self._out.print(Text("\n".join([*lines, ""])))

    def brief(self, row: TimingRow) -> None:
        if row.answer and (self._total or 0) <= _MOST_LISTED:
            self.close()
            self._out.print(
                Text.assemble(
                    (printable(row.input), "bold"), "  ", (row.kind, "cyan"), "  ", printable(row.answer)
                )
            )

    def answer(self, record: Record, lines: Sequence[str]) -> None:
        self.close()
        text = Text("\n".join(lines))
        text.stylize("bold", 0, len(lines[0]))
        kinds = dict.fromkeys(verdict["kind"] for verdict in verdicts_in(record))
        for colours in [*(built_in(kind).colours for kind in kinds if kind in BUILT_IN), _COMMON_COLOURS]:
            for pattern, style in colours.items():
                text.highlight_regex(f"(?m){pattern}", style)
        self._out.print(text)

    def progress(self, searches: Sequence[tuple[str, str]]) -> None:
        if not self._next_frame.expired():
            return
        self._next_frame = Deadline(_SECONDS_BETWEEN_FRAMES)
        parts: list[RenderableType] = [
            Text(printable(f"{name}: {state}"), "cyan") for name, state in searches
        ]
        if self._total:
            bar = Table.grid(padding=(0, 1))
            bar.add_row(
                ProgressBar(self._total, self._done, width=40), f"{self._done:,} of {self._total:,} files"
            )
            parts.append(bar)
        if not parts:
            self.close()
            return
        # With no thread to refresh it, workers can be forked safely.
        self._live = self._live or Live(
            console=self._err, auto_refresh=False, transient=True, redirect_stdout=False
        )
        self._live.start()
        self._live.update(Group(*parts), refresh=True)

    def remark(self, level: str, message: str) -> None:
        label = (f"{level}: " if level else "", _LEVEL_STYLES[level])
        self._err.print(Text.assemble(label, printable(message)), soft_wrap=True)

    def finish(self, run_table: RunTable, seconds: float, out: str) -> None:
        self.close()
        if self._is_batch and run_table.rows:
            for table in _by_kind(run_table), _slowest(run_table), _problems(run_table):
                if table.row_count:
                    self._err.print("", table)
            self._err.print()
        super().finish(run_table, seconds, out)

    def close(self) -> None:
        if self._live:
            self._live.stop()
        self._live = None  # one that is started again erases what was printed meanwhile


def _table(*headers: str, numbers: int = 0) -> Table:
    """Its last `numbers` columns hold figures."""
    columns = [Column(header, overflow="fold") for header in headers]
    for column in columns[len(columns) - numbers :]:
        column.justify, column.no_wrap = "right", True
    return Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)


def _by_kind(run_table: RunTable) -> Table:
    table = _table("Kind", "Files", "Up to date", "Problems", "Time", numbers=4)
    for kind, rows in run_table.by_kind().items():
        counts = len(rows), sum(row.cached for row in rows), sum(bool(row.problem) for row in rows)
        table.add_row(
            Text(printable(kind)),
            *(f"{count:,}" for count in counts),
            duration(sum(row.seconds for row in rows)) + stored_share(rows),
        )
    if setup := run_table.setup_seconds():
        table.add_row(Text("set-up", "dim"), "", "", "", duration(setup))
    return table


def _slowest(run_table: RunTable) -> Table:
    table = _table("Slowest", "Kind", "Time", numbers=1)
    for row in run_table.slowest(_SLOWEST):
        table.add_row(Text(printable(row.input)), Text(printable(row.kind)), row.time)
    return table


def _problems(run_table: RunTable) -> Table:
    table, problems = _table("Problem", "Status", "Why"), run_table.problems()
    if len(run_table.untaken_days) > 1:  # which one line has said
        problems = [row for row in problems if row.input not in run_table.untaken_days]
    for row in problems[:_MOST_PROBLEMS]:
        table.add_row(Text(printable(row.input)), Text(row.verdict, "red"), Text(printable(row.problem)))
    if len(problems) > _MOST_PROBLEMS:
        table.add_row(f"and {len(problems) - _MOST_PROBLEMS:,} more", "", "see timings.csv")
    return table
