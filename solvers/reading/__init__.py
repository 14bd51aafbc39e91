"""From the bytes of a file to its grid, words and settings. Knows layouts, not rules."""

from codecs import BOM_UTF8
from collections.abc import Callable, Sequence

from solvers import kernels
from solvers.model import limits
from solvers.model.grid import Grid
from solvers.model.letters import SQUARE_COUNTS
from solvers.model.puzzle import Contents, Guide, Puzzle
from solvers.model.timing import lazy

_MOST_BOARD_BYTES = 80

_read_any_file: Callable[[bytes, Guide], Contents] = lazy("solvers.reading.files:read_any_file")
read_words: Callable[[bytes, Guide], list[str]] = lazy("solvers.reading.files:read_word_file")
fit_words: Callable[[Sequence[str], Grid], Sequence[str]] = lazy("solvers.reading.words:fit_words")


def read_file(data: bytes, guide: Guide) -> Contents:
    """The puzzles in a file. Raises PuzzleError."""
    if guide.explanation is None and (puzzle := _plain_puzzle(data)):
        return Contents([puzzle])
    return _read_any_file(data, guide)


def _plain_puzzle(data: bytes) -> Puzzle | None:
    if len(data) <= limits.FILE_BYTES and (grid := _plain_grid(data) or _plain_grid(_as_downloaded(data))):
        return Puzzle(grid, row_lines=range(1, grid.height + 1))
    rows = _plain_board(data)
    return Puzzle(Grid.from_rows(rows), row_lines=_lines_of_board(data, len(rows))) if rows else None


def _plain_grid(data: bytes) -> Grid | None:
    """A day-4 grid and nothing else, recognised without a look at each row in Python."""
    width = kernels.engine.plain_width(data)
    return Grid(data.decode() + "\n" * (data[-1:] != b"\n"), width, {}, is_plain=True) if width else None


def _plain_board(data: bytes) -> list[str]:
    r"""A small square of letters and nothing else takes less time to solve than the reader takes to load.

    >>> _plain_board(b"abc/def/ghi"), _plain_board(b"A B C\nD E F\nG H I\n"), _plain_board(b"Abc\nDEF\nGHI")
    (['abc', 'def', 'ghi'], ['ABC', 'DEF', 'GHI'], [])
    """
    if len(data) > _MOST_BOARD_BYTES or not (data.isupper() or data.islower()):
        return []
    lines = data.splitlines()
    rows = lines[0].split(b"/") if len(lines) == 1 else lines
    if not any(row[1::2].strip(b" ") for row in rows):
        rows = [row[::2] for row in rows]
    is_square = len(rows) ** 2 in SQUARE_COUNTS and all(
        len(row) == len(rows) and row.isalpha() for row in rows
    )
    return [row.decode() for row in rows] if is_square else []


def _lines_of_board(data: bytes, height: int) -> Sequence[int]:
    return [1] * height if b"/" in data else range(1, height + 1)


def _as_downloaded(data: bytes) -> bytes:
    """Undoes what an editor may have done to such a grid. Other files are not worth copying."""
    if data[:64].removeprefix(BOM_UTF8).strip(b"XMAS.\r\n"):
        return b""
    return data.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n").rstrip(b"\n") + b"\n"
