import pytest

from solvers.kinds import settings_of_files
from solvers.model.errors import PuzzleError
from solvers.model.puzzle import Guide
from solvers.reading import read_file

SOLID = "ABCD\nEFGH\nIJKL\n"
SPACED = "A B C D\nE F G H\nI J K L\n"
ROWS = "ABCD/EFGH/IJKL"
XMAS = "MMMSXXMASM\nMSAMXMSMSA\nAMXSXMAAMM\n"
# PLUM, PEAR, FIG and MANGO lie on its lines.
FRUIT = "AWPECDWTK\nEKTLNROHO\nRAEPVCPFG\nFFNGITLBN\nVSBRANUPA\nCNPUFHMFM\nIAVLBHNIE\nKKSTRUDGT\n"
POND = "KNETDYC\nONRAWYY\nRONEHEA\nCRECTPN\nNEOTITT\nAHAWPLO\n"  # OTTER, HERON and NEWT
GUIDE = Guide(settings_of_files)


def contents(text, **guide):
    return read_file(text.encode(), GUIDE._replace(**guide))


def read(text, **guide):
    """The only puzzle, with the file's warnings as its own."""
    [puzzle], warnings, _ = contents(text, **guide)
    return puzzle._replace(warnings=[*warnings, *puzzle.warnings])


def rows(puzzle):
    """The grid on one line, with each tile of several characters in angle brackets."""
    return "/".join("".join(t if len(t) == 1 else f"<{t}>" for t in row) for row in puzzle.grid.rows())


def refusal(text):
    with pytest.raises(PuzzleError) as error:
        read(text)
    return str(error.value)


def spaced(grid, gap=" "):
    return "".join(gap.join(row) + "\n" for row in grid.split())
