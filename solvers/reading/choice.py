"""Which block is the grid, and whether another block puts that in doubt."""

from __future__ import annotations

from enum import IntEnum
from math import prod

from solvers.errors import PuzzleError
from solvers.reading.blocks import Block
from solvers.reading.cells import SEPARATED, Style, board_rows, mostly_single_cells, style_of
from solvers.reading.sections import Role
from solvers.reading.tiles import SQUARES, is_day_four

_LONG_WORD = 6  # a square of words this long is too much of a coincidence


class Claim(IntEnum):
    """How good a block's claim to be the grid is."""

    NONE = 0
    LAST_RESORT = 1  # a lone line, or lines of all lengths
    DOUBTFUL = 2  # a ragged grid, or else words that are mostly of one length
    RECTANGLE = 3
    SEPARATED = 4  # no list of words is written so
    HEADED = 5


def choose_grid(blocks: list[Block], hint: str | None) -> Block | None:
    """The first block with the best claim, unless a doubtful one above it is larger."""
    claims = {block: _claim(block, blocks[max(i - 1, 0) : i + 2], hint) for i, block in enumerate(blocks)}
    best = max(claims.values(), default=Claim.NONE)
    if best is Claim.NONE:
        return None
    rivals = [block for block in blocks if claims[block] is best]
    first = rivals[0]
    if best is Claim.LAST_RESORT:
        return min(rivals, key=lambda block: block.case == (False, True))  # `Winter` is likelier the title
    if best is Claim.RECTANGLE:
        rivals = [b for b in blocks if claims[b] is Claim.DOUBTFUL and b.first < first.first] + [first]
    elif best is not Claim.DOUBTFUL or len(first.lines) == 1:
        return first
    return max(rivals, key=lambda block: prod(block.size))


def _claim(block: Block, neighbours: list[Block], hint: str | None) -> Claim:
    if not _could_be_rows(block):
        return Claim.NONE
    if block.role is Role.GRID:
        return Claim.HEADED
    if block.style in SEPARATED and len(block.lines) > 1 and mostly_single_cells(block.lines):
        return Claim.SEPARATED
    if block.role is Role.WORDS and block.touches_heading:
        return Claim.NONE
    height, width = block.size
    if height == 1:
        return _claim_of_one_row(block, width, hint)
    if 2 * block.odd_rows >= height:
        return Claim.LAST_RESORT
    among_phrases = any(
        n.style is Style.PHRASE and n.touches(block) and n.case == block.case for n in neighbours
    )
    double_spaced = block.last - block.first >= height
    short_board = block.style is Style.BOARD and height < 3  # AC/DC
    if block.odd_rows or among_phrases or double_spaced or short_board or block.role is Role.WORDS:
        return Claim.DOUBTFUL
    return Claim.RECTANGLE


def _could_be_rows(block: Block) -> bool:
    if block.style is Style.BOARD:
        styles = set(map(style_of, board_rows(block.lines[0])))
        return len(styles) == 1 and styles <= {Style.SOLID, *SEPARATED} and not block.lines[0][0].isdigit()
    return block.style in (Style.SOLID, *SEPARATED) and not block.is_size()


def _claim_of_one_row(block: Block, width: int, hint: str | None) -> Claim:
    if block.style in SEPARATED:
        is_row = width > 3 and mostly_single_cells(block.lines)
    elif width in SQUARES and block.case != (False, True):
        if hint == "boggle" and width > 9:
            return Claim.RECTANGLE
        is_row = hint == "boggle" or width > 9  # many a title has nine letters
    else:
        is_row = False
    return Claim.DOUBTFUL if is_row else Claim.LAST_RESORT


def refuse_more_rows(block: Block, grid: Block, after_words: bool) -> None:
    """Refuse a block that would be read as words but may well be rows."""
    if block.touches(grid) and _is_stray_row(block, grid):
        line = block.first if block.first > grid.first else block.last
        raise PuzzleError(
            "this line touches the grid but is not written like its rows; mend it, or leave an empty line",
            line,
        )
    if _could_be_rows(block) and _is_second_grid(block, grid, after_words):
        raise PuzzleError(
            "this looks like a second puzzle, or a stray part of the grid; keep one grid a file, "
            "with no empty line in it, or put 'Words:' above this line if it starts the words",
            block.first,
        )


def _is_stray_row(block: Block, grid: Block) -> bool:
    """Is the line next to the grid a row that was cut short, or has a space too many?"""
    is_below = block.first > grid.first
    line = block.lines[0 if is_below else -1]
    if grid.style in SEPARATED:
        return is_below and len(block.lines) == len(line) == 1
    return (
        block.style in (Style.PHRASE, Style.SPACED)
        and grid.size[1] in (len(line), len(line) - line.count(" "))
        and (block.style is Style.SPACED or is_day_four(line) or (is_below and block.case == grid.case))
    )


def _is_second_grid(block: Block, grid: Block, after_words: bool) -> bool:
    if block.role is Role.GRID or block.style is grid.style is Style.BOARD:
        return True
    if block.role is Role.WORDS and block.touches_heading:
        return False
    (height, width), (grid_height, grid_width) = block.size, grid.size
    if block.style in SEPARATED:
        is_like_grid = width == grid_width and (block.style is grid.style or block.touches(grid))
        return mostly_single_cells(block.lines) and (height > 1 or is_like_grid)
    if block.odd_rows or block.role is Role.WORDS or block.case != grid.case:
        return False
    if width > 4 and (height > 2 or width == grid_width) and is_day_four("".join(block.lines[:100])):
        return True
    if block.size == grid.size and (after_words or width >= _LONG_WORD):
        return height > 1 or width in SQUARES
    completes_square = height > 1 and width == grid_width == height + grid_height
    return width >= _LONG_WORD and grid.style is Style.SOLID and (completes_square or height == width > 7)


def rivals_grid(block: Block, grid: Block) -> bool:
    """Could this block, read as words, have been the grid just as well?"""
    if not (block.style is grid.style is Style.SOLID) or block.role is Role.WORDS or len(block.lines) < 2:
        return False
    return 4 * block.odd_rows < block.size[0] and all(
        a >= b for a, b in zip(block.size, grid.size, strict=True)
    )
