"""Gives each block its part: the grid, its size, its title or its words."""

from __future__ import annotations

from itertools import islice

from solvers.model.errors import PuzzleError, quoted
from solvers.model.grid import Grid
from solvers.reading.blocks import Block
from solvers.reading.cells import SEPARATED, Case, Style, mostly_single_cells
from solvers.reading.choice import choose_grid
from solvers.reading.doubts import check_for_more_rows, refuse_words_in_rows, warn_of_odd_words
from solvers.reading.draft import Draft, second_puzzle
from solvers.reading.labels import Role, parse_size
from solvers.reading.lines import unquoted
from solvers.reading.tiles import is_day_four, rectangle
from solvers.reading.words import entries

_LONGEST_TITLE = 200
_IF_NOT_A_ROW = ", or part it from the grid with an empty line or a 'Words:' heading if it is not one"


def read_layout(blocks: list[Block], draft: Draft, expects_board: bool) -> None:
    if draft.needs_no_grid and len(blocks) == 1 and _opens_with_title(blocks):
        _take_title(blocks, draft)  # an edition needs no grid
    if not blocks:
        return
    if draft.grid:  # it was written as code
        _refuse_rows(blocks, draft)
    else:
        _take_grid(blocks, draft, expects_board)
    assert draft.grid and draft.grid_line
    blocks = [block for block in blocks if not _is_checked_size(block, draft.grid, draft.grid_line)]
    if not draft.title and blocks and blocks[0].first < draft.grid_line and _opens_with_title(blocks):
        _take_title(blocks, draft)
    if blocks and _may_be_title(blocks, draft.grid, draft.grid_line):
        draft.warn("this is read as words; write 'title:' before a title", blocks[0].first)
    for block in blocks:
        draft.add_word_lines(block.lines, block.numbers)
    warn_of_odd_words(draft)


def _take_grid(blocks: list[Block], draft: Draft, expects_board: bool) -> None:
    grid = choose_grid(blocks, expects_board)
    if grid is None:
        line = quoted(blocks[0].lines[0])
        raise PuzzleError(f"{line} is not a row of letters, and the file has no grid", blocks[0].first)
    blocks.remove(grid)
    if grid.style is Style.BOARD:
        draft.row_lines = [grid.first] * len(grid.rows)
        draft.grid = rectangle(grid.rows, draft.row_lines)
    else:
        refuse_words_in_rows(grid)
        draft.row_lines = grid.numbers
        draft.grid = rectangle(grid.rows, draft.row_lines, _IF_NOT_A_ROW)
    check_for_more_rows(blocks, grid, draft)
    if len(blocks) == 1 and _may_be_one_row(blocks[0], grid):
        draft.warn(
            "this is read as the title; if it is the grid, put 'Words:' above its words", blocks[0].first
        )


def _may_be_one_row(block: Block, grid: Block) -> bool:
    """Could the only line above the grid be a grid of one row, and the rest its words?"""
    if block.first > grid.first or len(block.lines) > 1 or block.role is not Role.NONE:
        return False
    is_alike = grid.style is Style.SOLID and grid.role is Role.NONE and block.could_be_rows()
    return is_alike and (
        (block.style in SEPARATED and mostly_single_cells(block.lines)) or grid.rows_within(block) > 0
    )


def _may_be_title(blocks: list[Block], grid: Grid, grid_line: int) -> bool:
    """Is there a sign that the words above the grid are none: more below, a sentence, or a day-4 grid?"""
    block = blocks[0]
    if block.role is Role.WORDS or block.first > grid_line:
        return False
    is_sentence = block.style is Style.LIST and block.case is Case.TITLE and not block.lines[0].istitle()
    corner = "".join("".join(row[:40]) for row in islice(grid.rows(), 10))
    return blocks[-1].first > grid_line or is_sentence or is_day_four(corner)


def _refuse_rows(blocks: list[Block], draft: Draft) -> None:
    """Code that has given the words as well as the grid leaves no part for a block of lines."""
    for block in filter(Block.could_be_rows, blocks):
        if mostly_single_cells(block.lines) or (draft.words and len(block.lines) > 1 and not block.odd_rows):
            raise second_puzzle(block.first)


def _is_checked_size(block: Block, grid: Grid, grid_line: int) -> bool:
    """Is this a size, and not a number among the words? One that the grid does not have is refused."""
    size = parse_size(block.lines[0]) if block.role is Role.SIZE else None
    if size is None or (size[1] is None and block.first > grid_line):
        return False
    rows, columns = size
    is_square_in_one_row = grid.size == (1, rows * rows) and columns in (None, rows)
    if is_square_in_one_row or (rows == grid.height and columns in (None, grid.width)):
        return True
    raise PuzzleError(
        f"the size is given as {quoted(block.lines[0])}, but the grid is {grid.height}x{grid.width}; "
        "mend the grid, or the size: rows, then columns",
        block.first,
    )


def _opens_with_title(blocks: list[Block]) -> bool:
    """Is the first block a lone line that holds one entry, or is it dressed as a title?"""
    block, line = blocks[0], blocks[0].lines[0]
    if block.role is Role.WORDS or len(block.lines) > 1 or len(line) > _LONGEST_TITLE:
        return False
    if line.startswith(("# ", "## ", "**", "--", "==")) or ":" in line or unquoted(line) != line:
        return True
    is_lone = not any(block.touches(below) for below in blocks[1:2])
    is_list = (block.style is Style.LIST or "\t" in line or "   " in line) and len(entries(line)) > 1
    return is_lone and not is_list


def _take_title(blocks: list[Block], draft: Draft) -> None:
    draft.title = unquoted(blocks.pop(0).lines[0].lstrip("#").strip("* ").removesuffix(":"))
