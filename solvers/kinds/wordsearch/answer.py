"""A word search's answer, and what can be asked of it. The setting `moves` decides which fields it has."""

from __future__ import annotations

from typing import TypedDict

from solvers.kinds.kind import field_of
from solvers.model.record import Cell, PlacedLine

# `as` cannot name a field in a class.
_Respelt = TypedDict("_Respelt", {"as": str}, total=False)


class _Places(_Respelt, total=False):
    lines: list[PlacedLine]
    traceable: bool | None  # None if time ran out
    path: list[Cell] | None


class Entry(_Places):
    word: str


class _AboutLines(TypedDict, total=False):
    covered: int
    leftover: str
    lines_cut_short: bool
    forbidden: list[Entry]


class WordSearchAnswer(_AboutLines):
    words: list[Entry]


def is_found(entry: Entry) -> bool:
    return bool(entry.get("lines") or entry.get("traceable"))


def only_bends(entry: Entry) -> bool:
    """Was it sought on lines too, and found only along a path?"""
    return entry.get("lines") == [] and bool(entry.get("traceable"))


def is_undecided(entry: Entry, answer: WordSearchAnswer) -> bool:
    return not is_found(entry) and (entry.get("traceable", False) is None or "lines_cut_short" in answer)


def measure(answer: WordSearchAnswer, field: str, expected: object) -> object:
    """Besides the answer's own fields, an expectation may name `found` and `traceable`."""
    found = [entry["word"] for entry in filter(is_found, answer["words"])]
    if field == "traceable":
        return len(found) == len(answer["words"])
    if field == "found":
        return sorted(set(found)) if isinstance(expected, list) else len(found)
    return field_of(answer, field)
