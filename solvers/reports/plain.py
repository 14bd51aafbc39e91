"""A run as plain text, for pipes and logs: answers on standard output, all else on standard error."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from itertools import groupby

from solvers.model.display import counted, duration, said_once, sorts_in
from solvers.model.errors import printable
from solvers.model.record import ExplainedLine, Record, as_json
from solvers.pipeline.batch import Finished
from solvers.reports.run_table import RunTable, TimingRow, faults_of

_MOST_LINES, _SUMMARY_LINES, _MOST_COLUMNS, _MOST_PARTS = 200, 90, 300, 22
_MOST_FAULTS = 40  # of one file


class PlainReport:
    def __init__(self, prints_json: bool, is_batch: bool) -> None:
        self._prints_json, self._is_batch = prints_json, is_batch
        self._unsent: list[str] = []
        self._warnings: list[tuple[str, Sequence[str]]] = []

    def file(self, finished: Finished, row: TimingRow) -> None:
        record = finished.record
        if record.get("explanation") and not self._prints_json:
            self.explain(
                [printable(f"{row.input}:")] * self._is_batch + list(explanation_lines(record["explanation"]))
            )
        if self._prints_json:
            self._unsent.append(finished.json or as_json(record))
        if "untaken_day" in record:  # one line tells of them all
            return
        if self._is_batch and not self._prints_json:
            self.brief(row)
        elif record["answer"] is not None and not self._prints_json:
            self.answer(record, answer_lines(finished.text, record["output"]))
        if record["warnings"]:
            self._warnings.append((row.input, record["warnings"]))
        if not self._is_batch:
            self.say_warnings()
        faults = faults_of(record) if row.problem else []
        for fault in faults[:_MOST_FAULTS]:
            self.remark("error", f"{row.input}: {fault}")
        if more := faults[_MOST_FAULTS:]:
            self.remark("error", f"{row.input}: its record has {counted(len(more), 'more problem')}")

    def say_warnings(self) -> None:
        """Those of a batch wait, so that one which many files have is said once."""
        held, self._warnings = self._warnings, []
        for warning, names in said_once(held):
            files = f"{len(names):,} files, such as " * (len(names) > 1)
            self.remark("warning", f"{files}{names[0]}: {warning}")

    def explain(self, lines: Sequence[str]) -> None:
        self._unsent += [*lines, ""]

    def brief(self, row: TimingRow) -> None:
        if row.answer:
            self._unsent.append(printable(f"{row.input}: {row.kind}, {row.answer}"))

    def answer(self, record: Record, lines: Sequence[str]) -> None:
        self._unsent += lines

    def progress(self, searches: Sequence[tuple[str, str]]) -> None:
        self.flush()

    def remark(self, level: str, message: str) -> None:
        self.flush()
        print(printable(f"{level}: {message}" if level else message), file=sys.stderr)

    def finish(self, run_table: RunTable, seconds: float, out: str) -> None:
        self.flush()
        if self._is_batch:
            summary = (
                f"{run_table.summary()}, in {duration(seconds)}{sorts_in(run_table.problems_in.values())}"
            )
            self.remark("", f"{summary}. Answers and timings are in {out}")

    def flush(self) -> None:
        """One write for many files."""
        lines, self._unsent = self._unsent, []
        if lines:
            print("\n".join([*lines, ""]), end="", flush=True)

    def close(self) -> None:
        """Gives the terminal back, if it was taken."""


def explanation_lines(explanation: Sequence[ExplainedLine]) -> Iterator[str]:
    """
    >>> print(*explanation_lines([{"line": 7, "role": "words", "text": "1. ELF (3)", "words": ["ELF"]}]))
    7  words  1. ELF (3)  → ELF
    """
    digits = max(len(str(each["line"] or "")) for each in explanation)
    longest = max(len(each["role"]) for each in explanation)
    for each in explanation:
        text, words = each["text"].expandtabs(4), ", ".join(each["words"])
        taken = f"  → {words}" if words and words != text.strip() else ""
        yield printable(f"{each['line'] or '':>{digits}}  {each['role']:{longest}}  {text}{taken}".rstrip())


def answer_lines(text: str, output: str | None) -> list[str]:
    """A file's answer, or the start of each part of a large one that has been stored."""
    lines = text.splitlines()
    if not output or (len(lines) <= _MOST_LINES and max(map(len, lines)) <= _MOST_COLUMNS):
        return lines
    parts = [list(part) for is_text, part in groupby(lines, bool) if is_text]
    if len(parts) > _MOST_PARTS:  # as in a book, whose first part lists its puzzles
        del parts[1:]
    summary = [line for part in parts for line in _shortened(part, max(_SUMMARY_LINES // len(parts), 4))]
    return [*summary, printable(f"The full answer is in {output}")]


def _shortened(part: list[str], most: int) -> Iterator[str]:
    if all(len(line) > _MOST_COLUMNS for line in part):  # a grid too wide to show
        most = 1 if len(part) == 1 else 0
    yield from (line if len(line) <= _MOST_COLUMNS else line[:78] + "…" for line in part[:most])
    if len(part) > most:
        yield f"  … {len(part) - most:,} lines left out"
    yield ""
