"""Reads a file of boards, one a line, which may be far too long for the general reader."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from math import isqrt
from string import ascii_letters, digits
from typing import NamedTuple

from solvers.model.errors import PuzzleError, quoted
from solvers.model.grid import Grid
from solvers.model.letters import BLOCK, SQUARE_COUNTS, graphemes, is_tile
from solvers.model.phrasing import counted
from solvers.model.puzzle import Contents, Guide
from solvers.model.settings import setting_name
from solvers.model.textfiles import decode
from solvers.reading.draft import Draft

_FEWEST_TILES = 9
_HEAD_BYTES, _BYTES_A_PIECE = 2**14, 2**16
_NOT_LINES = re.compile(rb"\0|^\W*[\[{]|^%PDF|^PK")  # JSON, and documents
_COMMENT = re.compile(r"(?:#|//|%)(?:\s|$)")
_SETTING = re.compile(r"([A-Za-z][\w -]{1,19}?)\s*[:=]\s*(.+)")
_SCORE = re.compile(r"(?:\s*[:=]|[\s,;])\s*\d[\d,]*$")
_BREAKS = re.compile(r"[\s,;|\"']+")
_LONG_TILES = "(?i)qu|.", "[A-Z][a-z]|."
_PRIVATE_USE = 0xF0000

# A line's shape has one letter for all letters, and one digit for all digits. `!` stands in for Qu.
_QU = "!"
_SHAPES = bytes.maketrans(f"{ascii_letters}{_QU}{digits}".encode(), b"a" * 53 + b"0" * 10)
_AROUND_TILES = digits.encode() + b" \t/,;:=|\"'"


class Board(NamedTuple):
    tiles: Sequence[str]
    width: int  # 0 if the line does not show its rows


def _tiles_in(text: str, count: int) -> Sequence[str]:
    """Qu is one tile, and so is Th among capitals, if that is how the text makes up the count."""
    if len(parts := _BREAKS.split(text)) > 1:
        return parts
    letters = graphemes(text)
    for pattern in _LONG_TILES if len(letters) != count else ():
        if len(joined := re.findall(pattern, text)) == count:
            return joined
    return letters


def _board_on(line: str, height: int, width: int) -> Board:
    """
    >>> _board_on("quit/eat/sea: 42", 3, 3)
    Board(tiles=['qu', 'i', 't', 'e', 'a', 't', 's', 'e', 'a'], width=3)
    """
    text = _SCORE.sub("", line).strip(" \t,;|\"'")
    texts = text.split("/") if "/" in text else _BREAKS.split(text)
    if len(texts) == 1 or ("/" not in text and min(map(len, texts)) < 3):
        return Board(_tiles_in(text, height * width), 0)
    rows = [_tiles_in(row.strip(), width) for row in texts]
    is_even = len(set(map(len, rows))) == 1
    return Board([tile for row in rows for tile in row], len(rows[0]) if is_even else -1)


def _is_board(board: Board) -> bool:
    return len(board.tiles) >= _FEWEST_TILES and board.width >= 0 and all(map(is_tile, board.tiles))


def _usual_board(lines: Sequence[str]) -> tuple[int, int] | None:
    """The tiles and the width that most of these lines have, so that a bad first line is the one blamed."""
    boards = [_board_on(line, 0, 0) for line in lines if len(line) < _HEAD_BYTES // 4]
    shortened = {re.sub("(?i:qu)|[A-Z][a-z](?![a-z])", "q", line) for line in lines}
    boards += [_board_on(line, 0, 0) for line in shortened - set(lines)]
    shapes = Counter((len(board.tiles), board.width) for board in boards if _is_board(board))
    if 2 * shapes.total() < sum(":" not in line and not _COMMENT.match(line) for line in lines):
        return None
    return max(shapes, key=lambda shape: (shapes[shape], isqrt(shape[0]) ** 2 == shape[0]), default=None)


def read_boards(data: bytes, guide: Guide) -> Contents | None:
    """A grid with a board in each row; or None, if the file is not lines of boards. Raises PuzzleError."""
    if _NOT_LINES.search(head := data[:_HEAD_BYTES]):
        return None
    first_lines = head.decode("utf-8-sig", "replace").splitlines()[: None if head == data else -1]
    usual = _usual_board([line.strip() for line in first_lines if line.strip()][:100])
    return usual and _Reader(*usual, guide).read(data)


def _pieces(data: bytes) -> Iterator[bytes]:
    """Whole lines of UTF-8, each with its newline."""
    if not data.isascii():
        data = decode(data).encode()
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    start = 0
    while start < len(data):
        end = data.find(b"\n", start + _BYTES_A_PIECE) + 1 or len(data)
        yield data[start:end] + b"\n" * (data[end - 1 : end] != b"\n")
        start = end


class _Reader:
    def __init__(self, cells: int, width: int, guide: Guide) -> None:
        self._cells = cells
        self._width = width or (isqrt(cells) if isqrt(cells) ** 2 == cells else cells)
        self._height = cells // self._width
        self._draft = Draft(guide)
        self._symbols = {"Qu": _QU}
        self._rows: list[str] = []
        self._first_line = 0
        self._notes: list[tuple[int, str]] = []

    def read(self, data: bytes) -> Contents:
        lines_before = 0
        for piece in _pieces(data):
            self._draft.guide.deadline.check()
            if rows := self._regular_rows(piece):
                self._rows.append(rows)
                self._first_line = self._first_line or lines_before + 1
                lines_before += len(rows) // (self._cells + 1)
                continue
            for line in piece.decode().split("\n")[:-1]:
                self._read_line(line.strip(), lines_before := lines_before + 1)
        return self._contents()

    def _regular_rows(self, piece: bytes) -> str:
        """The rows, if all the lines are good boards. They have few shapes, so only those are read."""
        if not piece.isascii() or (qu := _QU.encode()) in piece:
            return ""
        rows = self._rows_by_shape(piece)
        return (
            rows or self._rows_by_shape(piece.replace(b"Qu", qu).replace(b"qu", qu).replace(b"QU", qu))
        ).decode()

    def _rows_by_shape(self, piece: bytes) -> bytes:
        shapes = piece.translate(_SHAPES)
        first = shapes[: shapes.index(b"\n") + 1]
        is_uniform = shapes == first * (len(shapes) // len(first))
        for shape in map(bytes.decode, {first[:-1]} if is_uniform else set(shapes.split(b"\n")[:-1])):
            board = _board_on(shape, self._height, self._width)
            if self._fault_of(board) or set(board.tiles) - {"a", BLOCK} or _COMMENT.match(shape):
                return b""
        return piece if is_uniform and len(first) == self._cells + 1 else piece.translate(None, _AROUND_TILES)

    def _fault_of(self, board: Board) -> str:
        if (odd := next((tile for tile in board.tiles if not is_tile(tile)), None)) is not None:
            return f"{quoted(odd)} is not a Boggle tile; write one or two letters, or {BLOCK} for a block"
        if len(board.tiles) != self._cells:
            return f"this board has {counted(len(board.tiles), 'tile')}, but the others have {self._cells}"
        if board.width not in (0, self._width):
            return f"the rows of this board do not each have {self._width} tiles, as the others do"
        return ""

    def _read_line(self, line: str, number: int) -> None:
        if not line:
            return
        board = _board_on(line, self._height, self._width)
        if not (fault := self._fault_of(board)):
            self._rows.append("".join(map(self._symbol_of, board.tiles)) + "\n")
            self._first_line = self._first_line or number
        elif (setting := _SETTING.fullmatch(line)) and setting_name(
            setting[1]
        ) in self._draft.guide.settings():
            self._draft.add_setting(setting[1], setting[2], number)
        elif _COMMENT.match(line):
            pass
        elif not self._first_line and self._is_heading(line, board):
            self._notes.append((number, line))
        else:
            raise PuzzleError(fault, number)

    def _is_heading(self, line: str, board: Board) -> bool:
        """Rather than a mistyped board, or one of another size."""
        is_near = abs(len(board.tiles) - self._cells) <= 2 or len(board.tiles) in SQUARE_COUNTS
        return "/" not in line and (board.width < 0 or not is_near)

    def _symbol_of(self, tile: str) -> str:
        return (
            tile if len(tile) == 1 else self._symbols.setdefault(tile, chr(_PRIVATE_USE + len(self._symbols)))
        )

    def _contents(self) -> Contents:
        grid = Grid(
            "".join(self._rows), self._cells, {symbol: tile for tile, symbol in self._symbols.items()}
        )
        puzzle = self._draft.finish(None, False)._replace(
            grid=grid,
            row_lines=range(self._first_line, self._first_line + grid.height),
            board_size=(self._height, self._width) if self._height > 1 else None,
        )
        passed_over = [
            f"line {number} is no board, and is passed over: {quoted(line)}" for number, line in self._notes
        ]
        return Contents([puzzle], passed_over[:3], [number for number, _ in self._notes])
