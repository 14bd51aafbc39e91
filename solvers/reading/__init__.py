"""From the bytes of a file to its grid, words and settings. Knows layouts, not rules."""

from codecs import BOM_UTF8
from collections.abc import Sequence

from solvers import kernels
from solvers.model import limits
from solvers.model.grid import Grid
from solvers.model.puzzle import Contents, Guide, Puzzle


def read_file(data: bytes, guide: Guide) -> Contents:
    """The puzzles in a file. Raises PuzzleError."""
    if len(data) <= limits.FILE_BYTES and (grid := _plain_grid(data) or _plain_grid(_as_downloaded(data))):
        return Contents([Puzzle(grid, row_lines=range(1, grid.height + 1))])
    from solvers.formats.documents import pages_of  # not at the top: start-up time counts
    from solvers.reading.files import read_text

    if (pages := pages_of(data, guide.deadline)) is not None:
        from solvers.reading.pages import read_pages

        return read_pages(pages, guide)
    return read_text(data, guide)


def read_words(data: bytes, guide: Guide) -> list[str]:
    """The words in a file that holds nothing else, as typed and in order."""
    from solvers.reading.files import read_word_file

    return read_word_file(data, guide)


def fit_words(words: Sequence[str], grid: Grid) -> Sequence[str]:
    """The entries of a word file, split at their spaces if this grid shows that those part words."""
    from solvers.reading.words import split_by_evidence
    from solvers.search.sightings import Sightings

    return split_by_evidence(words, Sightings(grid))


def _plain_grid(data: bytes) -> Grid | None:
    """A day-4 grid and nothing else, recognised without a look at each row in Python."""
    width = kernels.engine.plain_width(data)
    return Grid(data.decode() + "\n" * (data[-1:] != b"\n"), width, {}, is_plain=True) if width else None


def _as_downloaded(data: bytes) -> bytes:
    """Undoes what an editor may have done to such a grid. Other files are not worth copying."""
    if data[:64].removeprefix(BOM_UTF8).strip(b"XMAS.\r\n"):
        return b""
    return data.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n").rstrip(b"\n") + b"\n"
