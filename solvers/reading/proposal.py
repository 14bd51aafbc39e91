"""A proposal: some lines as a grid, and what it costs to tell them so."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product
from math import log2
from typing import NamedTuple

from solvers.model.errors import PuzzleError
from solvers.model.grid import Grid
from solvers.model.letters import GAP, SQUARE_COUNTS
from solvers.reading.bits import Bits, as_text, as_tiles, case_of
from solvers.reading.lines import Line, Rows, are_even, tiles_of
from solvers.reading.rows import Form, row_as, rows_in
from solvers.reading.words import Finds
from solvers.search.sightings import MOST_CELLS

TILES_PRICED = 300  # of each row
_LARGE = 40_000  # cells


class Fault(NamedTuple):
    cause: str
    line: int | None
    bits: float


def damaged_row(place: int, line: int | None, cells: int, width: int, cause: str = "") -> Fault:
    cause = cause or f"has {cells:,} cell{'s' * (cells != 1)}, not {width:,}; mend the row"
    bits = Bits.DAMAGED_ROW + Bits.CELLS_OFF * log2(min(max(abs(cells - width), 1), 8))
    return Fault(f"row {place + 1:,} of the grid {cause}", line, bits)


def usual_width(rows: Rows) -> int:
    """The length of most rows; of the first, in a tie."""
    widths = list(map(len, rows))
    return max(dict.fromkeys(widths), key=widths.count)


class Proposal:
    """It stands on the file's lines from `start` up to `stop`. `lines` has the line of each row."""

    layout_bits = 0.0  # for how its rows are written
    faults: Sequence[Fault] = ()
    sides: Sequence[Line] = ()  # the text beside its rows
    warnings: Sequence[str] = ()
    stated: Sequence[int] = ()  # the numbers above it
    board_size: tuple[int, int] | None = None  # if each row is a whole board
    has_row_names = False  # something stands in front of every row
    is_like_line_above = False  # which touches it
    follows_a_block = False  # which could as well be the grid
    twin: Proposal | None = None  # another grid that it shows again

    def __init__(self, start: int, stop: int, lines: Sequence[Line], rows: Rows, form: Form) -> None:
        self.start, self.stop, self.lines, self.rows, self.form = start, stop, lines, rows, form
        self.height = len(rows)
        if stop > start + 1:
            self.height += sum(line.count - 1 for line in set(lines) if line.rest)
        self.width = usual_width(rows)
        self.is_spaced = form in (Form.APART, Form.SYMBOLS)
        self.texts = ["".join(row[:TILES_PRICED]) for row in rows]
        # What would have to be spelt out, if it were no grid.
        self.as_typed = [" ".join(row[:TILES_PRICED]) for row in rows] if self.is_spaced else self.texts[:]

    # Its price

    @cached_property
    def bits(self) -> float:
        own = Bits.GRID + self.outline_bits + self.layout_bits + sum(fault.bits for fault in self.faults)
        return own + self._bits_of_tiles - self._bits_as_text

    @property
    def outline_bits(self) -> float:
        height, width = self.board_size or (self.height, self.width)
        (short, long), stated = sorted((height, width)), self.stated
        if self.has_stated_size:
            return Bits.SIZE
        if height == 1 and width in SQUARE_COUNTS:
            return Bits.BOARD_IN_A_ROW
        bits = Bits.NARROW * (short < 3) + Bits.ONE_ROW * (short == 1) + Bits.STRIP * (long > 4 * short)
        if short == long and stated[-1:] == [short]:
            return bits + (Bits.SIZE if len(stated) > 1 and not self.faults else Bits.SIDE)
        bits += Bits.OBLONG * (short < long) + Bits.WRONG_SIZE * (len(stated) == 2)
        return bits + Bits.HEIGHT * (height in stated)

    @cached_property
    def _bits_of_tiles(self) -> float:
        text = "".join(self.texts)
        are_single = all(isinstance(row, str) for row in self.rows)
        bits = as_tiles(text if are_single else [tile for row in self.rows for tile in row[:TILES_PRICED]])
        if GAP in text:
            bits += Bits.SHAPE + Bits.GAPS * len(re.findall(" +", "\n".join(self.texts)))
        if text.isupper() or text.islower() or (self.is_spaced and not self.faults):
            return bits
        cased = (row for row in self.texts if row.upper() != row.lower())
        cases = Counter(case_of(row if row.istitle() else row.replace("Qu", "")) for row in cased)
        names = sum(row.istitle() and row.isalpha() for row in self.texts)
        others = cases.total() - max(cases.values(), default=0)
        return bits + Bits.OTHER_CASE * others + Bits.CAPITALISED * names

    @cached_property
    def _bits_as_text(self) -> float:
        return sum(map(_spelling_saved, self.as_typed))

    # What it is like

    @property
    def is_large(self) -> bool:
        """Then it is slow to search, and no list can rival it."""
        return self.height * self.width > _LARGE

    @property
    def has_stated_size(self) -> bool:
        size = sorted(self.board_size or (self.height, self.width))
        return size in (sorted(self.stated[:2]), sorted(self.stated[-2:]))

    @property
    def is_language(self) -> bool:
        """Are its rows much cheaper as words than as tiles?"""
        return self._bits_as_text < self._bits_of_tiles - Bits.WORD_AS_ROW / 2 * len(self.rows)

    @property
    def style(self) -> tuple[bool, bool]:
        return self.is_spaced, self.texts[0].islower()

    @cached_property
    def has_letters(self) -> bool:
        text = re.sub("[ .#]", "", "".join(self.texts))
        return text.isalpha() or 2 * sum(map(str.isalpha, text)) > len(text)

    def marks(self, whole: Proposal) -> bool:
        """Does it show some of the other's letters, each in its place? Its empty edges may be left out."""
        rows = [row.upper() for row in whole.texts]
        cells = [(r, c, tile.upper()) for r, row in enumerate(self.texts) for c, tile in enumerate(row)]
        shown = [(r, c, tile) for r, c, tile in cells if tile.isalpha()]
        offsets = product(range(len(rows) - self.height + 1), range(whole.width - self.width + 1))
        return len(shown) > 3 and any(
            all(rows[down + r].startswith(tile, right + c) for r, c, tile in shown) for down, right in offsets
        )

    @cached_property
    def finds(self) -> Finds | None:
        """None if it is too large to search. A damaged one is searched with gaps for what it lacks."""
        if not 0 < self.height * self.width <= MOST_CELLS:
            return None
        if self.faults:
            near = (row if abs(len(row) - self.width) < 3 else "" for row in self.rows)
            return Finds(Grid.from_rows([[*row, *GAP * self.width][: self.width] for row in near]))
        try:
            return Finds(self.grid)
        except PuzzleError:
            return None

    # The grid itself

    @cached_property
    def grid(self) -> Grid:
        """Raises PuzzleError if it is damaged."""
        if self.faults:
            raise PuzzleError(self.faults[0].cause, self.faults[0].line)
        return Grid.from_rows(self.rows if self.height == len(self.rows) else list(self._all_rows()))

    def _all_rows(self) -> Iterator[Sequence[str]]:
        """The rows that an abridged line stands for come as one string, if they are nothing but tiles."""
        place = 0
        for line, row in zip(self.lines, self.rows, strict=True):
            rest = tiles_of(line.rest)
            if not rest or (tiles_of(line.text) == "".join(row) and are_even(rest, self.width)):
                yield from [row, rest[:-1]] if rest else [row]
            else:
                yield from (self._row_of(each, at) for at, each in enumerate(line.unabridged(), place))
            place += line.count

    def _row_of(self, line: Line, place: int) -> Sequence[str]:
        row = row_as(self.form, rows_in(line.typed))
        if row and len(row.tiles) == self.width and not any(map(str.isalpha, row.before + row.after)):
            return row.tiles
        fault = damaged_row(place, line.number, 0, 0, "is not written like the others; mend the row")
        raise PuzzleError(fault.cause, fault.line)

    @property
    def numbers(self) -> Sequence[int]:
        """The line of each row, if lines are numbered."""
        first, last = self.lines[0], self.lines[-1]
        if first.table or first.number is None or last.number is None:
            return first.table.numbers if first.table else ()
        if first is last:
            return [first.number] * self.height
        if last.number - first.number + 1 == self.height:
            return range(first.number, last.number + 1)
        return [each.number or 0 for line in self.lines for each in line.unabridged()]


def _spelling_saved(text: str) -> float:
    if text.isalpha():
        return max(as_text(text), Bits.LETTER * len(text) - Bits.WORD_AS_ROW)
    are_lone = text[::2].isalpha() and text[1::2].isspace()
    return Bits.LONE_LETTER * len(text[::2]) if are_lone else as_text(text)
