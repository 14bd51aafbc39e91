import pytest

from solvers.kinds import known_settings
from solvers.model.errors import PuzzleError
from solvers.model.puzzle import Guide
from solvers.reading import read_file

SOLID = "ABCD\nEFGH\nIJKL\n"
SPACED = "A B C D\nE F G H\nI J K L\n"
ROWS = "ABCD/EFGH/IJKL"
XMAS = "MMMSXXMASM\nMSAMXMSMSA\nAMXSXMAAMM\n"


GUIDE = Guide(known_settings)


def read(text, hint=None):
    return read_file(text.encode(), GUIDE._replace(expects_board=hint == "boggle")).puzzles[0]


def rows(puzzle):
    """The grid on one line, with each tile of several characters in angle brackets."""
    return "/".join("".join(t if len(t) == 1 else f"<{t}>" for t in row) for row in puzzle.grid.rows())


def refusal(text):
    with pytest.raises(PuzzleError) as error:
        read(text)
    return str(error.value)
