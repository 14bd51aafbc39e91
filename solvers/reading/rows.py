"""Each way to see a row of tiles in one line. Only the lines around it can tell which is right."""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import IntEnum, auto
from itertools import groupby
from math import isqrt
from typing import NamedTuple

from solvers.model import limits
from solvers.model.letters import TYPED_QU, graphemes, is_letters
from solvers.reading.bits import PRINTED_TILES
from solvers.reading.lines import MARGIN, Rows


class Form(IntEnum):
    JOINED = auto()  # ABCD, or AQuCD
    LETTERS = auto()  # AQuCD, with Q and u as two tiles
    PAIRED = auto()  # AQUCD, with QU as one
    FIRST = auto()  # ABCD  word
    LAST = auto()  # word  ABCD
    DRAWN = auto()  # AB D, with a gap
    APART = auto()  # 1  A B C D  word
    SYMBOLS = auto()  # 1 A + B, with every symbol as a tile
    BOARD = auto()  # ABC/DEF/GHI: 25, as one row in a list of boards


# On a line where a form would give the same row as a plainer one, it is left out.
_PLAINER = {
    **dict.fromkeys([Form.LETTERS, Form.PAIRED, Form.FIRST, Form.DRAWN], Form.JOINED),
    Form.LAST: Form.FIRST,
    Form.SYMBOLS: Form.APART,
}


class Row(NamedTuple):
    tiles: Sequence[str]
    columns: Sequence[int] = ()  # of each tile: a character's, or a field's
    before: str = ""
    after: str = ""
    has_fields: bool = False  # as a row of a CSV file has

    @property
    def is_alone(self) -> bool:
        return not (self.before or self.after)


class Token(NamedTuple):
    text: str
    column: int
    end: int


_WRAPPING = "[]{}\"'‘’" + MARGIN
_FILLERS = (".", "#")
_LONGEST_MIXED_LINE, _LONGEST_BOARD_ROW = 100_000, 6
_GAP = re.compile(r" {0,3}[ \t,;|] {0,3}")
_TOKEN = re.compile(r"[^\s|\[\]]+")
_SEPARATOR = re.compile(r"[\s,;|]|\]\[")
_SHORT_TOKEN = re.compile(
    r"(?<![^\s,;|\"'‘\[(*])(?:[^\s,;|\"']|[^\W\d]{2}|[^\0-\x7f]{2,5})(?![^\s,;|\"'’\])*])"
)
_RUN = re.compile(r"(?:(?<![\d.])[.#]+)?[^\W\d_](?:[^\W\d_]|[.#\u0300-\u036f])*")
_CODE = re.compile(r"=|\w[(_]")
_PROSE = re.compile(r"\b(?:the|is|to|if|in|not) ")
_DRAWN = re.compile(r"(?:[^\W\d_]|[ .#])+")
_DRAWN_CELLS = re.compile(r"(?:\( ?\w\w? ?\) ?){3,}|(?:\w-){3,}\w")  # (A)(B)(C) or A-B-C-D
_ROW_NAME = re.compile(r"\s*(?:(?:row|line|die) ?\d{1,4} ?[:=]|[a-z]:)", re.IGNORECASE)
_ROW_BREAK = re.compile(r"/|[\]}][ ,]{0,3}[\[{]")
_WORD_BREAK = re.compile(r"[\s,;|\"']+|(?<=\w{3})-(?=\w{3})")
_SCORE = re.compile(r"(?:\s*[:=]|[\s,;])\s*\d[\d,]*$")
_PRINTED = re.compile(f"({'|'.join(PRINTED_TILES)})")
_CAPITAL_AND_SMALL = re.compile(r"([A-Z][a-z])")
_QU = re.compile(r"([Qq][Uu])")


def rows_in(typed: str) -> dict[Form, Row]:
    """
    >>> {form.name: row.tiles for form, row in rows_in("ELF   A Qu C").items()}["APART"]
    ['A', 'Qu', 'C']
    """
    text = typed.strip(MARGIN)
    if len(text) > 1 and text.isalpha():
        return _joined(text, typed.index(text[0]))
    if row := _evenly_spaced(typed, text):
        return {Form.APART: row} | (_as_drawn(typed) if len(text) <= _LONGEST_BOARD_ROW else {})
    if _DRAWN_CELLS.fullmatch(text):
        typed = text = re.sub(r"[-() ]+", " ", text).strip()
    if name := _ROW_NAME.match(typed):
        typed = " " * name.end() + typed[name.end() :]
    bare = typed.strip(_WRAPPING)
    rows = {} if _SEPARATOR.search(bare) or not bare else _joined(bare, typed.index(bare[0]))
    if _SHORT_TOKEN.search(typed, 0, 999):
        rows |= _apart(typed)
    if len(typed) < _LONGEST_MIXED_LINE:
        rows |= _beside_text(typed, rows)
    if len(board := board_in(text)) > 2 and len(set(map(len, board))) == 1:
        rows[Form.BOARD] = Row([tile for row in board for tile in row], range(len(board[0])))
    return rows


