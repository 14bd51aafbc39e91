"""A short row for each input of a run, from which every summary is made."""

import csv
import io
import json
from collections import Counter
from collections.abc import Iterable, Sequence
from heapq import nlargest
from itertools import islice
from sys import intern
from typing import NamedTuple

from solvers.model.display import counted, duration
from solvers.model.errors import printable
from solvers.model.record import COLLECTION, Mismatch, Record, Verdict

_MOST_MISMATCHES, _MOST_WARNINGS = 10, 3  # in a row; the record has them all


def cause(verdict: Verdict) -> str:
    """Why this puzzle or file makes the run exit with 1, if it does."""
    if verdict["error"]:
        return verdict["error"].removeprefix(f"{verdict.get('input')}: ")
    if verdict["status"] == "undecided":
        return "undecided, as it reached its --time or was interrupted"
    if not verdict["mismatches"]:
        return ""
    return _first_few(map(_missed, verdict["mismatches"]), len(verdict["mismatches"]), _MOST_MISMATCHES)


def _missed(miss: Mismatch) -> str:
    """
    >>> _missed({"field": "part1", "expected": 18, "got": 2})
    'expected part1=18, got 2'
    >>> _missed({"field": "lines of CAT", "expected": 1, "got": 2})
    'lines of CAT: expected 1, got 2'
    """
    expected, got = (json.dumps(value, ensure_ascii=False) for value in (miss["expected"], miss["got"]))
    if " " in miss["field"]:
        return f"{miss['field']}: expected {expected}, got {got}"
    return f"expected {miss['field']}={expected}, got {got}"


def _first_few(messages: Iterable[str], count: int, most: int) -> str:
    return (
        "; ".join(islice(messages, most)) + f"; and {count - most:,} more" * (count > most) if count else ""
    )


class TimingRow(NamedTuple):
    """The fields are the columns of timings.csv, so new ones go last."""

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
    setup_seconds: float
    warnings: str

    @property
    def seconds(self) -> float:
        """Without set-up. If the file was up to date, this is the time that was stored with its answer."""
        return self.read_seconds + self.parse_seconds + self.solve_seconds

    @property
    def time(self) -> str:
        return duration(self.seconds) + " (stored)" * self.cached

    @property
    def has_grids(self) -> bool:
        """Is there an answer to draw? A raw kind's has no grid."""
        return bool(self.answer) and (self.rows is not None or self.kind == COLLECTION)

    @property
    def verdict(self) -> str:
        if self.status != "solved":
            return self.status
        return "missed" if self.problem else "up to date" if self.cached else "solved"


def stored_share(rows: Sequence[TimingRow]) -> str:
    """Marks a total that includes the times of earlier runs."""
    stored = sum(row.cached for row in rows)
    return "" if not stored else " (stored)" if stored == len(rows) else " (partly stored)"


class RunTable:
    """An input that is solved again replaces its row."""

    def __init__(self) -> None:
        self.rows: dict[str, TimingRow] = {}
        self.untaken_days: dict[str, int] = {}  # of the inputs that are named after one
        self._numbers: dict[str, int] = {}

    def add(self, record: Record, number: int) -> TimingRow:
        """`number` is the input's place in the run."""
        (height, width), seconds = record["size"] or (None, None), record["seconds"]
        name = record["input"] or ""
        row = self.rows[name] = TimingRow(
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
            seconds.get("setup", 0.0),
            _first_few(record["warnings"], len(record["warnings"]), _MOST_WARNINGS),
        )
        self._numbers.setdefault(name, number)
        self.untaken_days.pop(name, None)
        if "untaken_day" in record:
            self.untaken_days[name] = record["untaken_day"]
        return row

    def remove(self, name: str) -> None:
        self.rows.pop(name, None)
        self._numbers.pop(name, None)
        self.untaken_days.pop(name, None)

    def in_order(self) -> list[TimingRow]:
        """As the inputs were given, however they finished."""
        return [self.rows[name] for name in sorted(self.rows, key=self._numbers.__getitem__)]

    def setup_seconds(self) -> float:
        return sum(row.setup_seconds for row in self.rows.values() if not row.cached)

    def problems(self) -> list[TimingRow]:
        return [row for row in self.rows.values() if row.problem]

    def slowest(self, count: int) -> list[TimingRow]:
        return nlargest(count, self.rows.values(), key=lambda row: row.seconds)

    def by_kind(self) -> dict[str, list[TimingRow]]:
        kinds: dict[str, list[TimingRow]] = {}
        for row in self.rows.values():
            kinds.setdefault(row.kind or "unknown", []).append(row)
        return kinds

    def summary(self) -> str:
        verdicts = Counter(row.verdict for row in self.rows.values())
        counts = ", ".join(f"{count:,} {verdict}" for verdict, count in verdicts.most_common())
        return f"{counted(len(self.rows), 'file')}: {counts}" if counts else "No puzzle files"

    def about_untaken_days(self) -> str:
        advice = (
            "For other days, name your own solvers with --plugin FILE, or leave them out with --only 'day04*'"
        )
        if len(self.untaken_days) < 2:
            return "".join(f"{name}: {self.rows[name].problem}. {advice}" for name in self.untaken_days)
        days = _in_ranges(sorted(set(self.untaken_days.values())))
        inputs = f"{len(self.untaken_days):,} inputs of {'day' if days.isdecimal() else 'days'} {days}"
        return f"no kind of puzzle takes {inputs} (timings.csv has each cause). {advice}"

    def as_csv(self) -> bytes:
        """With no byte-order mark, which a script would take for part of the first column's name."""
        with io.TextIOWrapper(buffer := io.BytesIO(), encoding="utf-8", newline="") as text:
            table = csv.writer(text)
            table.writerow(TimingRow._fields)
            table.writerows(map(_cells, self.in_order()))
            text.flush()
            return buffer.getvalue()


def _in_ranges(numbers: Sequence[int]) -> str:
    """
    >>> _in_ranges([1, 2, 3, 5, 7, 8])
    '1–3, 5, 7–8'
    """
    firsts = [number for number in numbers if number - 1 not in numbers]
    lasts = [number for number in numbers if number + 1 not in numbers]
    return ", ".join(f"{a}–{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True))


def _cells(row: TimingRow) -> Sequence[object]:
    name, kind, status, cached, rows, columns, read, parse, solve, answer, problem, setup, warnings = row
    return (
        *(_inert(name), _inert(kind), status, cached, rows, columns),
        *(f"{read:.6f}", f"{parse:.6f}", f"{solve:.6f}"),
        *(_inert(answer), problem and _inert(problem), f"{setup:.6f}", warnings and _inert(warnings)),
    )


def _inert(text: str) -> str:
    """Text that no spreadsheet will run as a formula, even one that splits cells at semicolons."""
    text = printable(text)
    if ";" in text:
        return ";".join(map(_inert, text.split(";")))
    return "'" + text if text.lstrip(' "').startswith(("=", "+", "-", "@")) else text
