"""A short row for each input of a run and for each of its puzzles, from which every summary is made."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Sequence
from heapq import nlargest
from sys import intern
from typing import NamedTuple

from solvers.model.display import counted, duration, first_few
from solvers.model.errors import printable
from solvers.model.record import COLLECTION, Problem, Record, Verdict, verdicts_in

_MOST_PROBLEMS, _MOST_WARNINGS, _MOST_OF_A_PUZZLE = 10, 3, 50  # in a row; the record has them all


def faults_of(verdict: Verdict) -> list[str]:
    """Why this puzzle or file makes the run exit with 1, if it does."""
    faults = []
    if verdict["error"]:
        faults.append(verdict["error"].removeprefix(f"{verdict.get('input')}: "))
    elif verdict["status"] == "undecided":
        faults.append("undecided, as it reached its --time or was interrupted")
    if verdict["mismatches"]:
        faults += [problem["text"] for problem in verdict.get("problems", ())] or ["it failed a check"]
    return faults


def problems_of(verdict: Verdict) -> list[str]:
    """Its faults, and what else is wrong, such as a missing word."""
    others = () if verdict["mismatches"] else verdict.get("problems", ())
    return faults_of(verdict) + [problem["text"] for problem in others]


def _in_one_cell(texts: Sequence[str], most: int) -> str:
    return first_few(texts, most, "; ") if texts else ""


class PuzzleRow(NamedTuple):
    """The fields are the columns of puzzles.csv."""

    input: str
    puzzle: int
    page: int | None
    title: str
    kind: str
    status: str
    rows: int | None
    columns: int | None
    answer: str
    problems: str
    warnings: str

    @classmethod
    def of(cls, name: str, number: int, verdict: Verdict) -> "PuzzleRow":
        height, width = verdict["size"] or (None, None)
        return cls(
            name,
            number,
            verdict.get("page"),
            verdict["title"] or "",
            intern(verdict["kind"] or ""),
            intern(verdict["status"]),
            height,
            width,
            verdict["headline"] or "",
            _in_one_cell(problems_of(verdict), _MOST_OF_A_PUZZLE),
            _in_one_cell(verdict["warnings"], _MOST_OF_A_PUZZLE),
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
        self.puzzles: dict[str, list[PuzzleRow]] = {}
        self.problems_in: dict[str, Sequence[Problem]] = {}  # of the inputs that have any
        self.untaken_days: dict[str, int] = {}  # of the inputs that are named after one
        self._numbers: dict[str, int] = {}

    def add(self, record: Record, number: int) -> TimingRow:
        """`number` is the input's place in the run."""
        (height, width), seconds = record["size"] or (None, None), record["seconds"]
        name = record["input"] or ""
        number = self._numbers.get(name, number)
        if name in self.rows:
            self.remove(name)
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
            _in_one_cell(faults_of(record), _MOST_PROBLEMS),
            seconds.get("setup", 0.0),
            _in_one_cell(record["warnings"], _MOST_WARNINGS),
        )
        self._numbers[name] = number
        self.puzzles[name] = [PuzzleRow.of(name, *each) for each in enumerate(verdicts_in(record), 1)]
        if "problems" in record:
            self.problems_in[name] = record["problems"]
        if "untaken_day" in record:
            self.untaken_days[name] = record["untaken_day"]
        return row

    def remove(self, name: str) -> None:
        for table in self.rows, self.puzzles, self.problems_in, self.untaken_days, self._numbers:
            table.pop(name, None)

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
        return _csv(TimingRow._fields, map(_cells, self.in_order()), "utf-8")

    def puzzles_as_csv(self) -> bytes:
        """With a byte-order mark, without which Excel garbles titles."""
        rows = (row for file in self.in_order() for row in self.puzzles[file.input])
        cells = ([_inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
        return _csv(PuzzleRow._fields, cells, "utf-8-sig")


def _csv(header: Sequence[str], rows: Iterable[Sequence[object]], encoding: str) -> bytes:
    table = csv.writer(text := io.StringIO())
    table.writerow(header)
    table.writerows(rows)
    return text.getvalue().encode(encoding)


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
