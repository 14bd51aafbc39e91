"""Lines that say something about the rest: settings, headings, a title and a size."""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from solvers.model.settings import KnownSettings, setting_name
from solvers.reading.cells import SEPARATED, style_of
from solvers.reading.lines import MARGIN, neighbours


class Role(Enum):
    NONE = auto()
    GRID = auto()
    WORDS = auto()
    KEY = auto()
    TITLE = auto()
    SIZE = auto()
    OUTPUT = auto()
    SETTING = auto()


class Label(NamedTuple):
    role: Role
    name: str
    value: str


_NAMES = {
    Role.GRID: re.compile(r"(?:the |letter )?(?:grid|board|matrix|puzzle|letters|input)"),
    Role.KEY: re.compile(r"(?:answer|solution)s?\b.*|key|explanation"),
    Role.WORDS: re.compile(r"word|str|(?:.* )?(?:words|word[ -]?(?:list|bank)|find|claims|search for)\b.*"),
    Role.TITLE: re.compile(r"title"),
    Role.OUTPUT: re.compile(r"(?:expected )?output"),
}
_NAME_IN_A_TITLE = re.compile(r"\W.*|.*(?:[ #]\d|search|puzzle|boggle|advent).*|")
_ONE_WORD_HEADINGS = frozenset(["Words", "Grid", "Solution", "Solutions", "Answers"])
_CAPITAL_HEADINGS = frozenset(["WORDS", "SOLUTION", "SOLUTIONS", "ANSWERS"])
_BARE_HEADINGS = _ONE_WORD_HEADINGS | _CAPITAL_HEADINGS
_PLAIN_HEADING = re.compile(
    r"(?:the )?(?:word|str\b|claims)(?! ?search).*"
    r"|.*\b(?:these|following|list|bank|to find)\b.*|find|.*search for",
    re.IGNORECASE,
)
_HEADING_WITHOUT_COLON = re.compile(
    r"(?:#+ |\*\*)(?:words|grid|board|solutions?|answers)\**"
    r"|(?:#+ |\*\*)?(?:words to (?:find|search for)|word (?:list|bank)|answer key"
    r"|find (?:all )?(?:these|the)(?: following| hidden)? words[.!]?)\**",
    re.IGNORECASE,
)
_SIZE = re.compile(r"(\d{1,9})(?:(?: ?[xX×*,;] ?| by |\s{1,9})(\d{1,9}))?")
_NUMBERS = re.compile(r"[\d\s,;]+")


def find_labels(lines: list[str], known: KnownSettings) -> Iterator[tuple[int, Label]]:
    """Each label, with the index of its line."""
    for index, line in enumerate(lines):
        if len(line) < 40 and line.isalpha() and line not in _BARE_HEADINGS:
            continue  # most lines of a long file are words
        if label := _label_at(lines, index, known):
            yield index, label


def parse_size(text: str) -> tuple[int, int | None] | None:
    """Rows, and columns if they are given.

    >>> parse_size("9x10"), parse_size("9"), parse_size("nine")
    ((9, 10), (9, None), None)
    """
    match = _SIZE.fullmatch(text)
    return (int(match[1]), int(match[2]) if match[2] else None) if match else None


def plainly_lists_words(label: Label) -> bool:
    """Is this `Words to find:`, and not `Find the animals:`, which may as well stand above the grid?"""
    return label.role is Role.WORDS and not label.value and bool(_PLAIN_HEADING.fullmatch(label.name))


def sounds_like_a_title(line: str) -> bool:
    return len(line) < 100 and _NAME_IN_A_TITLE.fullmatch(line.lower()) is not None


def _label_at(lines: list[str], index: int, known: KnownSettings) -> Label | None:
    line = lines[index]
    if ":" in line:
        name, _, value = line.partition(":")
    elif "=" in line and setting_name(line.partition("=")[0][:40]) in known:
        name, _, value = line.partition("=")
    elif _is_heading(lines, index):
        name, value = line, ""
    elif parse_size(line) and not _is_row_of_digits(line, neighbours(lines, index)):
        name, value = "size", line
    else:
        return None
    name, value = name.strip('#*_" '), value.strip("*" + MARGIN)
    role = _role(" ".join(name.lower().split()), value, known) if len(name) < 100 else None
    return None if role is None else Label(role, name, value)


def _is_heading(lines: list[str], index: int) -> bool:
    """Is this a heading that lacks its colon, and not the word Solution in a list?"""
    if lines[index] in _CAPITAL_HEADINGS:
        return _is_capital_heading(lines, index)
    if lines[index] not in _ONE_WORD_HEADINGS:
        return _HEADING_WITHOUT_COLON.fullmatch(lines[index]) is not None
    is_among_words = any(other.isalpha() and other.istitle() for other in neighbours(lines, index))
    return any(lines[index + 1 : index + 3]) and not is_among_words


def _is_capital_heading(lines: list[str], index: int) -> bool:
    """Capitals look like a row or a word, so only their place makes them a heading."""
    line, before = lines[index], lines[index - 1] if index else ""
    if before and style_of(before) not in SEPARATED:
        return False
    above = "\n".join(other[:80] for other in lines[max(index - 200, 0) : index]).strip()
    below = (
        "\n".join(other[:80] for other in lines[index + 1 : index + 6]).strip().split("\n\n")[0].split("\n")
    )
    if not below[0] or above.endswith(":"):
        return False
    paragraphs = above.split("\n\n")
    grid_at = next((i for i, text in enumerate(paragraphs) if "\n" in text.strip() or "/" in text), None)
    if grid_at is None:
        is_row = {len(other) for other in below} == {len(line)} and lines[index + 1].isalpha()
        return line == "WORDS" and not is_row
    follows_words = grid_at < len(paragraphs) - 1
    if follows_words and not lines[index + 1] and paragraphs[-1].isalpha() and "\n".join(below).isalpha():
        return False  # amid a double-spaced list
    return line == "WORDS" or follows_words or not all(other.replace(" ", "", 1).isalpha() for other in below)


def _is_row_of_digits(line: str, around: list[str]) -> bool:
    return any(
        _NUMBERS.fullmatch(other) or (line.isdigit() and len(other) == len(line) > 2) for other in around
    )


def _role(name: str, value: str, known: KnownSettings) -> Role | None:
    """What a label introduces, or None for a line such as `Day 4: Ceres Search`."""
    if setting_name(name) in known:
        return Role.GRID if known[setting_name(name)].replaces_grid and not value else Role.SETTING
    if name in ("size", "grid size", "grid", "board") and parse_size(value):
        return Role.SIZE
    if name == "puzzle" and value and "/" not in value:
        return Role.TITLE
    for role, names in _NAMES.items():
        if names.fullmatch(name):
            return role
    if _NAME_IN_A_TITLE.fullmatch(name):
        return None
    return Role.SETTING if value else Role.NONE  # an unknown setting, or a heading such as `Birds:`
