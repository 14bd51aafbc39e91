"""A short row for each input of a run, from which every summary is made."""

from __future__ import annotations

import csv
import io
import json
from collections import Counter
from heapq import nlargest
from sys import intern
from typing import NamedTuple

from solvers.model.errors import printable
from solvers.model.phrasing import counted
from solvers.model.record import Record


def cause(record: Record) -> str:
    """Why this input makes the run exit with 1, if it does."""
    if record["error"]:
        return record["error"].removeprefix(f"{record['input']}: ")
    if record["status"] == "undecided":
        return "undecided, as it reached its --time or was interrupted"
    return "; ".join(
        f"expected {miss['field']}={json.dumps(miss['expected'])}, got {json.dumps(miss['got'])}"
        for miss in record["mismatches"]
    )


def duration(seconds: float) -> str:
    """
    >>> duration(0.000042), duration(0.0123), duration(75)
    ('42 µs', '12.3 ms', '75.00 s')
    """
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1e3:.1f} ms" if seconds >= 999e-6 else f"{seconds * 1e6:.3g} µs"


class Row(NamedTuple):
    input: str
    kind: str
    status: str
    cached: bool
    rows: int | None
    columns: int | None
    read_seconds: float
    parse_seconds: float
    solve_seconds: float
    answer: str
    problem: str

    @property
    def seconds(self) -> float:
        """The time that this run spent on it."""
        return 0 if self.cached else self.read_seconds + self.parse_seconds + self.solve_seconds

    @property
    def verdict(self) -> str:
        if self.status != "solved":
            return self.status
        return "missed" if self.problem else "up to date" if self.cached else "solved"


class Ledger:
    """An input that is solved again replaces its row."""

    def __init__(self) -> None:
        self.rows: dict[str, Row] = {}

    def add(self, record: Record) -> Row:
        (height, width), seconds = record["size"] or (None, None), record["seconds"]
        name = record["input"] or ""
        row = self.rows[name] = Row(
            name,
            intern(record["kind"] or ""),
            intern(record["status"]),
            record["cached"],
            height,
            width,
            seconds["read"],
            seconds["parse"],
            seconds["solve"],
            record["headline"] or "",
            cause(record),
        )
        return row

    def problems(self) -> list[Row]:
        return [row for row in self.rows.values() if row.problem]

    def slowest(self, count: int) -> list[Row]:
        return nlargest(
            count, (row for row in self.rows.values() if not row.cached), key=lambda row: row.seconds
        )

    def by_kind(self) -> dict[str, list[Row]]:
        kinds: dict[str, list[Row]] = {}
        for row in self.rows.values():
            kinds.setdefault(row.kind or "unknown", []).append(row)
        return kinds

    def summary(self) -> str:
        verdicts = Counter(row.verdict for row in self.rows.values())
        counts = ", ".join(f"{count:,} {verdict}" for verdict, count in verdicts.most_common())
        return f"{counted(len(self.rows), 'file')}: {counts}" if counts else "No puzzle files"

    def as_csv(self) -> bytes:
        with io.TextIOWrapper(buffer := io.BytesIO(), encoding="utf-8", newline="") as text:
            table = csv.writer(text)
            table.writerow(Row._fields)
            table.writerows(map(_cell, row) for row in self.rows.values())
            text.flush()
            return buffer.getvalue()


def _cell(value: object) -> object:
    return _inert(value) if isinstance(value, str) else f"{value:.6f}" if isinstance(value, float) else value


def _inert(text: str) -> str:
    """Text that no spreadsheet will run as a formula, even one that splits cells at semicolons."""
    text = printable(text)
    if ";" in text:
        return ";".join(map(_inert, text.split(";")))
    return "'" + text if text.lstrip(' "').startswith(("=", "+", "-", "@")) else text
