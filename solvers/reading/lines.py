"""The lines that every format becomes, and those of a text.

A long run of like lines, such as a large grid or a long list, is abridged. A few at each end stand as usual,
and the others take the role of the line above them. So the work of choosing does not grow with the run.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import repeat
from typing import NamedTuple

from solvers.model import limits
from solvers.model.errors import PuzzleError
from solvers.model.letters import TYPED_QU
from solvers.model.page import Piece
from solvers.model.record import ExplainedLine

MARGIN = " \t,;|"  # indents, empty cells and a table's sides

Rows = Sequence[Sequence[str]]  # each a list of tiles, or a string of one-character tiles

_LONG_RUN, _KEPT_AT_EACH_END = 200, 12  # lines
_MOST_SHOWN = 200  # characters, rows or words
_LEAST_PIECE, _MOST_PIECE = 2**9, 2**16  # characters
_AROUND_TILES = dict.fromkeys(map(ord, "0123456789\"'/:=[]" + MARGIN))
_NO_ENTRY = re.compile(r"\n(?:[#%]|//|[^\W\d][\w -]*[:=]|(?!.*[^\W\d_]{2}))")  # or a line of no words
_GRID_AMID_WORDS = re.compile(r"([^\0-\x07])\1{7}")  # eight lines of one length, from eight letters up
_LINE_END = re.compile(r"\n+|\Z")


class Role(str, Enum):
    TITLE = "title"
    SETTING = "setting"
    SIZE = "size"
    NUMBERS = "numbers"  # a size or a count; only the grid and the words can tell
    GRID_HEADING = "grid heading"
    GRID = "grid"
    WORDS_HEADING = "list heading"
    WORDS = "words"
    HEADED_WORDS = "headed words"
    HEADING = "heading"  # any other, such as `Birds:`
    KEY_HEADING = "key heading"
    KEY = "answer key"
    OUTPUT = "output"
    NOTE = "note"
    COMMENT = "comment"
    DIVIDER = "divider"

    __hash__ = str.__hash__  # an Enum's own is written in Python, and roles are keys in the innermost loop


LISTS = (Role.WORDS, Role.HEADED_WORDS)
KEYS = (Role.KEY_HEADING, Role.KEY)
UNSEEN = (Role.COMMENT, Role.DIVIDER, Role.NUMBERS, Role.SIZE)  # the next line goes on as if they were empty


class Table(NamedTuple):
    """Rows that the format itself has found."""

    rows: Rows  # an empty cell is ""
    are_apart: bool = True  # its tiles
    numbers: Sequence[int] = ()  # the line of each row
    pieces: Sequence[Sequence[Piece | None]] = ()
    fault: str = ""


class Member(NamedTuple):
    """A named value in JSON or code."""

    key: str
    value: object
    role: Role | None = None  # if its name says
    lists: Sequence[Sequence[str]] = ()  # the ways to take words from it, the likeliest first
    fault: str = ""  # why it cannot be words


class Line:
    gap = 0  # the empty lines above it
    rest = ""  # the like lines that it stands for, each with its line end
    has_even_rest = False  # they have equally many tiles
    count = 1  # itself and those
    table: Table | None = None
    member: Member | None = None
    pieces: Sequence[Piece] = ()  # of a page, which it was made from
    is_large = False  # its type, beside that of the lines near it

    def __init__(self, typed: str, number: int | None, page: int = 0) -> None:
        self.typed, self.text = typed, typed.strip(MARGIN)
        self.page = page  # of a document; or which object of a JSON file holds it
        self.number = number  # from 1; a page has none that its user could see

    def unabridged(self) -> Iterator[Line]:
        yield self
        yield from each_line(self.rest, self.number and self.number + 1)


def explained(line: Line, role: Role, words: Sequence[str] = ()) -> Iterator[ExplainedLine]:
    """For `--explain`: a line, each row of its table, or the like lines that it stands for."""
    name = (Role.WORDS if role in LISTS else role).value
    texts = [(line.number, line.typed.rstrip())]
    if line.table and line.table.rows:
        rows = (" ".join(tile or " " for tile in row[:_MOST_SHOWN]) for row in line.table.rows[:_MOST_SHOWN])
        texts = list(zip(line.table.numbers or repeat(None), rows, strict=False))
    own = list(words[: 1 if line.rest else _MOST_SHOWN])
    for number, text in texts:
        shown = text if len(text) <= _MOST_SHOWN else text[:_MOST_SHOWN] + "…"
        yield {"line": number, "role": name, "text": shown, "words": own}
    if line.rest:
        yield explained_run(line.number and line.number + 1, line.count - 1, name)


def explained_run(first: int | None, count: int, role: str) -> ExplainedLine:
    return {"line": first, "role": role, "text": f"… and {count:,} more such lines", "words": []}


def lines_in(text: str, first: int | None = 1) -> list[Line]:
    """The lines that are not empty. `first` is the number of the first. Raises PuzzleError."""
    parts = list(_parts(text))
    if sum(part.text.count("\n") - part.text.count("\n\n") for part in parts) > limits.LINES:
        raise PuzzleError(f"the file has over {limits.LINES:,} lines of mixed sorts, which is the limit")
    return list(_lines_of_parts(parts, first))


def pieces_of(text: str) -> Iterator[tuple[str, int]]:
    """Whole lines, a few at first and then many at a time, with the number of the first."""
    start, number = 0, 1
    while start < len(text):
        stop = _end_of_piece(text, start, _MOST_PIECE if start else 8 * _LEAST_PIECE)
        piece = text[start:stop] + "\n" * (text[stop - 1] != "\n")
        yield piece, number
        start, number = stop, number + piece.count("\n")


def each_line(text: str, first: int | None, gap: int = 0) -> Iterator[Line]:
    """Those that are not empty, unabridged."""
    for place, typed in enumerate(text.split("\n")):
        if (line := Line(typed, first and first + place)).text:
            line.gap, gap = gap, 0
            yield line
        else:
            gap += 1


def tiles_of(rest: str) -> str:
    """Like lines without their separators and numbers."""
    tiles = rest.translate(_AROUND_TILES)
    return tiles.replace("\n\n", "\n").lstrip("\n") if "\n\n" in tiles else tiles


def with_qu_as(text: str, symbol: str) -> str:
    for typed in TYPED_QU:
        text = text.replace(typed, symbol)
    return text


def are_even(rows: str, width: int) -> bool:
    """Is each line so long?"""
    count = rows.count("\n")
    return len(rows) == count * (width + 1) and rows[width :: width + 1] == "\n" * count


class _Part(NamedTuple):
    text: str  # lines that are read one by one
    rest: str = ""  # the like lines that follow them
    has_even_rest: bool = False
    spacing: int = 1  # 2 if each of those has an empty line above it


def _lines_of_parts(parts: Sequence[_Part], number: int | None) -> Iterator[Line]:
    gap = 0
    for text, rest, has_even_rest, spacing in parts:
        lines, line_ends = list(each_line(text, number, gap)), rest.count("\n")
        if lines and rest:
            last = lines[-1]
            last.rest, last.has_even_rest, last.count = rest, has_even_rest, 1 + line_ends // spacing
        yield from lines
        number = number and number + text.count("\n") + line_ends
        gap = int(rest.endswith("\n\n"))


def _parts(text: str) -> Iterator[_Part]:
    done = start = 0
    while start < len(text):
        stop = _end_of_piece(text, start, _LEAST_PIECE)
        if likeness := _likeness(text[start:stop]):
            stop, spacing = _end_of_run(text, stop, likeness), 2 if likeness.is_double_spaced else 1
            if text.count("\n", start, stop) > _LONG_RUN * spacing:
                head, tail = start, stop
                for _ in range(_KEPT_AT_EACH_END * spacing):
                    head, tail = text.index("\n", head) + 1, text.rindex("\n", 0, tail - 1) + 1
                head -= spacing - 1
                yield _Part(text[done:head], text[head:tail], likeness.tiles > 0, spacing)
                done = tail
        start = stop
    yield _Part(text[done:])


def _end_of_piece(text: str, start: int, size: int) -> int:
    end = _LINE_END.search(text, start + size)
    return end.end() if end else len(text)


def _end_of_run(text: str, stop: int, likeness: _Likeness) -> int:
    size = _LEAST_PIECE
    while size >= _LEAST_PIECE and stop < len(text):
        end = _end_of_piece(text, stop, size)
        is_alike = _likeness(text[stop:end]) == likeness
        stop, size = (end, min(2 * size, _MOST_PIECE)) if is_alike else (stop, size // 4)
    return stop


class _Likeness(NamedTuple):
    tiles: int  # on each line; 0 for a list, whose lines are of any length
    has_digits: bool
    is_double_spaced: bool


def _likeness(piece: str) -> _Likeness | None:
    """What the lines of a piece share, if they are all rows or all words."""
    if is_double_spaced := "\n\n" in piece:
        if 2 * piece.count("\n\n") != piece.count("\n"):
            return None
        piece = piece.replace("\n\n", "\n")
    tiles = piece.translate(_AROUND_TILES)
    if width := _even_width(tiles) or _even_width(with_qu_as(tiles, "Q")):
        has_digits = len(tiles) < len(piece) and any(digit in piece for digit in "0123456789")
        return _Likeness(width, has_digits, is_double_spaced)
    lines = piece.split("\n")[:-1]
    if not lines or not (all(map(str.isalpha, lines)) or not _NO_ENTRY.search("\n" + piece[:-1])):
        return None
    has_grid = " " not in piece and _GRID_AMID_WORDS.search("".join(map(chr, map(len, lines[:-1]))))
    return None if has_grid else _Likeness(0, False, is_double_spaced)


def _even_width(rows: str) -> int:
    """0 if they differ."""
    width = rows.find("\n")
    return width if width > 0 and are_even(rows, width) else 0
