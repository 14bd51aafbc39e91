"""Sections: the stretches of a file between its labels, each with the role that its heading gives it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from solvers.errors import PuzzleError, quoted
from solvers.reading.draft import Draft, second_puzzle
from solvers.reading.labels import Label, Role, find_labels
from solvers.reading.lines import unquoted
from solvers.reading.words import entries
from solvers.settings import SETTINGS, setting_name


class Section(NamedTuple):
    role: Role
    numbers: range
    lines: list[str]


def split_sections(lines: list[str], draft: Draft) -> Iterator[Section]:
    """The sections, but for an answer key. Settings and a title go straight into the draft."""
    role, start = Role.NONE, 0
    for index, label in _outside_answer_key(find_labels(lines)):
        if role is not Role.KEY:
            yield Section(role, range(start + 1, index + 1), lines[start:index])
        role, start = label.role if label.role in (Role.GRID, Role.WORDS, Role.KEY) else Role.NONE, index + 1
        if label.value and label.role is Role.GRID:  # more rows may follow the one beside the heading
            lines[index], start = unquoted(label.value.strip("[]")), index
        elif label.value and label.role in (Role.WORDS, Role.SIZE):
            yield Section(label.role, range(index + 1, index + 2), [label.value])
            lines[index], start = "", index
        else:
            _take(label, index + 1, draft)
    if role is not Role.KEY:
        yield Section(role, range(start + 1, len(lines) + 1), lines[start:])


def _outside_answer_key(labels: Iterator[tuple[int, Label]]) -> Iterator[tuple[int, Label]]:
    """A key has labels of its own (`ELF: row 1`), so only words, an output or a known setting end it."""
    in_key = has_words = False
    for index, label in labels:
        if in_key and has_words and label.role is Role.WORDS:
            raise second_puzzle(index + 1)
        if not in_key or label.role in (Role.WORDS, Role.OUTPUT) or setting_name(label.name) in SETTINGS:
            in_key, has_words = label.role is Role.KEY, has_words or label.role is Role.WORDS
            yield index, label


def _take(label: Label, line: int, draft: Draft) -> None:
    if label.role is Role.SETTING:
        draft.add_setting(label.name, unquoted(label.value), line)
    elif label.role is Role.OUTPUT:
        draft.expect(_expectation(label.value, line), line)
    elif label.role is Role.KEY:
        draft.warn(f"the answer key under {quoted(label.name)} is ignored", line)
    elif label.role is Role.TITLE:
        if draft.title:
            raise second_puzzle(line)
        draft.title = unquoted(label.value)


def _expectation(output: str, line: int) -> dict[str, object]:
    if output.lower() in ("true", "false", "1", "0"):
        return {"traceable": output.lower() in ("true", "1")}
    if output.startswith("[") and output.endswith("]"):
        return {"found": sorted(entries(output))}
    raise PuzzleError(f"the output cannot be {quoted(output)}; write true, false or a list in brackets", line)
