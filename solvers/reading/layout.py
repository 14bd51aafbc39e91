"""Gives each block its part: the grid, its size, its title or its words."""

from __future__ import annotations

from solvers.errors import PuzzleError, quoted
from solvers.grid import Grid
from solvers.reading.blocks import SIZE, Block
from solvers.reading.cells import SEPARATED, Style, mostly_single_cells
from solvers.reading.choice import choose_grid, refuse_more_rows, rivals_grid
from solvers.reading.draft import Draft, second_puzzle
from solvers.reading.sections import Role
from solvers.reading.tiles import rectangle
from solvers.reading.words import entries

_LONGEST_TITLE = 200
_NOT_A_ROW = ", or part it from the grid with an empty line or a 'Words:' heading if it is not one"


def read_layout(blocks: list[Block], draft: Draft, hint: str | None) -> None:
    if not blocks:
        return
    chosen = None if draft.grid else choose_grid(blocks, hint or draft.settings.get("kind"))
    if chosen:
        blocks = [block for block in blocks if block is not chosen]
        draft.grid, draft.grid_line = _grid(chosen), chosen.first
    if not (draft.grid and draft.grid_line):
        raise PuzzleError(
            f"{quoted(blocks[0].lines[0])} is not a row of letters, and the file has no grid",
            blocks[0].first,
        )
    others = []
    for block in blocks:
        if block.is_size() and (
            block.first < draft.grid_line or block.role is Role.GRID or "x" in block.lines[0]
        ):
            _check_size(block, draft.grid)
        else:
            others.append(block)
    _check_others(others, chosen, draft)
    if not draft.title and _opens_with_title(others, draft.grid_line):
        draft.title = others.pop(0).lines[0].lstrip("#").strip("* ").removesuffix(":")
    for block in others:
        draft.add_word_lines(block.lines, block.numbers)
    _warn_of_doubtful_words(others, draft)


def _grid(block: Block) -> Grid:
    if block.style is Style.BOARD:
        return rectangle(block.rows, [block.first] * len(block.rows))
    return rectangle(block.rows, block.numbers, _NOT_A_ROW)


def _check_size(block: Block, grid: Grid) -> None:
    match = SIZE.fullmatch(block.lines[0])
    assert match
    rows, columns = int(match[1]), int(match[2]) if match[2] else None
    is_square_in_one_row = grid.size == (1, rows * rows) and columns in (None, rows)
    if not is_square_in_one_row and (rows != grid.height or columns not in (None, grid.width)):
        raise PuzzleError(
            f"the size is given as {quoted(match[0])}, but the grid has {grid.height} rows of {grid.width}; "
            "mend the grid, or the size: rows, then columns",
            block.first,
        )


def _check_others(others: list[Block], grid: Block | None, draft: Draft) -> None:
    """Make sure that no rows are about to be read as words. Code has no block for its grid."""
    after_words = False
    for block in others:
        if grid is None:
            if block.style in SEPARATED and mostly_single_cells(block.lines):
                raise second_puzzle(block.first)
            continue
        refuse_more_rows(block, grid, after_words)
        after_words = block.first > grid.first
        if rivals_grid(block, grid):
            draft.warn(
                f"this block is read as words, and the one at line {grid.first} as the grid; "
                "put 'Words:' above the words to settle it",
                block.first,
            )


def _opens_with_title(blocks: list[Block], grid_line: int) -> bool:
    """Is the first block a lone line above the grid that holds one entry?"""
    if not blocks or blocks[0].first > grid_line or blocks[0].role is Role.WORDS:
        return False
    block, line = blocks[0], blocks[0].lines[0]
    if len(block.lines) > 1 or len(line) > _LONGEST_TITLE:
        return False
    if (not line[0].isalnum() and line[0] == line[-1] != '"') or line.startswith("# ") or ":" in line:
        return True  # --- Day 4 ---
    is_lone = not any(block.touches(below) for below in blocks[1:2])
    return is_lone and ((block.style is not Style.LIST and "\t" not in line) or len(entries(line)) == 1)


def _warn_of_doubtful_words(blocks: list[Block], draft: Draft) -> None:
    unheaded = [block.first for block in blocks if block.role is not Role.WORDS]
    if unheaded and draft.grid_line and unheaded[0] < draft.grid_line < blocks[-1].first:
        draft.warn(
            "this is read as words, like those below the grid; write 'title:' before a title", unheaded[0]
        )
    if phrase := next((word for word in draft.words if " " in word and word.count(" ") > 2), None):
        draft.warn(f"{quoted(phrase)} is read as one phrase; put commas between separate words")
