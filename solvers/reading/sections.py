"""Labelled lines: settings and titles are taken out, and headings cut the file into sections."""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from solvers.errors import PuzzleError, quoted
from solvers.reading.draft import Draft, second_puzzle
from solvers.reading.lines import MARGIN, unquoted
from solvers.reading.words import entries
from solvers.settings import SETTINGS, setting_name


class Role(Enum):
    NONE = auto()
    GRID = auto()
    WORDS = auto()
    KEY = auto()
    TITLE = auto()
    OUTPUT = auto()
    SETTING = auto()


class Section(NamedTuple):
    role: Role  # what its heading says that it holds
    numbers: range
    lines: list[str]


class _Label(NamedTuple):
    role: Role
    name: str
    value: str


_KEY = r"(?:answer|solution)(?:s|[ -]key)?|key|explanation"
_NAMES = {
    Role.GRID: re.compile(r"(?:the |letter )?(?:grid|board|matrix|puzzle|letters|input|size)"),
    Role.KEY: re.compile(_KEY),
    Role.WORDS: re.compile(
        r"word|str|(?:.* )?(?:words|word[ -]?(?:list|bank)|find|claims|(?:look|search) for)\b.*"
    ),
    Role.TITLE: re.compile(r"title"),
    Role.OUTPUT: re.compile(r"(?:expected )?output"),
}
_LIKE_A_TITLE = re.compile(r".*(?:\d|search|puzzle|boggle|advent).*|\W.*|")
_HEADING_WITHOUT_COLON = re.compile(
    r"(?:#+ |\*\*)(?:words|grid|board|solutions?|answers)\**|Words|Grid|Solutions?|Answers"
    r"|(?:#+ |\*\*)?(?:words to (?:find|search for)|word (?:list|bank)|answer key"
    r"|find (?:all )?(?:these|the)(?: following| hidden)? words[.!]?)\**",
    re.IGNORECASE,
)


def split_sections(lines: list[str], draft: Draft) -> Iterator[Section]:
    """The stretches of lines between labels. An answer key is left out, with a warning."""
    role, start, has_words = Role.NONE, 0, False
    for index, label in _labels(lines):
        if role is Role.KEY and label.role is Role.WORDS and has_words:
            raise second_puzzle(index + 1)
        if role is Role.KEY and not _ends_key(label):
            continue
        if role is not Role.KEY:
            yield Section(role, range(start + 1, index + 1), lines[start:index])
        role, start = label.role, index + 1
        has_words = has_words or role is Role.WORDS
        if role is Role.GRID and label.value:
            lines[index], start = unquoted(label.value.strip("[]")), index
        elif role is Role.WORDS and label.value:
            yield Section(role, range(index + 1, index + 2), [label.value])
            lines[index], start = "", index
        else:
            _take(label, index + 1, draft)
    if role is not Role.KEY:
        yield Section(role, range(start + 1, len(lines) + 1), lines[start:])


def _ends_key(label: _Label) -> bool:
    is_setting = label.role is Role.SETTING and setting_name(label.name) in SETTINGS
    return is_setting or label.role in (Role.WORDS, Role.OUTPUT)


def _take(label: _Label, line: int, draft: Draft) -> None:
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


def _labels(lines: list[str]) -> Iterator[tuple[int, _Label]]:
    for index, line in enumerate(lines):
        if ":" in line or "=" in line:
            label = _label(line)
        elif _HEADING_WITHOUT_COLON.fullmatch(line) and _stands_out(lines, index):
            label = _label(line + ":")
        else:
            continue
        if label:
            yield index, label


def _stands_out(lines: list[str], index: int) -> bool:
    """Is this a heading, not the word SOLUTION in a list or the row WORDS in a grid?"""
    line = lines[index]
    if not line.isalpha():
        return True
    above = lines[index - 1] if index else ""
    below = next(filter(None, lines[index + 1 : index + 3]), "")
    return line.istitle() and bool(below) and not any(n.isalpha() and n.istitle() for n in (above, below))


def _label(line: str) -> _Label | None:
    name, colon, value = line.partition(":")
    if not colon:
        name, _, value = line.partition("=")
    name, value = name.strip('#*_" '), value.strip("*" + MARGIN)
    if len(name) > 100 or (not colon and not name.replace("-", "_").isidentifier()):
        return None
    role = _role(" ".join(name.lower().split()), value)
    return None if role is None else _Label(role, name, value)


def _role(name: str, value: str) -> Role | None:
    """What a label introduces, or None for a line such as `Day 4: Ceres Search`."""
    if setting_name(name) in SETTINGS:
        return Role.GRID if name == "dice" and not value else Role.SETTING
    if name == "puzzle" and value and "/" not in value:
        return Role.TITLE
    for role, names in _NAMES.items():
        if names.fullmatch(name):
            return role
    if _LIKE_A_TITLE.fullmatch(name):
        return None
    return Role.SETTING if value else Role.NONE
