"""Blocks: runs of lines that are written alike. Each is the grid, words, a title or a size."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby

from solvers.reading.cells import SEPARATED, Style, board_rows, split_cells, style_of
from solvers.reading.lines import TABLE_RULE
from solvers.reading.sections import Role, Section
from solvers.reading.tiles import Rows, misfits, split_tiles, usual_width

SIZE = re.compile(r"(\d{1,9})(?:(?: ?[xX×*,;] ?| by |\s{1,9})(\d{1,9}))?")


class Block:
    def __init__(self, style: Style, lines: list[str], numbers: Sequence[int]) -> None:
        self.style = style
        self.lines = lines
        self.numbers = numbers
        self.role = Role.NONE  # what the heading above it announces
        self.touches_heading = False

    @property
    def first(self) -> int:
        return self.numbers[0]

    @property
    def last(self) -> int:
        return self.numbers[-1]

    @cached_property
    def rows(self) -> Rows:
        """The block read as a grid."""
        lines = board_rows(self.lines[0]) or self.lines if self.style is Style.BOARD else self.lines
        style = style_of(lines[0]) if self.style is Style.BOARD else self.style
        return list(map(split_cells, lines)) if style in SEPARATED else split_tiles(lines)

    @cached_property
    def size(self) -> tuple[int, int]:
        return len(self.rows), usual_width(self.rows)

    @cached_property
    def odd_rows(self) -> int:
        return misfits(self.rows) if len(self.rows) > 1 else 0

    @property
    def case(self) -> tuple[bool, bool]:
        """Tells `abc`, `Abc` and `ABC` apart."""
        start = self.lines[0][:60]
        return start.islower(), self.style not in SEPARATED and (start[1:].islower() or start.istitle())

    def is_size(self) -> bool:
        return len(self.lines) == 1 and SIZE.fullmatch(self.lines[0]) is not None

    def touches(self, other: Block) -> bool:
        return self.last + 1 == other.first or other.last + 1 == self.first


def split_blocks(sections: Iterable[Section]) -> list[Block]:
    blocks = []
    for section in sections:
        role, edge = section.role, section.numbers.start
        for block in _join_double_spaced(_runs(section)):
            block.role, block.touches_heading = role, block.first == edge
            edge = block.last + 1 if block.touches_heading else 0
            if role is Role.GRID or not block.touches_heading:
                role = Role.NONE  # a heading speaks only for what comes next
            blocks.append(block)
    return blocks


def _runs(section: Section) -> Iterator[Block]:
    lines: list[str] = section.lines
    numbers: Sequence[int] = section.numbers
    if TABLE_RULE in lines:
        numbers = [number for number, line in zip(numbers, lines, strict=True) if line != TABLE_RULE]
        lines = [line for line in lines if line != TABLE_RULE]
    start = 0
    for style, run in groupby(lines, style_of):
        end = start + len(list(run))
        while start < end and style is not Style.EMPTY:
            stop = (
                start + 1
                if style is Style.BOARD or _opens_with_size(lines[start : min(start + 2, end)])
                else end
            )
            yield Block(style, lines[start:stop], numbers[start:stop])
            start = stop
        start = end


def _opens_with_size(lines: list[str]) -> bool:
    """Is the first line a size, and not the first row of a grid of digits?"""
    return SIZE.fullmatch(lines[0]) is not None and not any(line[0].isdigit() for line in lines[1:])


def _join_double_spaced(blocks: Iterable[Block]) -> Iterator[Block]:
    """Lone lines that are written alike, with an empty line after each, make one block."""
    run: list[Block] = []
    for block in blocks:
        if run and not _continues(run, block):
            yield from _joined(run)
            run = []
        run.append(block)
    yield from _joined(run)


def _continues(run: list[Block], block: Block) -> bool:
    last = run[-1]
    return (
        len(last.lines) == len(block.lines) == 1
        and last.style is block.style is not Style.BOARD
        and block.first - last.first
        == (run[1].first - run[0].first if len(run) > 1 else block.first - last.first)
        and last.case == block.case
        and not last.is_size()
    )


def _joined(run: list[Block]) -> list[Block]:
    if len(run) < 2 or (len(run) == 2 and run[0].style not in SEPARATED):
        return run
    block = Block(run[0].style, [lone.lines[0] for lone in run], [lone.first for lone in run])
    return [block] if block.style in SEPARATED or 2 * block.odd_rows < len(run) else run