def _joined(text: str, indent: int) -> dict[Form, Row]:
    letters = graphemes(text)
    rows = {Form.JOINED: Row(letters, range(indent, indent + len(letters)))}
    if len(text) > 2 * limits.BOARD_SIDE:  # only boards and dice have tiles of two letters
        return rows
    if not (text.isupper() or text.islower()):
        if not _has_small_letters(_PRINTED.sub("", text)):
            letters_too = {} if "Qu" in text else {Form.LETTERS: rows[Form.JOINED]}  # HIMNQu lacks a face
            rows = {Form.JOINED: Row(_with_pairs(_PRINTED, text)), **letters_too}
        elif not _has_small_letters(_CAPITAL_AND_SMALL.sub("", text)):
            rows[Form.PAIRED] = Row(_with_pairs(_CAPITAL_AND_SMALL, text))
    elif "QU" in text.upper():
        rows[Form.PAIRED] = Row(_with_pairs(_QU, text))
    return rows


def _has_small_letters(text: str) -> bool:
    return any(map(str.islower, text))


def _with_pairs(pair: re.Pattern[str], text: str) -> list[str]:
    pieces = pair.split(text)  # runs of letters and pairs, by turns
    return [tile for at, piece in enumerate(pieces) for tile in ([piece] if at % 2 else graphemes(piece))]


def _beside_text(typed: str, rows: dict[Form, Row]) -> dict[Form, Row]:
    """A run of letters at either end of a line, and the whole line as it is drawn."""
    runs, more = list(_RUN.finditer(typed)), {}
    has_columns = "  " in typed.strip() or "\t" in typed.strip()
    is_running_text = _CODE.search(typed) or (_PROSE.search(typed) and not has_columns)
    ends = [] if is_running_text else runs[:1] + runs[1:][-1:]
    for form, run in zip((Form.FIRST, Form.LAST), ends, strict=False):
        before, after = typed[: run.start()].strip(_WRAPPING), typed[run.end() :].strip(_WRAPPING)
        if (before or after) and len(run[0]) > 2:
            more[form] = Row(_joined(run[0], 0)[Form.JOINED].tiles, (), before, after)
    return more if Form.JOINED in rows else more | _as_drawn(typed)


def _as_drawn(typed: str) -> dict[Form, Row]:
    """With each space as a gap."""
    if not _DRAWN.fullmatch(typed):
        return {}
    return {Form.DRAWN: Row(typed.replace(" ", ""), [at for at, tile in enumerate(typed) if tile != " "])}


def _evenly_spaced(typed: str, text: str) -> Row | None:
    """The usual row, with the same gap after every letter, is read by one slice."""
    if not (gap := _GAP.match(text, 1)):
        return None
    step, mark = gap.end(), gap[0].strip(" ")
    letters = text[::step]
    if len(text) % step != 1 or text.count(gap[0]) != len(letters) - 1 or not letters.isalpha():
        return None
    indent = typed[: typed.index(text[0])]
    first, step = (indent.count(mark), 1) if mark else (len(indent.expandtabs()), step)
    return Row(letters, range(first, first + len(letters) * step, step), has_fields=bool(mark))


def _apart(typed: str) -> dict[Form, Row]:
    """The longest run of tiles among a line's fields, or among its words."""
    ways = [(_fields(typed, mark), True) for mark in ",;|\t" if mark in typed]
    ways.append((_words(typed), False))
    runs = [(_longest_run(tokens), tokens, has_fields) for tokens, has_fields in ways]
    run, tokens, has_fields = max(runs, key=lambda way: len(way[0]))
    rows: dict[Form, Row] = {}
    for form, span in ((Form.APART, _without_margins(tokens, run)), (Form.SYMBOLS, run)):
        if span and _stands_out(tokens, span, has_fields):
            tiles, columns, _ = zip(*tokens[span.start : span.stop], strict=True)
            before, after = tokens[: span.start], tokens[span.stop :]
            row = Row(list(tiles), columns, _text(before, has_fields), _text(after, has_fields), has_fields)
            if row not in rows.values():
                rows[form] = row
    return rows


def _words(typed: str) -> list[Token]:
    return [Token(_unwrapped(m[0]), m.start(), m.end()) for m in _TOKEN.finditer(typed.expandtabs())]


def _fields(typed: str, mark: str) -> list[Token]:
    if "[" in typed or "{" in typed:
        typed = typed.strip(" ,;").strip("[]{} ")
    field = rf'( *"[^"]*" *|[^{mark}]*)(?:[{mark}]|$)'  # csv refuses a long field, and an indented quote
    fields = re.findall(field, typed) if '"' in typed else typed.split(mark)
    texts = (_unwrapped(field.strip()) for field in fields)
    return [Token(text, column, column + 1) for column, text in enumerate(texts) if text]


def _unwrapped(text: str) -> str:
    if len(text) > 1 and text[0] + text[-1] in ('""', "''", "‘’", "()", "**"):
        return text[1:-1].strip("* " if text[0] == "*" else " ")
    return text


