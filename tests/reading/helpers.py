import pytest

from solvers.model.errors import PuzzleError
from solvers.reading import read_puzzle

SOLID = "ABCD\nEFGH\nIJKL\n"
SPACED = "A B C D\nE F G H\nI J K L\n"
ROWS = "ABCD/EFGH/IJKL"
XMAS = "MMMSXXMASM\nMSAMXMSMSA\nAMXSXMAAMM\n"


def read(text, hint=None):
    return read_puzzle(text.encode(), hint)


def rows(puzzle):
    """The grid on one line, with each tile of several characters in angle brackets."""
    return "/".join("".join(t if len(t) == 1 else f"<{t}>" for t in row) for row in puzzle.grid.rows())


def refusal(text):
    with pytest.raises(PuzzleError) as error:
        read(text)
    return str(error.value)
