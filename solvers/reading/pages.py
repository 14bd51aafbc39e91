"""The puzzles on the pages of a spreadsheet, a document, a PDF or a picture."""

from __future__ import annotations

from collections.abc import Sequence

from solvers.model.errors import PuzzleError
from solvers.model.grid import Grid
from solvers.model.letters import GAP
from solvers.model.page import Page, Source
from solvers.model.puzzle import Contents, Guide, Puzzle
from solvers.reading.placing import find_lattices, lines_of, phrases_of


def read_pages(pages: Sequence[Page], guide: Guide) -> Contents:
    page = pages[0]
    cells = next(find_lattices(page.pieces, guide.deadline), None)
    if cells is None:
        raise PuzzleError("there is no grid in the file")
    used = {cell for row in cells for cell in row}
    lines = lines_of(piece for piece in page.pieces if piece not in used)
    phrases = [phrase for line in lines for phrase in phrases_of(line) if len(phrase) < 3]
    words = [" ".join(piece.text for piece in phrase) for phrase in phrases]
    grid = Grid.from_rows([[cell.text if cell else GAP for cell in row] for row in cells])
    return Contents([Puzzle(grid, words, warnings=page.warnings, source=Source(page, cells, phrases))])
