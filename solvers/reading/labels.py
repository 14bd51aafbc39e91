"""The lines that name their own roles: settings, headings, sizes, dividers and comments."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from solvers.model.errors import PuzzleError
from solvers.model.puzzle import Guide
from solvers.model.settings import KnownSettings, Setting, setting_name
from solvers.reading.lines import MARGIN, Line, Role


class Label(NamedTuple):
    role: Role
    name: str = ""
    value: str = ""
    is_promise: bool = True  # rather than a bare word, which may as well be a row or belong to the list

    @property
    def names_a_grid(self) -> bool:
        """One that stands on the same line."""
        return self.role is Role.GRID or (self.role is Role.GRID_HEADING and bool(self.value))

    @property
    def numbers(self) -> list[int]:
        is_numeric = self.role in (Role.SIZE, Role.NUMBERS)
        return list(map(int, re.findall(r"\d{1,9}", self.value))) if is_numeric else []


# The names that files give to the parts of a puzzle. Any other name is judged by what stands under it.
_WORDS = (
    "words|word[ _-]?(?:list|bank|box)|palabras|palavras|mots|wörter|woerter|wortliste|parole|woorden|słowa"
    "|slova|слова|sanat|kelimeler|cuvinte|szavak|λέξεις|単語|claims"
)
_GRIDS = (
    "grid|board|matrix|puzzle|letters|chars|input|grille|gitter|griglia|tablero|tabuleiro|matriz|rooster"
    "|plansza|сетка"
)
_KEYS = (
    "answers?|solutions?|soluci[oó]n|soluciones|respuestas|solução|soluções|gabarito|lösung|lösungen"
    "|soluzione|réponses|oplossing|ответы|rozwiązanie"
)
GRID = re.compile(rf"(?:the |letter |game |puzzle |boggle |word ?search |word )?(?:{_GRIDS})")
ABOUT_WORDS = re.compile(rf"word(?: ?\d+)?|str|targets?|(?:.* )?(?:{_WORDS}|find|search for)\b.*")
ABOUT_A_KEY = re.compile(rf"\b(?:{_KEYS}|solved)\b")
NUMBERED_TITLE = re.compile(
    r"(?:board|grid|puzzle|game|example|(?:test )?case|test|word ?search) ?#?\d+(?::.*)?"
)
_LIST = re.compile(  # a heading that can hardly be an instruction or a title above the grid
    rf"(?:the |hidden |search |target |list of |list[ae] des? )?(?:{_WORDS})"
    r"(?: to (?:find|search(?: for)?|look for)| \(?\d+\)?)?"
    r"|find (?:all )?(?:these|the following)(?: hidden)? words"
)
_KEY = re.compile(
    rf"(?:the |(?:puzzle|word ?search)(?: #?\d+)? |.* [-–—] )?(?:{_KEYS})(?: key| grid| sheet)?(?: #?\d+)?"
)
_MAY_BE_A_LABEL = re.compile(rf"(?:{_WORDS}|{_GRIDS}|{_KEYS})\b|[\d/]|^end ")
_SIZE_NAME = re.compile(r"(?:grid |board |puzzle )?(?:size|dimensions?)|grid|board")
_SIDE_NAME = re.compile(r"(?:number of )?(?:rows|columns|cols)|width|height")
_SIZE = re.compile(r"\d{1,9}(?: ?[xX×*] ?| by )\d{1,9}")
_NUMBERS = re.compile(r"\d{1,9}(?:[\s,;|]{1,9}\d{1,9})*")
_DIVIDER = re.compile(r"[!-/:-@\[-`{-~\s\u2010-\u2015•…\u2500-\u257f]+")
_COMMENT = re.compile(r"#+ |#.* |//|% ")
END_MARKS = ("END", "EOF", "FIN", "FIM")
_CLOSING_TAG = re.compile(r"[<\[]?/[a-z]+[>\]]?|end(?: of)? (?:grid|board|puzzle|words|list)")
_ROW_NAME = re.compile(r"(?:row|line|die)? ?\d{1,4}|\w|.*(?:/.*/|\b\w \w \w\b).*|\w{16,}")
_DECORATION = "#*_=-~<>[]!.:\"' \t"
_LONGEST_NAME, _LONG_NAME = 100, 9


def label_of(line: Line, guide: Guide) -> Label | None:
    if member := line.member:
        value = member.value if isinstance(member.value, str) else ""
        return Label(member.role, member.key, value) if member.role else None
    text = line.text
    if line.table or len(text) > 99 * _LONGEST_NAME:
        return None
    if not text.isalpha():
        if _SIZE.fullmatch(size := text.strip('"')):
            return Label(Role.SIZE, "size", size, is_promise=False)
        if _NUMBERS.fullmatch(size):
            return Label(Role.NUMBERS, "", size, is_promise=False)
        if _DIVIDER.fullmatch(text):
            return Label(Role.DIVIDER, is_promise=False)
        if _COMMENT.match(text):
            heading = _bare(text.rstrip(":"), guide) if text[0] == "#" else None
            return heading or Label(Role.COMMENT, is_promise=False)
        if (":" in text and text[0] != ":") or "=" in text.strip("="):
            return _named(unquoted(text), guide.settings())
    label = _bare(text, guide) if len(text) < _LONGEST_NAME else None
    is_title = line.is_large and not re.search("[,\t]", text) and not ABOUT_WORDS.fullmatch(text.lower())
    return label or (Label(Role.TITLE, "title", text, is_promise=False) if is_title else None)


def unquoted(text: str) -> str:
    """A spreadsheet's only filled cell, or a value, without its quotes.

    >>> unquoted('"Snow, ""ice""' + '","",""'), unquoted('"A","B"')
    ('Snow, "ice"', '"A","B"')
    """
    cell = text[:1] in "\"'" and re.fullmatch(r'"((?:[^"]|"")*)"(?:[,;\t]"")*|\'([^\']*)\'', text)
    return (cell[2] or (cell[1] or "").replace('""', '"')).strip() if cell else text


def _bare(text: str, guide: Guide) -> Label | None:
    """A label that has no colon."""
    if text.isupper() and text.isidentifier() and (setting := _implied(guide.settings).get(text)):
        return Label(Role.SETTING, setting.name, setting.implied_by[text], is_promise="_" in text)
    if not _MAY_BE_A_LABEL.search(text.lower()):
        return None
    name = text.strip(_DECORATION + MARGIN)
    small = " ".join(name.lower().split()).removeprefix("begin ").removeprefix("start ")
    if _CLOSING_TAG.fullmatch(text.lower()):
        return Label(Role.DIVIDER, name)
    is_marked = text.startswith(("#", "[", "<", "==", "--")) and not text.startswith("[ ]")
    for names, role in ((_LIST, Role.WORDS_HEADING), (GRID, Role.GRID_HEADING), (_KEY, Role.KEY_HEADING)):
        if names.fullmatch(small):
            return Label(role, name, is_promise=is_marked)
    if NUMBERED_TITLE.fullmatch(small):
        return Label(Role.TITLE, "title", name, is_promise=False)
    return None


@lru_cache(maxsize=1)
def _implied(settings: Callable[[], KnownSettings]) -> KnownSettings:
    """The settings that one word can stand for, by that word."""
    return {word: setting for setting in settings().values() for word in setting.implied_by}


def _named(text: str, known: KnownSettings) -> Label | None:
    """A line such as `name: value`."""
    typed, sign, value = text.partition(":" if ":" in text else "=")
    name, value = typed.strip('#*_" '), value.strip("*" + MARGIN)
    small = " ".join(name.lower().split())
    if len(name) >= _LONGEST_NAME or (value and _ROW_NAME.fullmatch(small)):
        return None
    if size := _size(small, value):
        return size
    value = value.removeprefix('"""').removeprefix("'''").lstrip("`\\|")  # which open a string of many lines
    if (setting := known.get(setting_name(name))) and setting.name != "size":
        if setting.replaces_grid and not value:
            return Label(Role.GRID_HEADING, name)
        if is_meant_as(setting, name, unquoted(value)):
            return Label(Role.SETTING, name, unquoted(value))
    if sign == "=":
        small = small.rpartition(" ")[2]  # without `const` or the like
    if small == "title" or (small == "puzzle" and value and "/" not in value):
        return Label(Role.TITLE, name, unquoted(value))
    if NUMBERED_TITLE.fullmatch(small):
        return Label(Role.TITLE, "title", text.strip("*#: "))
    if GRID.fullmatch(small.partition(" (")[0]):
        is_promise = bool(value) or small not in ("input", "puzzle")
        return Label(Role.GRID_HEADING, name, value, is_promise)
    if ABOUT_A_KEY.match(small) or _KEY.fullmatch(small) or small in ("key", "explanation"):
        return Label(Role.KEY_HEADING, name, value)
    if small in ("output", "expected output") and value:
        return Label(Role.OUTPUT, name, value)
    if _LIST.fullmatch(small) or small in ("word", "str") or (value and re.match(r"find|word ?\d", small)):
        return Label(Role.HEADED_WORDS if value else Role.WORDS_HEADING, name, value)
    if sign == ":" and _is_misspelt_setting(name, value, known):
        return Label(Role.SETTING, name, value)
    return None if value else Label(Role.HEADING, name)


def _size(name: str, value: str) -> Label | None:
    if _SIZE_NAME.fullmatch(name) and (_SIZE.fullmatch(value) or _NUMBERS.fullmatch(value)):
        return Label(Role.SIZE, name, value)
    is_number = value.isdecimal() and (_SIDE_NAME.fullmatch(name) or ABOUT_WORDS.fullmatch(name))
    return Label(Role.NUMBERS, name, value) if is_number and not name.startswith("word ") else None


def name_of(key: str) -> str:
    """
    >>> name_of("wordsToFind"), name_of("WORD_LIST")
    ('words to find', 'word list')
    """
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", key).lower().split())


def is_meant_as(setting: Setting[object], name: str, value: str) -> bool:
    """Is this the setting, if perhaps with a slip, and not a note such as `Directions: circle each word`?"""
    if sum(word.strip(".,").isalpha() and len(word) > 2 for word in value.split()) > 1:
        return takes(setting, value) and not _takes_any_text(setting)
    return takes(setting, value) or value.isalnum() or (name.islower() and "__" not in value)


def takes(setting: Setting[object], value: object) -> bool:
    try:
        setting.read(value)
    except PuzzleError:
        return False
    return True


def _takes_any_text(setting: Setting[object]) -> bool:
    return takes(setting, "any text, even this")


def _is_misspelt_setting(typed: str, value: str, known: KnownSettings) -> bool:
    name = setting_name(typed)
    return any(
        name != setting.name
        and _is_within(name, setting.name, 2 if len(setting.name) >= _LONG_NAME else 1)
        and takes(setting, value)
        and (typed.islower() or not _takes_any_text(setting))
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
