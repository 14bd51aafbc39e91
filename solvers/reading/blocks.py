"""Blocks: runs of lines that are written alike. Each is the grid, words, a title or a size."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby, pairwise

from solvers.reading.cells import SEPARATED, Case, Style, board_rows, case_of, split_cells, style_of
from solvers.reading.labels import Role, parse_size
from solvers.reading.lines import TABLE_RULE
from solvers.reading.sections import Section
from solvers.reading.tiles import Rows, misfits, split_tiles, usual_width


class Block:
    def __init__(self, style: Style, lines: list[str], numbers: Sequence[int]) -> None:
        self.style = style
        self.lines = lines
        self.numbers = numbers
        self.first, self.last = numbers[0], numbers[-1]
        self.role = Role.NONE  # what the heading above it announces
        self.is_headed_words = False  # it stands right under a heading of words
        self.is_plain_list = False  # its heading is `Words:`, say, and not `Find the animals:`

    @cached_property
    def rows(self) -> Rows:
        """The block read as a grid."""
        lines = board_rows(self.lines[0]) if self.style is Style.BOARD else self.lines
        return list(map(split_cells, lines)) if style_of(lines[0]) in SEPARATED else split_tiles(lines)

    @cached_property
    def size(self) -> tuple[int, int]:
        return len(self.rows), usual_width(self.rows)

    @cached_property
    def odd_rows(self) -> int:
        return misfits(self.rows) if len(self.rows) > 1 else 0

    @property
    def case(self) -> Case:
        return case_of(self.lines[0])

    def could_be_rows(self) -> bool:
        if self.style is Style.BOARD:
            styles = set(map(style_of, board_rows(self.lines[0])))
            is_date_or_markup = self.lines[0][0] in "0123456789<"
            return len(styles) == 1 and styles <= {Style.SOLID, *SEPARATED} and not is_date_or_markup
        return (self.style is Style.SOLID or self.style in SEPARATED) and self.role is not Role.SIZE

    def rows_within(self, line: Block) -> int:
        """How many of the first rows can be read in a longer, lone line, as its words could."""
        if line.size[0] > 1 or self.size[1] >= line.size[1]:
            return 0
        letters = "".join(line.rows[0]).upper()
        return sum(row.upper() in letters or row.upper()[::-1] in letters for row in self.lines[:20])

    def touches(self, other: Block) -> bool:
        return self.last + 1 == other.first or other.last + 1 == self.first


def split_blocks(sections: Iterable[Section]) -> list[Block]:
    blocks = [block for section in sections for block in _under_heading(section)]
    for above, block in pairwise(blocks):
        if above.role is Role.SIZE and block.could_be_rows() and parse_size(above.lines[0]) == block.size:
            block.role = Role.GRID  # its size announces it as well as a heading does
    return blocks


def _under_heading(section: Section) -> Iterator[Block]:
    """A heading speaks for the next block, and for the rest of a list of words that touches it."""
    role, next_line, is_first = section.role, section.numbers.start, True
    for block in _join_double_spaced(_runs(section)):
        block.role = role
        block.is_headed_words = role is Role.WORDS and block.first == next_line
        block.is_plain_list = section.is_plain_list and (is_first or block.is_headed_words)
        is_first = False
        if not block.is_headed_words:
            role = Role.NONE
        next_line = 0 if block.style is Style.LIST else block.last + 1  # rows may follow commas directly
        yield block


def _runs(section: Section) -> Iterator[Block]:
    lines: list[str] = section.lines
    numbers: Sequence[int] = section.numbers
    if TABLE_RULE in lines:
        numbers = [number for number, line in zip(numbers, lines, strict=True) if line != TABLE_RULE]
        lines = [line for line in lines if line != TABLE_RULE]
    end = 0
    for style, group in groupby(lines, style_of):
        run = list(group)
        start, end = end, end + len(run)
        if style is Style.BOARD:
            yield from (Block(style, [lines[i]], [numbers[i]]) for i in range(start, end))
        elif style is not Style.EMPTY:
            yield Block(style, run, numbers[start:end])


def _join_double_spaced(blocks: Iterable[Block]) -> Iterator[Block]:
    """Lone rows that are written alike and evenly spaced make one block."""
    run: list[Block] = []
    for block in blocks:
        if run and not _continues(run, block):
            yield from _joined(run)
            run = []
        run.append(block)
    yield from _joined(run)


def _continues(run: list[Block], block: Block) -> bool:
    last = run[-1]
    is_alike = last.style is block.style is not Style.BOARD and last.case is block.case
    is_even = len(run) == 1 or block.first - last.first == run[1].first - run[0].first
    return len(last.lines) == len(block.lines) == 1 and is_alike and is_even


def _joined(run: list[Block]) -> list[Block]:
    if len(run) < 2:
        return run
    block = Block(run[0].style, [lone.lines[0] for lone in run], [lone.first for lone in run])
    if block.style is not Style.SOLID:
        return [block] if block.style in SEPARATED else run
    # Unseparated lines may be a title, a board and words, unless they are mostly or at first of one length.
    is_grid = len(run) > 2 and (2 * block.odd_rows < len(run) or not misfits(block.rows[:3]))
    return [block] if is_grid else run