def is_single(text: str) -> bool:
    return len(text) == 1 or (not text.isascii() and len(graphemes(text)) == 1)


def could_be_tile(text: str) -> bool:
    return is_single(text) or (len(text) < 9 and is_letters(text) and len(graphemes(text)) == 2)


def _is_usual_tile(text: str) -> bool:
    return (is_single(text) and is_letters(text)) or text in _FILLERS or text in (*PRINTED_TILES, *TYPED_QU)


def _longest_run(tokens: Sequence[Token]) -> range:
    longest, start = range(0), 0
    for are_tiles, run in groupby(could_be_tile(token.text) for token in tokens):
        span = range(start, start + len(list(run)))
        start = span.stop
        if are_tiles and len(span) > len(longest):
            longest = span
    return longest


def _without_margins(tokens: Sequence[Token], run: range) -> range:
    """Without the numbers and marks at its ends, and any letter that is nearer to a word at its side."""
    usual = [at for at in run if _is_usual_tile(tokens[at].text)]
    if len(usual) > 2:
        first, last = usual[0], usual[-1]
        after_first, before_last = _gap(tokens, first + 1), _gap(tokens, last)
        if first > 0 and after_first > max(_gap(tokens, first), before_last) + 1:
            del usual[0]
        if last + 1 < len(tokens) and before_last > max(_gap(tokens, last + 1) + 1, after_first):
            del usual[-1]
    return range(usual[0], usual[-1] + 1) if usual else range(0)


def _gap(tokens: Sequence[Token], at: int) -> int:
    return tokens[at].column - tokens[at - 1].end


def _stands_out(tokens: Sequence[Token], span: range, has_fields: bool) -> bool:
    """By its length, or by wide gaps at its sides, as the short words of a sentence do not."""
    if has_fields or len(span) > 4 or (len(span) > 2 and len(tokens) < 2 * len(span) + 2):
        return True
    edges = [(span.start, span.start - 1), (span.stop, span.stop)]
    return all(
        _gap(tokens, at) > 1 or not any(map(str.isalpha, tokens[side].text))
        for at, side in edges
        if 0 < at < len(tokens)
    )


def _text(tokens: Sequence[Token], has_fields: bool) -> str:
    gaps = ["\t" if has_fields else " " * _gap(tokens, at) for at in range(1, len(tokens))]
    return "".join(token.text + gap for token, gap in zip(tokens, [*gaps, ""], strict=False))


def rows_of_strings(texts: Sequence[str]) -> tuple[Rows, bool]:
    """A row from each, in the form that suits the most of them; and whether its tiles stand apart."""
    seen = list(map(rows_in, texts))
    ways = []
    for form in (Form.SYMBOLS, Form.JOINED, Form.LETTERS, Form.PAIRED):
        rows = [row_as(form, each) for each in seen]
        if all(row and row.is_alone for row in rows):
            ways.append(([row.tiles for row in rows if row], form is Form.SYMBOLS))
    return min(ways, key=lambda way: (len(set(map(len, way[0]))), way[1]), default=([], False))


def row_as(form: Form, rows: dict[Form, Row]) -> Row | None:
    return rows.get(form) or (row_as(_PLAINER[form], rows) if form in _PLAINER else None)


def rows_on_line(text: str) -> tuple[Rows, bool]:
    """The rows of `ABC/DEF`, `[A, B], [C, D]` or `ABC DEF`, and whether their tiles stand apart."""
    if "//" in text:
        return [], False
    has_breaks = _ROW_BREAK.search(text) is not None
    parts = (_ROW_BREAK if has_breaks else _WORD_BREAK).split(text, 2 * limits.BOARD_SIDE)
    parts = list(filter(None, (part.strip("[]{}" + MARGIN) for part in parts)))
    lengths = list(map(len, parts))
    are_like_rows = len(parts) > 2 and min(lengths) > 2 and max(lengths) - min(lengths) < 2
    return rows_of_strings(parts) if are_like_rows or (has_breaks and len(parts) > 1) else ([], False)


def without_score(text: str) -> str:
    return _SCORE.sub("", text).strip(_WRAPPING) if text[-1:].isdigit() else text


def board_in(text: str) -> Rows:
    """The rows of a whole board on one line, if its slashes, its spaces or its score show that it is one."""
    if not 8 < len(text) < 200:
        return []
    board = without_score(text)
    rows = rows_on_line(board)[0] if "/" in board or "," not in board else []
    if not rows and board != text:
        ways = [row.tiles for row in rows_in(board).values() if row.is_alone]
        squares = (tiles for tiles in ways if isqrt(len(tiles)) ** 2 == len(tiles))
        rows = next((folded(tiles, isqrt(len(tiles))) for tiles in squares), [])
    return rows if rows and len(rows[0]) > 2 and all(is_letters("".join(row)) for row in rows) else []


def folded(tiles: Sequence[str], width: int) -> Rows:
    """One run of tiles as rows."""
    return [tiles[start : start + width] for start in range(0, len(tiles), width)]
