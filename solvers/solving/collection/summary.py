"""A collection's record and text, from the verdicts of its puzzles."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from solvers.kinds.solution import Solution
from solvers.model.display import counted
from solvers.model.errors import printable
from solvers.model.record import COLLECTION, Record, Status, Verdict
from solvers.solving.collection.parts import Parts

_WORST_FIRST: Sequence[Status] = ("failed", "invalid", "undecided", "solved")
_MOST_NUMBERS, _MOST_WARNINGS = 5, 100


def conclude(record: Record, solution: Solution[Parts]) -> str:
    parts = solution.answer["parts"]
    verdicts = [part.verdict for part in parts]
    statuses = Counter(verdict["status"] for verdict in verdicts)
    record["kind"], record["answer"] = COLLECTION, {"puzzles": verdicts}
    record["status"] = next(filter(statuses.__contains__, _WORST_FIRST))
    counts = ", ".join(f"{statuses[status]:,} {status}" for status in _WORST_FIRST[::-1] if statuses[status])
    record["headline"] = headline = f"{counted(len(parts), 'puzzle')}: {counts}"
    record["warnings"] += [*solution.warnings, *_warnings(verdicts)]
    record["mismatches"] += [
        {"field": f"{miss['field']} of puzzle {number}", "expected": miss["expected"], "got": miss["got"]}
        for number, verdict in enumerate(verdicts, 1)
        for miss in verdict["mismatches"]
    ]
    if bad := [n for n, verdict in enumerate(verdicts, 1) if verdict["status"] in ("failed", "invalid")]:
        others = f" (see also {_numbered(bad[1:])})" if bad[1:] else ""
        record["error"] = f"puzzle {bad[0]}: {verdicts[bad[0] - 1]['error']}{others}"
    listing = [_heading(n, verdict) for n, verdict in enumerate(verdicts, 1)]
    overview = [
        f"{heading}: {printable(verdict['headline'] or verdict['status'])}\n"
        for heading, verdict in zip(listing, verdicts, strict=True)
    ]
    answers = [f"\n== {heading} ==\n{part.text}" for heading, part in zip(listing, parts, strict=True)]
    return "".join([headline, "\n", *overview, *answers])


def _heading(number: int, verdict: Verdict) -> str:
    return printable(f"Puzzle {number}" + (f" ({verdict['title']})" if verdict["title"] else ""))


def _warnings(verdicts: Sequence[Verdict]) -> Iterator[str]:
    """Each once, with the puzzles that it is about."""
    numbers: dict[str, list[int]] = defaultdict(list)
    for number, verdict in enumerate(verdicts, 1):
        for warning in verdict["warnings"]:
            numbers[warning].append(number)
    for warning in list(numbers)[:_MOST_WARNINGS]:
        yield f"{_numbered(numbers[warning])}: {warning}"
    if len(numbers) > _MOST_WARNINGS:
        yield f"the record has {counted(len(numbers) - _MOST_WARNINGS, 'more warning')}, each with its puzzle"


def _numbered(numbers: Sequence[int]) -> str:
    """
    >>> _numbered([2]), _numbered(range(1, 8))
    ('puzzle 2', 'puzzles 1, 2, 3, 4, 5 and 2 more')
    """
    more = f" and {len(numbers) - _MOST_NUMBERS:,} more" * (len(numbers) > _MOST_NUMBERS)
    return f"puzzle{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:_MOST_NUMBERS]))}{more}"
