"""What spreadsheets and Word documents share: their containers, and tables."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from solvers.model import limits
from solvers.model.errors import PuzzleError
from solvers.model.page import Piece

LINE = 1.5  # from one line to the next, where a letter is 1 high
_COLUMN = 3.0
_MAIN_PARTS = {"xl/workbook.xml": "xlsx", "xl/workbook.bin": "xlsb", "word/document": "docx"}


def type_of(data: bytes) -> str:
    """The usual extension of a zip or a compound file, if it is one that is read. Raises PuzzleError."""
    if not data.startswith(b"PK"):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise PuzzleError("this Office file is encrypted; save a copy without its password")
        return "xls" if any(name.encode("utf-16-le") in data for name in ("Workbook\0", "Book\0")) else ""
    try:
        parts = ZipFile(BytesIO(data)).infolist()
    except (BadZipFile, NotImplementedError, ValueError):
        raise PuzzleError("this spreadsheet, document or zip file is damaged or cut short") from None
    if sum(part.file_size for part in parts) > limits.UNPACKED_BYTES:
        raise PuzzleError(f"unpacked, the file is over the limit of {limits.UNPACKED_BYTES // 2**20} MB")
    if b"application/vnd.oasis.opendocument.spreadsheet" in data[:200]:
        return "ods"
    names = [part.filename for part in parts]
    own = (extension for start, extension in _MAIN_PARTS.items() for name in names if name.startswith(start))
    return next(own, "")


def table_pieces(rows: Iterable[Sequence[str]], top: float = 0) -> Iterator[Piece]:
    """A piece for each line of each cell. Cells stand too far apart to be one phrase."""
    for row in rows:
        cells = [text.strip().splitlines() for text in row]
        if sum(len(text) == 1 for text in row) > 2:  # a list in one cell must not part the rows of a grid
            cells = [["\t".join(lines)] if lines else [] for lines in cells]
        for column, lines in enumerate(cells):
            for number, line in enumerate(lines):
                left, down = column * _COLUMN, top + number * LINE
                yield Piece(line.strip(), left, down, left + 1, down + 1)
        top += LINE * max([1, *map(len, cells)])


def check_piece_count(count: int) -> None:
    if count > limits.PIECES:
        raise PuzzleError(f"the file has over {limits.PIECES:,} filled cells and lines, which is the limit")
