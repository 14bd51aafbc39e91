"""Proposes lattices that are written on one line, or as one run of letters."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from math import isqrt

from solvers.model.letters import SQUARE_COUNTS, is_letters
from solvers.reading.lattice import Form, Lattice, folded
from solvers.reading.rows import MARGIN, is_single, row_of
from solvers.reading.sheet import Sheet, unwrapped
from solvers.reading.tiles import Rows, is_day_four, misfits, split_tiles
from solvers.search.sightings import english_share

_ROW_BREAK = re.compile(r"/|[\]}][ ,]{0,3}[\[{]")
_WORD_BREAK = re.compile(r"[\s,;|\"']+|-")
_SCORE = re.compile(r"(?:\s*:|[\s,;])\s*\d{1,9}$")
_SIZED_RUN = re.compile(r"(\d{1,4})(?:[ ,xX×](\d{1,4}))?[ ,:;]+([^\W\d_]\D*)")
_LONGEST_BARE_RUN = 900  # tiles; a longer one is a square only if its size or its words say so
_FIRST_FEW = 50  # a line that is a grid comes before any long list


def one_line_lattices(sheet: Sheet) -> Iterator[Lattice]:
    for number, lines in enumerate(sheet.paragraphs(0, len(sheet.lines))):
        if boards := _boards(lines, sheet):
            yield boards
            if boards.form is not Form.SOLID:
                continue
        for index in dict.fromkeys([*lines[:2], lines[-1]]):
            text = sheet.lines[index]
            if rows := rows_on_line(text):
                lattice = Lattice(rows, [index] * len(rows), Form.ONE_LINE)
                lattice.handicap = 3 * (lattice.fault is not None) + 2 * (len(rows) < 3)
                yield lattice
            elif rows := _sized_run(text):
                yield Lattice(rows, [index] * len(rows), Form.ONE_LINE)
            elif len(rows := _even_words(text)) > 2:
                lattice = Lattice(rows, [index] * len(rows), Form.ONE_LINE)
                lattice.handicap, lattice.needs_support = 3, not lattice.is_square or bool(lattice.fault)
                yield lattice
            elif number < _FIRST_FEW or len(text) in SQUARE_COUNTS:
                yield from _one_row(text, index, lines, sheet)


def _one_row(text: str, index: int, paragraph: range, sheet: Sheet) -> Iterator[Lattice]:
    neighbours = [sheet.line(index - 1), sheet.line(index + 1)]
    if _WORD_BREAK.search(text.replace("-", "")) or len(text) in map(len, neighbours):
        return
    if not (text[0] in ".#" or text[0].isalpha() or sheet.guide.takes_any_symbols):
        return
    lattice = Lattice(split_tiles([text]), [index], Form.ONE_LINE)
    is_board = lattice.size[1] in SQUARE_COUNTS[1:] and (index == paragraph.start or len(paragraph) == 2)
    is_board = is_board and all(
        len(other) < len(text) for other in sheet.lines[index + 1 : paragraph.stop][:9]
    )
    lattice.needs_support = (len(paragraph) > 1 and not is_board) or (text.istitle() and 2 < len(text) < 16)
    yield lattice


def rows_on_line(text: str) -> Rows:
    """The rows of `ABC/DEF` or `[A, B], [C, D]`; none if the line is not written so."""
    if not _ROW_BREAK.search(text) or text[0] in "0123456789<" or "//" in text:
        return []
    parts = [unwrapped(part.strip("[]{}" + MARGIN)) for part in _ROW_BREAK.split(text)]
    return rows_of_strings(texts) if len(texts := list(filter(None, parts))) > 1 else []


def rows_of_strings(texts: Sequence[str]) -> Rows:
    """None unless they are all written alike, as tiles with or without gaps."""
    if not any(_WORD_BREAK.search(text.replace("-", "")) for text in texts):
        return split_tiles(texts) if texts else []
    rows = [row.cells for row in map(row_of, texts) if row and not (row.before or row.after)]
    return rows if len(rows) == len(texts) else []


def _sized_run(text: str) -> Rows:
    """The rows of `2x3 ABCDEF`."""
    if not (match := _SIZED_RUN.fullmatch(text)):
        return []
    height, width, tiles = int(match[1]), int(match[2] or match[1]), re.sub("[ ,]", "", match[3])
    return folded(tiles, width) if min(height, width) > 1 and height * width == len(tiles) else []


def _even_words(text: str) -> Rows:
    words = list(filter(None, _WORD_BREAK.split(text, 2001)))
    if not 2 < len(words) < 2000 or not all(len(word) > 2 and is_letters(word) for word in words):
        return []
    rows = split_tiles(words)
    return rows if misfits(rows) <= (len(rows) > 5 < len(rows[0])) else []


def _boards(lines: range, sheet: Sheet) -> Lattice | None:
    """Lines that are each a whole board, as their slashes, their spaces or their scores show."""
    first = sheet.lines[lines[0]]
    is_scored = _SCORE.search(first[-20:]) is not None
    if not (is_scored or (len(lines) > 1 and not first.isalpha())):
        return None
    rows = _rows_of_board(first)
    tiles = [tile for row in rows for tile in row]
    size = (len(rows), len(rows[0])) if len(rows) > 1 else (isqrt(len(tiles)), isqrt(len(tiles)))
    is_board = min(size) > 2 and size[0] * size[1] == len(tiles) and all(map(is_letters, tiles))
    if not is_board or (len(rows) == 1 and not is_scored):
        return None
    if "/" not in first and (size[0] != size[1] or english_share(["".join(row) for row in rows]) > 0.3):
        return None
    boards = [[tile for row in _rows_of_board(sheet.lines[at]) for tile in row] for at in sheet.each(lines)]
    is_mixed = any(("/" in sheet.lines[at]) != ("/" in first) for at in lines)
    if is_mixed or any(2 * len(board) < len(tiles) for board in boards):
        return None
    if len(boards) == 1:
        return Lattice(folded(tiles, size[1]), [lines[0]] * size[0], Form.ONE_LINE)
    lattice = Lattice(boards, lines, Form.CELLS if "/" in first or is_scored else Form.SOLID)
    lattice.board_size = size
    return lattice


def _rows_of_board(line: str) -> Rows:
    text = _SCORE.sub("", line[:999])
    return (rows_on_line(text) or _even_words(text) or rows_of_strings([text])) if text else []


def foldings(run: Lattice, stated: Sequence[int]) -> Iterator[Lattice]:
    """A run of tiles, across or down, as the square or the stated rectangle that it fills."""
    height, width = run.size
    if run.fault or min(height, width) > 1 or (not is_single(run.rows[0][0]) and height > 1):
        return
    tiles = run.rows[0] if height == 1 else [row[0] for row in run.rows]
    side = isqrt(len(tiles))
    if run.needs_support and len(tiles) < 16 and not stated:
        return
    is_stated = len(stated) == 2 and stated[0] * stated[1] == len(tiles) and min(stated) > 1
    if not is_stated and (side < 3 or side * side != len(tiles)):
        return
    # With no words to tell, a short row is a board as it stands, and a day-4 grid may be one row.
    stays = (height == 1 and len(tiles) in SQUARE_COUNTS) or is_day_four("".join(tiles[:400]))
    for is_swapped, columns in enumerate(dict.fromkeys(reversed(stated) if is_stated else [side])):
        rows = folded(tiles, columns)
        lattice = Lattice(rows, [run.start] * len(rows), Form.ONE_LINE)
        lattice.stop, lattice.sides = run.stop, run.sides
        lattice.needs_support = run.needs_support or stays or len(tiles) > _LONGEST_BARE_RUN
        lattice.handicap = run.handicap + (4 if stays else 1) + is_swapped
        yield lattice
