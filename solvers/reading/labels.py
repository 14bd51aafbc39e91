"""Lines that say something about the rest: settings, headings, a title, numbers and comments."""

from __future__ import annotations

import re
from enum import Enum, auto
from typing import NamedTuple

from solvers.model import limits
from solvers.model.errors import PuzzleError
from solvers.model.settings import KnownSettings, Setting, setting_name
from solvers.reading import vocabulary
from solvers.reading.rows import MARGIN, row_of
from solvers.reading.sheet import Sheet, unwrapped


class Role(Enum):
    GRID = auto()
    WORDS = auto()
    KEY = auto()
    IN_KEY = auto()
    HEADING = auto()  # any other, such as `Birds:`
    TITLE = auto()
    SIZE = auto()
    NUMBERS = auto()  # a size or a count; only the grid and the words can tell
    OUTPUT = auto()
    SETTING = auto()
    COMMENT = auto()
    NOTE = auto()  # `Theme: fruit`, unless its name or its value proves to be words


class Label(NamedTuple):
    role: Role
    name: str
    value: str = ""
    text: str = ""  # the whole line

    @property
    def numbers(self) -> list[int]:
        is_numeric = self.role in (Role.SIZE, Role.NUMBERS)
        return [int(number) for number in re.findall(r"\d+", self.value)] if is_numeric else []

    @property
    def may_be_a_title(self) -> bool:
        """As `Winter words: the pond` may."""
        name = self.name.lower()
        return bool(self.value) and not (
            vocabulary.PLAIN_WORDS.fullmatch(name) or name.startswith(("find", "word"))
        )

    @property
    def plainly_lists_words(self) -> bool:
        """Is this `Words to find:`, and not `Find the animals:`, which may as well stand above the grid?"""
        is_plain = self.value or vocabulary.PLAIN_WORDS.fullmatch(self.name.lower())
        return self.role is Role.WORDS and bool(is_plain)


_SIZE = re.compile(r"\d{1,9}(?: ?[xX×*] ?| by )\d{1,9}")
_NUMBERS = re.compile(r"\d{1,9}(?:[\s,;]{1,9}\d{1,9}){0,2}")
_COMMENT = re.compile(r"#+ |#.* |//|% ")
_ROW_NAME = re.compile(r"(?:row|line|die)? ?\d{1,4}|\w", re.IGNORECASE)
_CLOSING_TAG = re.compile(r"[<\[]?/[a-z]+[>\]]?|(?i:end(?: of)? (?:grid|board|puzzle|words|list))")
_DECORATION = "#*_=-~<>[]!.\"' \t"
_LONGEST_SEARCHED = 20_000  # lines
_LONGEST_NAME, _LONG_NAME = 100, 9


def take_labels(sheet: Sheet) -> None:
    """Moves each label from the sheet's lines to its labels. Words or a row beside a heading stay."""
    notes = 0
    for index in sheet.each(sorted({*sheet.unusual, *_lone_names(sheet)})):
        if not sheet.lines[index] or not (label := _label_at(sheet, index)):
            continue
        sheet.labels[index] = label._replace(text=sheet.lines[index])
        keeps_value = label.role in (Role.GRID, Role.WORDS)
        sheet.lines[index] = sheet.typed[index] = unwrapped(label.value) if keeps_value else ""
        if (notes := notes + (label.role is Role.NOTE)) > limits.NOTES:
            cause = f"over {limits.NOTES:,} lines are neither a grid nor words, so this is not a puzzle"
            raise PuzzleError(cause, sheet.number(index))


def _lone_names(sheet: Sheet) -> list[int]:
    """The lines of one word that may be labels all the same."""
    lines = sheet.lines[:_LONGEST_SEARCHED]
    implied = {word for setting in sheet.guide.settings().values() for word in setting.implied_by}
    implied.update(tag[1:] for tag in sheet.closing_tags)
    return [at for at, line in enumerate(lines) if line in implied or vocabulary.ONE_WORD.fullmatch(line)]


