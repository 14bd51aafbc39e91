"""Sections: the stretches of a file between its labels, each with the role that its heading gives it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from solvers.model.errors import PuzzleError, quoted
from solvers.model.settings import KnownSettings, setting_name
from solvers.reading.draft import Draft, second_puzzle
from solvers.reading.labels import Label, Role, find_labels, plainly_lists_words
from solvers.reading.lines import unquoted
from solvers.reading.words import entries

_NO_HEADING = Label(Role.NONE, "", "")


class Section(NamedTuple):
    role: Role
    numbers: range
    lines: list[str]
    is_plain_list: bool = False  # its heading can hardly be an instruction above the grid


def split_sections(lines: list[str], draft: Draft) -> Iterator[Section]:
    """The sections, but for an answer key. Settings and a title go straight into the draft."""
    heading, start = _NO_HEADING, 0
    is_code = bool(draft.grid and draft.words)
    ignored = (Role.KEY, Role.OUTPUT) if is_code else (Role.KEY,)
    for index, label in _outside_answer_key(find_labels(lines, draft.known), ignored, draft.known):
        yield from _section(heading, lines, start, index, draft)
        heading, start = label if label.role in (Role.GRID, Role.WORDS, *ignored) else _NO_HEADING, index + 1
        if label.value and label.role is Role.GRID:  # more rows may follow the one beside the heading
            lines[index], start = unquoted(label.value.strip("[]")), index
        elif label.value and label.role in (Role.WORDS, Role.SIZE):
            yield Section(label.role, range(index + 1, index + 2), [label.value], is_plain_list=True)
            lines[index], start = "", index
        else:
            _take(label, index + 1, draft)
    yield from _section(heading, lines, start, len(lines), draft)


def _section(heading: Label, lines: list[str], start: int, end: int, draft: Draft) -> Iterator[Section]:
    if heading.role is Role.OUTPUT:
        if prose := next((index + 1 for index in range(start, end) if lines[index]), None):
            draft.warn("the text after the output is ignored", prose)
    elif heading.role is not Role.KEY:
        yield Section(heading.role, range(start + 1, end + 1), lines[start:end], plainly_lists_words(heading))


def _outside_answer_key(
    labels: Iterator[tuple[int, Label]], ignored: tuple[Role, ...], known: KnownSettings
) -> Iterator[tuple[int, Label]]:
    """A key has labels of its own (`ELF: row 1`), so only words, an output or a known setting end it."""
    in_key = has_words = False
    for index, label in labels:
        if in_key and not _ends_key(label, known):
            continue
        if in_key and has_words and label.role is Role.WORDS:
            raise second_puzzle(index + 1)
        in_key, has_words = label.role in ignored, has_words or label.role is Role.WORDS
        yield index, label


def _ends_key(label: Label, known: KnownSettings) -> bool:
    """The key's own entries may have such names too (`TIME: row 1`), so the value must suit the name."""
    name, value = setting_name(label.name), label.value
    has_number = any(map(str.isdigit, value))
    if label.role is Role.OUTPUT:
        return not has_number or value in ("0", "1")
    if label.role is Role.WORDS:
        return not value or (name.startswith("word") and name != "word" and not has_number)
    if name not in known or (has_number and (label.name.isupper() or name == "kind")):
        return False
    try:
        known[name].read(unquoted(value))
    except PuzzleError:
        return label.name.islower() and value.isalpha()  # a slip, as in `moves: lien`
    return True


def _take(label: Label, line: int, draft: Draft) -> None:
    if label.role is Role.SETTING:
        draft.add_setting(label.name, unquoted(label.value), line)
    elif label.role is Role.OUTPUT:
        draft.output = _output(label.value, line)
    elif label.role is Role.KEY:
        draft.warn(f"the answer key under {quoted(label.name)} is ignored", line)
    elif label.role is Role.TITLE:
        if draft.title:
            raise second_puzzle(line)
        draft.title = unquoted(label.value)


def _output(output: str, line: int) -> bool | list[str]:
    if output.lower() in ("true", "false", "1", "0"):
        return output.lower() in ("true", "1")
    if output.startswith("[") and output.endswith("]"):
        return entries(output)
    raise PuzzleError(f"the output cannot be {quoted(output)}; write true, false or a list in brackets", line)
