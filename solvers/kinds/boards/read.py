"""Reads a file of boards, one a line. The kind is known, so any other line is a label or a fault."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from math import isqrt
from typing import NamedTuple

from solvers.formats.text import text_of
from solvers.kinds.boggle import is_on_board
from solvers.model.display import counted
from solvers.model.errors import PuzzleError, quoted
from solvers.model.grid import Grid
from solvers.model.letters import BLOCK, SQUARE_COUNTS, is_tile
from solvers.model.puzzle import Contents, Guide, Puzzle
from solvers.model.settings import Stated
from solvers.model.textfiles import is_text
from solvers.reading.labels import label_of
from solvers.reading.lines import (
    Line,
    Role,
    are_even,
    each_line,
    explained,
    explained_run,
    pieces_of,
    tiles_of,
    with_qu_as,
)
from solvers.reading.rows import rows_in, rows_on_line, without_score

_FEWEST_TILES, _LONGEST_LINE = 9, 4096
_LINES_ASKED, _MOST_WARNINGS = 100, 3
_UNEVEN = -1  # as the width of a board
_PRIVATE_USE = 0xF0000
_QU = "!"  # which is no tile, so that it can stand in for that one
_SHAPES = bytes.maketrans(
    bytes(filter(lambda code: chr(code).isalpha(), range(128))) + b"!123456789", b"a" * 53 + b"0" * 9
)


class Board(NamedTuple):
    tiles: Sequence[str]
    width: int  # 0 if the line does not show its rows


def _boards_on(line: str) -> Iterator[Board]:
    """Each way to see one in a line, the likeliest first.

    >>> next(_boards_on("quit/eat/sea: 42"))
    Board(tiles=['qu', 'i', 't', 'e', 'a', 't', 's', 'e', 'a'], width=3)
    """
    text = without_score(line[:_LONGEST_LINE])
    if rows := rows_on_line(text)[0]:
        width = len(rows[0]) if len(set(map(len, rows))) == 1 else _UNEVEN
        yield Board([tile for row in rows for tile in row], width)
    yield from (Board(row.tiles, 0) for row in rows_in(text).values() if row.is_alone)
    yield Board(text.split(), 0)


def _is_board(board: Board) -> bool:
    return len(board.tiles) >= _FEWEST_TILES and board.width != _UNEVEN and all(map(is_on_board, board.tiles))


def _usual_board(lines: Sequence[Line], guide: Guide) -> tuple[int, int] | None:
    """The tiles and the width that most of these lines have, so that a bad first line is the one blamed."""
    seen = [
        dict.fromkeys((len(each.tiles), each.width) for each in _boards_on(line.text) if _is_board(each))
        for line in lines
    ]
    if 2 * sum(map(bool, seen)) < sum(label_of(line, guide) is None for line in lines):
        return None
    sizes = Counter(size for sizes in seen for size in sizes)

    def likelihood(size: tuple[int, int]) -> tuple[int, bool, bool]:
        return sizes[size], size[1] > 0, isqrt(size[0]) ** 2 == size[0]

    return max(sizes, key=likelihood, default=None)


def read_boards(data: bytes, guide: Guide) -> Contents | None:
    """A grid with a board in each row; or None, if the file is not lines of boards. Raises PuzzleError."""
    if not is_text(data) or re.match(rb"\W*[\[{]", data[:_LONGEST_LINE]):
        return None
    text = text_of(data)
    lines = (line for piece, number in pieces_of(text) for line in each_line(piece, number))
    if not (usual := _usual_board(list(islice(lines, _LINES_ASKED)), guide)):
        return None
    reader = _Reader(*usual, guide)
    for piece, number in guide.deadline.each(pieces_of(text)):
        reader.read(piece, number)
    return reader.contents()


class _Reader:
    def __init__(self, cells: int, width: int, guide: Guide) -> None:
        self._cells, self._guide = cells, guide
        self._width = width or (isqrt(cells) if isqrt(cells) ** 2 == cells else cells)
        self._stated = Stated(guide.settings)
        self._symbols = {"Qu": _QU}
        self._rows: list[str] = []
        self._first_line = 0
        self._notes: list[Line] = []

    def read(self, piece: str, first: int) -> None:
        explanation = self._guide.explanation
        if self._first_line and (rows := self._regular_rows(piece)):
            self._rows.append(rows)
            if explanation is not None:
                explanation.append(explained_run(first, rows.count("\n"), Role.GRID.value))
            return
        for line in each_line(piece, first):
            role = self._read_line(line)
            if explanation is not None:
                explanation.extend(explained(line, role))

    def _regular_rows(self, piece: str) -> str:
        """The rows, if all the lines are good boards. They have few shapes, so only those are read."""
        if not piece.isascii() or _QU in piece:
            return ""
        return self._rows_by_shape(piece) or self._rows_by_shape(with_qu_as(piece, _QU))

    def _rows_by_shape(self, piece: str) -> str:
        shapes = piece.encode().translate(_SHAPES)
        first = shapes[: shapes.index(b"\n") + 1]
        is_uniform = shapes == first * (len(shapes) // len(first))
        for shape in filter(None, [first.strip()] if is_uniform else set(shapes.split(b"\n"))):
            if self._board_or_fault(shape.decode())[1]:
                return ""
        if is_uniform and first == b"a" * self._cells + b"\n":
            return piece
        return rows if are_even(rows := tiles_of(piece), self._cells) else ""

    def _board_or_fault(self, text: str) -> tuple[Board, str]:
        """The way to see a board that has no fault, or else the likeliest."""
        judged = ((board, self._fault_of(board)) for board in _boards_on(text))
        first = next(judged)
        board, fault = first
        return next((each for each in judged if not each[1]), first) if fault and not board.width else first

    def _fault_of(self, board: Board) -> str:
        if (odd := next((tile for tile in board.tiles if not is_on_board(tile)), None)) is not None:
            return f"{quoted(odd)} is not a Boggle tile; write one or two letters, or {BLOCK} for a block"
        if len(board.tiles) != self._cells:
            return f"this board has {counted(len(board.tiles), 'tile')}, but the others have {self._cells}"
        if board.width not in (0, self._width):
            return f"the rows of this board do not each have {self._width} tiles, as the others do"
        return ""

    def _read_line(self, line: Line) -> Role:
        self._guide.deadline.check()
        board, fault = self._board_or_fault(line.text)
        if not fault:
            self._rows.append("".join(map(self._symbol_of, board.tiles)) + "\n")
            self._first_line = self._first_line or line.number or 0
            return Role.GRID
        label = label_of(line, self._guide)
        if label and label.role in (Role.SETTING, Role.SIZE):
            self._stated.add(label.name if label.role is Role.SETTING else "size", label.value, line.number)
        if label and label.role in (Role.SETTING, Role.SIZE, Role.COMMENT, Role.DIVIDER):
            return label.role
        if self._first_line or not self._is_heading(line.text, board):
            raise PuzzleError(fault, line.number)
        self._notes.append(line)
        return Role.NOTE

    def _is_heading(self, text: str, board: Board) -> bool:
        """Rather than a mistyped board, or one of another size."""
        is_near = abs(len(board.tiles) - self._cells) <= 2 or len(board.tiles) in SQUARE_COUNTS
        is_one_run = board.width != _UNEVEN and " " not in text
        return "/" not in text and not (is_near and (is_one_run or all(map(is_tile, text.split()))))

    def _symbol_of(self, tile: str) -> str:
        if len(tile) == 1:
            return tile
        return self._symbols.setdefault(tile, chr(_PRIVATE_USE + len(self._symbols)))

    def contents(self) -> Contents:
        tiles = {symbol: tile for tile, symbol in self._symbols.items()}
        grid = Grid("".join(self._rows), self._cells, tiles)
        height = self._cells // self._width
        puzzle = Puzzle(
            grid,
            settings=self._stated.settings(),
            row_lines=range(self._first_line, self._first_line + grid.height),
            setting_lines=self._stated.lines,
            board_size=(height, self._width) if height > 1 else None,
        )
        passed_over = [
            f"line {line.number} is no board, and is passed over: {quoted(line.text)}" for line in self._notes
        ]
        return Contents([puzzle], passed_over[:_MOST_WARNINGS], [line.number or 0 for line in self._notes])