def _label_at(sheet: Sheet, index: int) -> Label | None:
    line = sheet.lines[index]
    if _SIZE.fullmatch(line):
        return Label(Role.SIZE, "size", line)
    if _NUMBERS.fullmatch(line):
        return None if _is_row_of_digits(sheet, index) else Label(Role.NUMBERS, "", line)
    is_spaced = line[0].isalpha() and line[1:6:2] in ("   ", ",,,")
    if is_spaced and ":" not in line:
        return None
    if len(line) < _LONGEST_NAME and (heading := _bare_heading(sheet, index)):
        return heading
    if _COMMENT.match(line) and not ((row := row_of(line)) and len(row.cells) > 1 and not row.after):
        named = _named(line.lstrip("#/% "), sheet.guide.settings()) if line[0] == "#" else None
        is_heading = named and named.role in (Role.GRID, Role.WORDS, Role.KEY) and not named.value
        return named if is_heading else Label(Role.COMMENT, "", line)
    return _named(line, sheet.guide.settings()) if ":" in line or "=" in line else None


def _is_row_of_digits(sheet: Sheet, index: int) -> bool:
    line = sheet.lines[index]
    shape = len(line), len(line.split())
    others = [sheet.line(index - 1), sheet.line(index + 1)]
    is_long = len(re.findall(r"\d", line)) > 2 or sheet.guide.takes_any_symbols
    return is_long and any(
        (len(other), len(other.split())) == shape and _has_digit(other) for other in others
    )


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _bare_heading(sheet: Sheet, index: int) -> Label | None:
    """A label that has no colon. One plain word may as well be a row, or a word of the list."""
    line = sheet.lines[index]
    if line.isupper():
        for setting in sheet.guide.settings().values():
            if line in setting.implied_by and not _is_amid_words(sheet, index):
                return Label(Role.SETTING, setting.name, setting.implied_by[line])
    name = line.strip(_DECORATION + ":" * line.startswith(":"))
    small = " ".join(name.lower().split())
    if _CLOSING_TAG.fullmatch(line) or (line.isalpha() and f"/{line}" in sheet.closing_tags):
        return Label(Role.HEADING, name)
    small = re.sub(r"^(?:begin|start)(?: of)? ", "", small)
    if vocabulary.NUMBERED_TITLE.fullmatch(small) and "/" not in line:
        return Label(Role.TITLE, "title", name.removesuffix(":"))
    if vocabulary.BARE_KEY.fullmatch(small):
        role = Role.KEY
    elif vocabulary.PLAIN_WORDS.fullmatch(small) or re.fullmatch(
        r"find (?:all )?the (?:hidden )?words", small
    ):
        role = Role.WORDS
    elif vocabulary.GRID.fullmatch(small):
        role = Role.GRID
    else:
        return None
    is_one_word = sheet.typed[index].strip(MARGIN + "\"'*-").isalpha() and not line.startswith("**")
    return Label(role, name) if not is_one_word or _opens_section(sheet, index, role) else None


def _is_amid_words(sheet: Sheet, index: int) -> bool:
    """WRAP is a setting next to a grid or a number, and a word within a list."""
    line, (far, before, after) = sheet.lines[index], map(sheet.line, (index - 2, index - 1, index + 1))
    if not line.isalpha():
        return False
    if after.isdigit() or not (before.isalpha() or after.isalpha()):
        return (above := sheet.label_above(index - 1)) is not None and above.role is Role.WORDS
    ends_grid = len(far) == len(before) > len(line) + 1
    opens_file = not any(sheet.lines[max(index - 9, 0) : index]) and len(after) == len(sheet.line(index + 2))
    return not (ends_grid or (opens_file and len(after) != len(line)))


def _opens_section(sheet: Sheet, index: int, role: Role) -> bool:
    """Is one plain word a heading? Its neighbours tell."""
    line, before = sheet.lines[index], sheet.line(index - 1)
    below = list(filter(None, sheet.lines[index + 1 : index + 6]))
    above = sheet.label_above(index - 1)
    if not below or (above and above.role is Role.WORDS and not before):
        return False
    earlier = {word.upper() for text in sheet.lines[max(index - 200, 0) : index] for word in text.split()}
    if role is Role.GRID:
        is_grid = len(below) > 1 and len(below[0]) == len(below[1]) != len(line) * line.isupper()
        return is_grid and line.lower() in ("grid", "board") and (not before.isalpha() or "WORDS" in earlier)
    if before.isalpha() and before.istitle() == line.istitle():
        return False
    is_like_next = below[0].replace(" ", "", 1).isalpha() and below[0].istitle() == line.istitle()
    if role is Role.WORDS:  # if in doubt, the list drops its heading later, once it is known to be no row
        return line.lower() != "word" and not is_like_next
    return not is_like_next or below[0].upper() in earlier


