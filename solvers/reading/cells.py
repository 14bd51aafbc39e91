"""How a line is written, and its cells where they are separated."""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import Enum, auto

from solvers.model.letters import graphemes
from solvers.reading.lines import MARGIN, unquoted


class Style(Enum):
    EMPTY = auto()
    SOLID = auto()  # ABCD: a row, a word or a title
    SPACED = auto()  # A B C D, with spaces or tabs
    DELIMITED = auto()  # A,B,C,D, with commas, semicolons or bars
    BOARD = auto()  # ABCD/EFGH, or [A, B], [C, D]
    PHRASE = auto()  # ICE CREAM
    LIST = auto()  # HOLLY, ELF


class Case(Enum):
    UPPER = auto()  # ABCD, and AQuCD
    LOWER = auto()
    TITLE = auto()  # Winter, Winter puzzle


SEPARATED = (Style.SPACED, Style.DELIMITED)
_SAMPLE = 60  # characters enough to tell tiles from words, however long the line
_TOKEN = re.compile(r"[^\s,;|\"']+")
_GAP = re.compile(r" {0,3}[ \t,;|] {0,3}")
_ROW_BREAK = re.compile(r"/|\][ ,]{0,3}\[")


def style_of(line: str) -> Style:
    """
    >>> [style_of(line).name for line in ("ABCD", "Qu I T", "A, B", "ICE CREAM", "ELF, OX", "AB/CD")]
    ['SOLID', 'SPACED', 'DELIMITED', 'PHRASE', 'LIST', 'BOARD']
    """
    if len(line) < _SAMPLE and line.isalpha():
        return Style.SOLID
    if not line:
        return Style.EMPTY
    if ("/" in line or "]" in line) and _ROW_BREAK.search(line):
        return Style.BOARD
    if "," in line or ";" in line or "|" in line:
        return Style.DELIMITED if _holds_tiles(line) else Style.LIST
    if " " in line or "\t" in line:
        return Style.SPACED if _holds_tiles(line) else Style.PHRASE
    return Style.SOLID


def case_of(line: str) -> Case:
    start = line[:_SAMPLE]
    if start.islower():
        return Case.LOWER
    return Case.TITLE if len(start) > 2 and start[1:6].islower() else Case.UPPER


def _tokens(line: str) -> list[str]:
    return _TOKEN.findall(line, 0, _SAMPLE)


def _holds_tiles(line: str) -> bool:
    """Could every token be a tile, or are they at least mostly single letters?"""
    tokens = _tokens(line)
    if all(len(token) == 1 or _is_long_tile(token) for token in tokens):
        is_bulleted_word = len(tokens) == 2 and tokens[0] in "-*•" and len(tokens[1]) == 2
        return not is_bulleted_word
    return 2 * sum(len(token) == 1 and token.isalpha() for token in tokens) > len(tokens)


def _is_long_tile(token: str) -> bool:
    return (len(token) == 2 and token.isalpha()) or len(graphemes(token)) == 1


def mostly_single_cells(lines: Sequence[str]) -> bool:
    """Do separated lines hold letters, as a grid does, and not two-letter words?"""
    tokens = [token for line in lines[:20] for token in _tokens(line)]
    return 2 * sum(len(graphemes(token)) == 1 for token in tokens) > len(tokens)


def board_rows(line: str) -> list[str]:
    return list(filter(None, (unquoted(row.strip(MARGIN)) for row in _ROW_BREAK.split(line))))


def split_cells(line: str) -> Sequence[str]:
    """The cells of a separated row: as one string, where each is one character.

    >>> split_cells("A, B, C"), split_cells('"Qu";"I";"T"')
    ('ABC', ['Qu', 'I', 'T'])
    """
    if letters := _evenly_spaced_letters(line):
        return letters
    delimiter = next((mark for mark in ",;| " if mark in line), "\t")
    if '"' in line or line.startswith("'"):
        cells = _quoted_cells(line, delimiter)
    elif delimiter == " ":
        cells = line.split()
    else:
        cells = line.split(delimiter)
    joined = "".join(cells)
    if " " in joined or "\t" in joined:
        cells = list(map(str.strip, cells))
        joined = "".join(cells)
    return joined if len(joined) == len(cells) and all(cells) else cells


def _evenly_spaced_letters(line: str) -> str:
    """The usual row, with the same gap after every letter, is read by one slice. Others give nothing."""
    gap = _GAP.match(line, 1)
    if not gap:
        return ""
    letters = line[:: gap.end()]
    is_even = len(line) % gap.end() == 1 and line.count(gap[0]) == len(letters) - 1
    return letters if is_even and letters.isalpha() else ""


def _quoted_cells(line: str, delimiter: str) -> list[str]:
    import csv

    quote = "'" if line.startswith("'") else '"'
    try:
        return next(
            csv.reader([line], delimiter=delimiter, quotechar=quote, skipinitialspace=True, strict=True)
        )
    except csv.Error:  # a stray quote, or a field past csv's size limit: take the line as it stands
        return line.split(delimiter)
