"""From the bytes of a file to its grid, words and settings. Knows layouts, not rules."""

from solvers import kernels, limits
from solvers.grid import Grid
from solvers.puzzle import Puzzle


def read_puzzle(data: bytes, hint: str | None = None) -> Puzzle:
    """The puzzle in a file, or a PuzzleError. `hint` is the kind that a flag or the file's name gives."""
    if len(data) <= limits.FILE_BYTES and (width := kernels.engine.plain_width(data)):  # day 4, as downloaded
        grid = Grid(data.decode() + "\n" * (data[-1:] != b"\n"), width, {}, is_plain=True)
        return Puzzle(grid, row_lines=range(1, grid.height + 1))
    from solvers.reading.files import read_puzzle_file  # not at the top: start-up time counts

    return read_puzzle_file(data, hint)


def read_words(data: bytes) -> list[str]:
    """The words in a file that holds nothing else, as typed and in order."""
    from solvers.reading.files import read_word_file

    return read_word_file(data)