def _named(line: str, known: KnownSettings) -> Label | None:
    """A line such as `name: value`."""
    typed, sign, value = line.partition(":" if ":" in line else "=")
    name, value = typed.strip('#*_" '), value.strip("*" + MARGIN)
    small = " ".join(name.lower().split())
    if not sign or len(name) >= _LONGEST_NAME or _is_row(line, name, value):
        return None
    if vocabulary.SIZE.fullmatch(small) and (_SIZE.fullmatch(value) or _NUMBERS.fullmatch(value)):
        return Label(Role.SIZE, name, value)
    if vocabulary.SIDE.fullmatch(small) and value.isdecimal() and len(value) < 10:
        return Label(Role.NUMBERS, name, value)
    if (setting := known.get(setting_name(name))) and setting.name != "size":
        if setting.replaces_grid and not value:
            return Label(Role.GRID, name)
        if is_meant_as(setting, name, unwrapped(value)):
            return Label(Role.SETTING, name, unwrapped(value))
    elif sign == "=":
        return None
    role = _role(small, value)
    if role is Role.NOTE and _is_misspelt_setting(name, value, known):
        return Label(Role.SETTING, name, value)
    return Label(role, name, value)


def _is_row(line: str, name: str, value: str) -> bool:
    """A row may have its number in front, a list at its side, or a board's score behind it."""
    if value and _ROW_NAME.fullmatch(name):
        return True
    if value.isdigit() and len(name.replace(" ", "").replace("/", "")) >= 9 and (" " not in name):
        return "/" in name or len(name) in (9, 12, 16, 17, 25, 26, 36)
    return (row := row_of(name)) is not None and len(row.cells) > 3


def _role(name: str, value: str) -> Role:
    if name == "title" or (name == "puzzle" and value and "/" not in value):
        return Role.TITLE
    if vocabulary.GRID.fullmatch(name):
        return Role.GRID
    if vocabulary.KEY.fullmatch(name):
        return Role.KEY
    if vocabulary.OUTPUT.fullmatch(name):
        return Role.OUTPUT
    if vocabulary.WORDS.fullmatch(name) and not value.isdigit():
        return Role.WORDS
    return Role.NOTE if value else Role.HEADING


def is_meant_as(setting: Setting[object], name: str, value: str) -> bool:
    """Is this the setting, if perhaps with a slip, and not a note such as `Directions: circle each word`?"""
    words = value.split()
    if sum(word.strip(".,").isalpha() and len(word) > 2 for word in words) > 1:
        return _takes(setting, value) and not _takes(setting, "any text, even this")
    return _takes(setting, value) or value.isalnum() or (name.islower() and "__" not in value)


def _takes(setting: Setting[object], value: str) -> bool:
    try:
        setting.read(value)
    except PuzzleError:
        return False
    return True


def _is_misspelt_setting(typed: str, value: str, known: KnownSettings) -> bool:
    name = setting_name(typed)
    return any(
        name != setting.name
        and _is_within(name, setting.name, 2 if len(setting.name) >= _LONG_NAME else 1)
        and _takes(setting, value)
        and (typed.islower() or not _takes(setting, "any text, even this"))
        for setting in known.values()
    )


def _is_within(typed: str, name: str, edits: int) -> bool:
    """An edit adds, drops or changes a letter, or swaps two.

    >>> _is_within("wrpa", "wrap", 1), _is_within("theme", "time", 1), _is_within("theme", "time", 2)
    (True, False, True)
    """
    if typed == name or not edits or abs(len(typed) - len(name)) > edits:
        return typed == name
    same = next(at for at in range(len(name) + 1) if typed[at : at + 1] != name[at : at + 1])
    a, b = typed[same:], name[same:]
    ways = [(a[1:], b), (a, b[1:]), (a[1:], b[1:]), (a[1::-1] + a[2:], b)]
    return any(_is_within(first, second, edits - 1) for first, second in ways)
