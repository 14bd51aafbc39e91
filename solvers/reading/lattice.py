"""A lattice: tiles in rows and columns, which may be a puzzle's grid."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise

from solvers.model.errors import PuzzleError, quoted
from solvers.model.grid import Grid
from solvers.model.letters import BLOCK, GAP, is_letters
from solvers.model.page import Piece
from solvers.reading.rows import is_number
from solvers.reading.tiles import Rows, usual_width
from solvers.search.sightings import SAMPLE, Sightings, english_share

_FEWEST_SHAPED_ROWS = 3


class Form(Enum):
    CELLS = auto()  # A B C D, or a value in code or JSON: no list of words is written so
    SOLID = auto()  # ABCD, as a word is written too
    ONE_LINE = auto()  # ABCD/EFGH, or one run of letters


class Lattice:
    """It stands on the lines from `start` up to `stop`, which are counted from 0."""

    def __init__(self, rows: Rows, lines: Sequence[int], form: Form) -> None:
        self.rows, self.lines, self.form = rows, lines, form
        self.start, self.stop = (lines[0], lines[-1] + 1) if lines else (0, 0)
        self.sides: Mapping[int, str] = {}  # the text beside it, by line
        self.handicap = 0.0  # in bits: how far-fetched it is to read its lines in this way
        self.needs_support = False  # its look is not enough: it needs a label, a size or words found in it
        self.warnings: list[str] = []
        self.is_code = False
        self.notation = ""
        self.board_size: tuple[int, int] | None = None  # if each row is a whole board
        self.is_spaced = form is Form.CELLS  # something stands between its tiles
        self.pieces: Sequence[Sequence[Piece | None]] = ()  # if it comes from a page

    @cached_property
    def size(self) -> tuple[int, int]:
        return len(self.rows), usual_width(self.rows)

    @property
    def is_square(self) -> bool:
        return self.size[0] == self.size[1]

    @cached_property
    def grid(self) -> Grid:
        """With gaps in its short rows, so that even a damaged lattice can be searched."""
        lengths = set(map(len, self.rows))
        width = max(lengths) if self.is_shaped else max(self.size[1], 1)
        if lengths == {width}:
            return Grid.from_rows(self.rows)
        return Grid.from_rows([[*row[:width], *GAP * (width - len(row))] for row in self.rows])

    @cached_property
    def sightings(self) -> Sightings:
        return Sightings(self.grid)

    @cached_property
    def first_rows(self) -> list[str]:
        return ["".join(row[:99]) for row in self.rows[:SAMPLE]]

    @cached_property
    def english(self) -> float:
        return english_share(self.first_rows) if self.form is not Form.CELLS and self.size[1] < 30 else 0

    @cached_property
    def share_of_letters(self) -> float:
        cells = [cell for row in self.rows[:SAMPLE] for cell in row[:99] if cell != GAP]
        return sum(map(is_letters, cells)) / max(len(cells), 1)

    @property
    def is_of_letters_and_blocks(self) -> bool:
        """As a Boggle board may be, however many blocks it has."""
        return is_letters("".join(self.first_rows).replace(BLOCK, ""))

    @cached_property
    def is_shaped(self) -> bool:
        with_gaps = sum(GAP in row for row in self.rows)
        return with_gaps >= max(_FEWEST_SHAPED_ROWS, len(self.rows) / 3)

    @cached_property
    def fault(self) -> tuple[int, str] | None:
        """The first row that spoils it, and how."""
        width = self.size[1]
        for number, row in enumerate(() if self.is_shaped else self.rows):
            if len(row) != width or not row:
                cells = f"{len(row):,} cell{'s' * (len(row) != 1)}"
                return number, f"has {cells}, not {max(width, 1):,}; mend the row"
            if GAP in row:
                return number, "has an empty cell; fill it, with . if it has no letter"
        return None

    def checked_grid(self, is_numbered: bool = True) -> Grid:
        """Raises PuzzleError if a row is damaged."""
        if self.fault is None:
            return self.grid
        number, cause = self.fault
        line = self.lines[number] if self.lines else None
        stray = self.sides.get(line, "") if line is not None else ""
        if stray and len(self.rows[number]) < self.size[1] and len(self.sides) < 3:
            cause = f"has {quoted(stray.split()[0])}, which is not a tile of one or two letters; mend the row"
        shown = line + 1 if line is not None and is_numbered else None
        raise PuzzleError(f"row {number + 1} of the grid {cause}", shown)

    def repeats(self, earlier: Lattice) -> bool:
        """Are its letters those of an earlier grid, as an answer key's are?"""
        if self.grid.size != earlier.grid.size:
            return False
        same = different = 0
        for row, other_row in zip(self.first_rows, earlier.first_rows, strict=True):
            matches = [a == b for a, b in zip(row.upper(), other_row.upper(), strict=False) if a.isalpha()]
            same, different = same + sum(matches), different + matches.count(False)
            if different > same + 2:
                break
        return same > max(2, 9 * different - 1)


def has_shape(rows: Rows) -> bool:
    """Are the gaps meant? One or two rows unlike the rest are a slip, even if they are the long ones."""
    outlines = Counter(tuple(cell == GAP for cell in row) for row in rows)
    [(usual, count)] = outlines.most_common(1)
    if count > 2 >= len(rows) - count > 0 and usual[0] != usual[-1]:
        return False
    with_gaps = sum(count for outline, count in outlines.items() if any(outline))
    return with_gaps >= max(_FEWEST_SHAPED_ROWS, len(rows) / 3)


def counts_up(labels: Sequence[str]) -> bool:
    """Do these number rows or columns? Numbers may lack their tens.

    >>> counts_up(["8", "9", "0"]), counts_up(["3.", "2.", "1."]), counts_up("ABC"), counts_up("132")
    (True, True, True, False)
    """
    if len(labels) < 2:
        return False
    if all(map(is_number, labels)):
        steps = {(int(b.strip("()[].:")) - int(a.strip("()[].:"))) % 10 for a, b in pairwise(labels)}
        return steps in ({1}, {9})
    return "abcdefghijklmnopqrstuvwxyz".startswith("".join(labels).lower())


def without_end_mark(rows: Rows) -> Rows:
    """A symbol that ends every row and is nowhere else is no cell. Nor is one that frames every row."""
    mark = rows[0][-1] if rows[0] else "."
    if mark.isalnum() or mark in ".# " or not mark.isascii() or len(rows) < 2:
        return rows
    first = int(rows[0][0] == mark)
    marks_ends = all(
        len(row) > 1 + first and row[-1] == mark and mark not in row[first:-1] and (row[0] == mark) == first
        for row in rows
    )
    return [row[first:-1] for row in rows] if marks_ends else rows


def folded(tiles: Sequence[str], width: int) -> Rows:
    """One run of tiles as rows."""
    return [tiles[start : start + width] for start in range(0, len(tiles), width)]
