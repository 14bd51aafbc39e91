"""One line as a row of separated cells, and what stands beside them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from solvers.model.letters import graphemes, is_letters

MARGIN = " \t,;|"  # indents, empty cells and a table's sides

_LONG_LINE, _LONGEST_MIXED_LINE = 400, 100_000
_TOKEN = re.compile(r"[^\s|\[\]]+")
_GAP = re.compile(r" {0,3}[ \t,;|] {0,3}")
_LONE_CHARACTER = re.compile(r"(?<![^\s,;|\"'\[])[^\s,;|\"'](?:[^\0-\x7f]{1,4})?(?![^\s,;|\"'\]])|Qu\b")
_NUMBER = re.compile(r"[(\[]?-?\d{1,4}[.:)\]]?")
_ROW_LABEL = re.compile(
    r"\s*(?:(?:row|line|die) ?\d{1,4} ?[:=]|\w:|\[ ?\d{1,4}\]|\d{1,4} ?[|:])", re.IGNORECASE
)


class Token(NamedTuple):
    text: str
    place: int  # its column: a character's, or a field's
    end: int


class Row(NamedTuple):
    cells: Sequence[str]
    places: Sequence[int]
    before: str = ""
    after: str = ""
    has_fields: bool = False  # so an empty place is an empty cell, and not loose typing


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def is_single(text: str) -> bool:
    return len(text) == 1 or (not text.isascii() and len(graphemes(text)) == 1)


def could_be_tile(text: str) -> bool:
    return is_single(text) or (is_letters(text) and len(graphemes(text)) == 2) or is_number(text)


def row_of(line: str) -> Row | None:
    """The longest run of tiles on a line, if it is a row or a part of one.

    >>> row_of("ELF   A Qu C")
    Row(cells=['A', 'Qu', 'C'], places=[6, 8, 11], before='ELF', after='', has_fields=False)
    """
    if row := _evenly_spaced(line):
        return row
    if len(line) > _LONG_LINE and (row := _nothing_but_tiles(line)):
        return row
    if len(line) > _LONGEST_MIXED_LINE:
        return None
    if not _LONE_CHARACTER.search(line) and len(line.strip(MARGIN).split(" ")[0].split(",")[0]) > 4:
        return None
    if label := _ROW_LABEL.match(line):
        line = " " * label.end() + line[label.end() :]
    marks = [mark for mark in ",;|\t" if mark in line.strip(MARGIN) or line.count(mark) > 2]
    ways = [_run_of_tiles(_fields(line, mark), True) for mark in marks]
    ways.append(_run_of_tiles(_words(line), False))
    return max(filter(None, ways), key=lambda row: len(row.cells), default=None)


def _evenly_spaced(line: str) -> Row | None:
    """The usual row, with the same gap after every letter, is read by one slice."""
    row = line.strip(MARGIN)
    if not (gap := _GAP.match(row, 1)):
        return None
    step, mark = gap.end(), gap[0].strip(" ")
    letters = row[::step]
    if len(row) % step != 1 or row.count(gap[0]) != len(letters) - 1 or not letters.isalpha():
        return None
    indent = line[: line.index(row[0])]
    first, step = (indent.count(mark), 1) if mark else (len(indent.expandtabs()), step)
    return Row(letters, range(first, first + len(letters) * step, step), has_fields=bool(mark))


def _nothing_but_tiles(line: str) -> Row | None:
    """A quick way for a long row with no gaps and nothing at its side but its number."""
    if line.startswith((",", ";", "\t")):
        return None
    row = line.strip(MARGIN + "[]{}").replace('"', "").replace("'", "")
    mark = next((mark for mark in ",;|\t" if mark in row), None)
    cells = row.replace(" ", "").split(mark) if mark else row.split()
    if not all(map(could_be_tile, set(cells))) or (not mark and ("   " in row or line.startswith("   "))):
        return None
    tiles = joined if len(joined := "".join(cells)) == len(cells) else cells
    return Row(tiles, range(len(cells)), has_fields=mark is not None)


def _words(line: str) -> list[Token]:
    return [Token(_unquoted(m[0]), m.start(), m.end()) for m in _TOKEN.finditer(line.expandtabs())]


def _fields(line: str, mark: str) -> list[Token]:
    if "[" in line or "{" in line:
        line = line.strip(" ,;").strip("[]{} ")
    fields = _quoted_fields(line, mark) if '"' in line else line.split(mark)
    texts = (_unquoted(field.strip()) for field in fields)
    return [Token(text, place, place + 1) for place, text in enumerate(texts) if text]


def _quoted_fields(line: str, mark: str) -> list[str]:
    import csv

    try:
        return next(csv.reader([line], delimiter=mark, skipinitialspace=True, strict=True))
    except csv.Error:  # a stray quote, or a field past csv's size limit: take the line as it stands
        return line.split(mark)


def _unquoted(text: str) -> str:
    if text.startswith("**") and text.endswith("**") and len(text) > 4:
        return text[2:-2]
    is_quoted = len(text) > 1 and text[0] + text[-1] in ('""', "''", "‘’", "()")
    return text[1:-1].strip() if is_quoted else text


def _run_of_tiles(tokens: list[Token], has_fields: bool) -> Row | None:
    runs = [list(run) for is_tile, run in groupby(tokens, lambda token: could_be_tile(token.text)) if is_tile]
    if not runs:
        return None
    run = max(runs, key=lambda run: sum(is_single(token.text) + 0.1 for token in run))
    start = tokens.index(run[0])
    stop = start + len(run)
    stop -= _of_the_side(tokens[start : stop + 1], stop < len(tokens), has_fields)
    mirrored = [Token(text, -end, -place) for text, place, end in reversed(tokens[max(start - 1, 0) : stop])]
    start += _of_the_side(mirrored, start > 0, has_fields)
    run, others = tokens[start:stop], len(tokens) - (stop - start)
    letters = sum(is_single(token.text) and not token.text.isdigit() for token in run)
    if others and letters < 3 and not (letters and _is_set_off(tokens, start, stop, has_fields)):
        letters = sum(is_single(token.text) and token.text.isalpha() for token in tokens)
        if 2 * letters <= len(tokens):
            return None
    cells, places = [token.text for token in run], [token.place for token in run]
    before, after = (_joined(side, has_fields) for side in (tokens[:start], tokens[stop:]))
    return Row(cells, places, before, after, has_fields)


def _of_the_side(tokens: list[Token], ends_in_word: bool, has_fields: bool) -> int:
    """How many of the last tiles belong with the words at the side: a bullet, say, or the word OX."""
    run = len(tokens) - ends_in_word
    if run < 3:
        return 0
    gaps = [tokens[at].place - tokens[at - 1].end for at in range(1, len(tokens))]
    wide = min(gaps[: run - 1]) + (0 if has_fields else 1)
    count = 0
    for last in range(1, min(4, run - 1)):
        is_word = not (is_single(tokens[run - last].text) and is_letters(tokens[run - last].text))
        if not (is_word or (ends_in_word and gaps[run - last] <= 1 and not has_fields)):
            break
        if gaps[run - last - 1] > wide and tokens[run - last].text not in (".", "#", "Qu"):
            count = last
    return count


def _is_set_off(tokens: list[Token], start: int, stop: int, has_fields: bool) -> bool:
    edges = [at for at in (start, stop) if 0 < at < len(tokens)]
    is_wide = all(tokens[at].place - tokens[at - 1].end > (0 if has_fields else 2) for at in edges)
    return is_wide and all(token.text.isalpha() for token in tokens[start:stop])


def _joined(tokens: list[Token], has_fields: bool) -> str:
    text, end = "", tokens[0].place if tokens else 0
    for token in tokens[:200]:
        text += ("\t" if has_fields else " " * (token.place - end)) + token.text
        end = token.end
    return text.strip(MARGIN)
