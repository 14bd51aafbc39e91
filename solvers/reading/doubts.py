"""Guards against a wrong answer in silence: rows that would be read as words, and words as cells."""

from __future__ import annotations

from itertools import pairwise

from solvers.model.errors import PuzzleError, quoted
from solvers.model.letters import SQUARE_COUNTS, graphemes, is_letters, unbroken
from solvers.reading.blocks import Block
from solvers.reading.cells import SEPARATED, Style, case_of, mostly_single_cells
from solvers.reading.draft import Draft
from solvers.reading.labels import Role, sounds_like_a_title
from solvers.reading.tiles import is_day_four, split_tiles

_LONG_WORD = 6  # words this long do not line up into a grid by chance
_STRAY_ROW = "this line touches the grid but is not written like its rows; mend it, or add an empty line"
_SECOND_GRID = (
    "this looks like a second puzzle, or a stray part of the grid; keep one grid a file, "
    "with no gap in it, or put 'Words:' above this line if it starts the words"
)


def refuse_words_in_rows(grid: Block) -> None:
    """Refuse a list that runs down the side of the grid."""
    for row, line in zip(grid.rows[:2], grid.numbers, strict=False):
        if not isinstance(row, str) and all(len(graphemes(other[-1])) > 2 for other in grid.rows[:2]):
            raise PuzzleError(f"{quoted(row[-1])} stands beside the grid; put the words below it", line)


def check_for_more_rows(blocks: list[Block], grid: Block, draft: Draft) -> None:
    """Refuse, or warn of, each block that would be read as words but may well be rows."""
    if grid.is_plain_list and grid.style is Style.SOLID:
        draft.warn(
            "this block is read as the grid, despite its heading; put 'Grid:' above the grid", grid.first
        )
    for above, block in pairwise([grid, *blocks]):
        if block.last + 1 == grid.first:
            _check_line_above(block, grid, draft)
        if block.touches(grid) and _is_stray_row(block, grid):
            raise PuzzleError(_STRAY_ROW, block.first if block.first > grid.first else block.last)
        if not block.could_be_rows():
            continue
        ends_words = above.first > grid.first and not (above.style is Style.PHRASE and above.touches(block))
        if _is_second_grid(block, grid, ends_words):
            raise PuzzleError(_SECOND_GRID, block.first)
        if _rivals(block, grid):
            advice = "put 'Words:' above the words to settle it"
            draft.warn(
                f"this block is read as words, and line {grid.first} as the grid; {advice}", block.first
            )


def _check_line_above(block: Block, grid: Block, draft: Draft) -> None:
    """A title with as many letters as a row may be the first row, spaced unlike the others."""
    line, (height, width) = block.lines[-1], grid.size
    if (
        block.role is not Role.NONE
        or block.style not in (Style.SOLID, Style.PHRASE)
        or grid.style is Style.BOARD
    ):
        return
    if case_of(line) is not case_of("".join(grid.rows[0])) or sounds_like_a_title(line):
        return
    letters = len(split_tiles([line.replace(" ", "")])[0])
    if letters == width and (height + len(block.lines) == width or (height < 3 and " " in line)):
        raise PuzzleError(_STRAY_ROW, block.last)
    if width in (letters, len(line)):
        draft.warn("this line is not read as a row; if it is one, write it like the others", block.last)


def _is_stray_row(block: Block, grid: Block) -> bool:
    """Is the line next to the grid a row that was cut short, or has a space too many?"""
    is_below = block.first > grid.first
    line = block.lines[0 if is_below else -1]
    if block.role is Role.SIZE:
        return False
    if grid.style in SEPARATED:
        return is_below and len(block.lines) == len(line) == 1
    return (
        block.style in (Style.PHRASE, Style.SPACED)
        and grid.size[1] in (len(line), len(line) - line.count(" "))
        and (block.style is Style.SPACED or is_day_four(line) or (is_below and block.case is grid.case))
    )


def _is_second_grid(block: Block, grid: Block, ends_words: bool) -> bool:
    is_separated = block.style in SEPARATED and mostly_single_cells(block.lines)
    if block.role is Role.GRID or (is_separated and len(block.lines) > 1):
        return True
    if block.is_headed_words or (block.role is Role.WORDS and not ends_words):
        return False
    if block.style in SEPARATED:
        return (
            is_separated
            and block.size[1] == grid.size[1]
            and (block.style is grid.style or block.touches(grid))
        )
    if block.style is grid.style is Style.BOARD:
        return True
    return block.case is grid.case and not block.odd_rows and _is_too_regular(block, grid, ends_words)


def _is_too_regular(block: Block, grid: Block, ends_words: bool) -> bool:
    """Is this unseparated rectangle more than words that happen to be of one length?"""
    (height, width), (grid_height, grid_width) = block.size, grid.size
    if width > 4 and (height > 2 or width == grid_width) and is_day_four("".join(block.lines[:100])):
        return True
    if block.size == grid.size and (height > 1 or width in SQUARE_COUNTS[1:]):
        return ends_words or (width >= _LONG_WORD and grid.style is Style.SOLID)
    completes_square = height > 1 and width == grid_width == height + grid_height
    is_large = height == width > 7 or (ends_words and _LONG_WORD <= height <= 2 * width)
    return width >= _LONG_WORD and grid.style is Style.SOLID and (completes_square or is_large)


def _rivals(block: Block, grid: Block) -> bool:
    """Could this block have been the grid just as well?"""
    if not (block.style is grid.style is Style.SOLID) or len(block.lines) < 2:
        return False
    if block.is_headed_words or block.is_plain_list or (block.role is Role.WORDS is not grid.role):
        return False
    (height, width), (grid_height, grid_width) = block.size, grid.size
    if 4 * block.odd_rows >= height:
        return False
    if grid_height == 1:  # a title, unless it has the letters for some of these words
        letters = set(grid.lines[0].upper())
        return height > 2 and not any(set(line.upper()) <= letters for line in block.lines)
    return (height >= grid_height and width >= grid_width) or (grid.role is Role.WORDS and width > grid_width)


def warn_of_odd_words(draft: Draft) -> None:
    """Point out the first entry that is probably not one word, as a note or a list without commas is not."""
    for word in draft.words:
        if word.isalpha():
            continue
        if word.count(" ") > 2:
            return draft.warn(f"{quoted(word)} is read as one phrase; put commas between separate words")
        if not is_letters(unbroken(word).replace("?", "A")):
            return draft.warn(f"{quoted(word)} is read as a word, though it is not all letters")
    return None
