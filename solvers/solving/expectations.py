"""Checks an answer against the `expect:` or `Output:` line of its file."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from solvers.kinds.solution import Answer


def mismatches(expected: Mapping[str, Any], answer: Answer) -> list[dict[str, Any]]:
    """
    >>> mismatches({"part1": 18, "part2": 8}, {"part1": 18, "part2": 9})
    [{'field': 'part2', 'expected': 8, 'got': 9}]
    """
    return [
        {"field": field, "expected": value, "got": got}
        for field, value in expected.items()
        if (got := _field(answer, field, value)) != value
    ]


def _field(answer: Answer, field: str, expected: object) -> object:
    """A number in the answer, the length of one of its lists, or what a word search found."""
    if field not in ("traceable", "found"):
        value = answer.get(field)
        return len(value) if isinstance(value, list) else value
    from solvers.kinds.wordsearch.showing import is_found  # not at the top: start-up time counts

    words = answer.get("words", [])
    found = [entry["word"] for entry in filter(is_found, words)]
    if field == "traceable":
        return len(found) == len(words)
    return sorted(set(found)) if isinstance(expected, list) else len(found)
