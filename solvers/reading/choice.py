"""Which block is the grid."""

from __future__ import annotations

from enum import IntEnum
from math import prod

from solvers.model.letters import SQUARE_COUNTS
from solvers.reading.blocks import Block
from solvers.reading.cells import SEPARATED, Case, Style, mostly_single_cells
from solvers.reading.labels import Role

_RIVALS = 20  # a grid is among the first few blocks, however many lists follow


class Claim(IntEnum):
    """How good a block's claim to be the grid is."""

    NONE = 0
    LAST_RESORT = 1  # a lone line, or lines of all lengths
    DOUBTFUL = 2  # a ragged grid, say, or else words that are mostly of one length
    RECTANGLE = 3
    SEPARATED = 4  # no list of words is written so
    HEADED = 5


def choose_grid(blocks: list[Block], expects_board: bool) -> Block | None:
    """The first block with the best claim, unless a doubtful one above it is larger."""
    claims = {
        block: _claim(block, blocks[max(i - 1, 0) : i + 2], expects_board) for i, block in enumerate(blocks)
    }
    _weigh_headings(claims, blocks[-1])
    _weigh_lone_line(claims, blocks[-1], expects_board)
    best = max(claims.values())
    if best is Claim.NONE:
        return None
    first = next(block for block in blocks if claims[block] is best)
    doubtful = [block for block in blocks if claims[block] is Claim.DOUBTFUL]
    if best is Claim.RECTANGLE:
        return max([*(block for block in doubtful if block.first < first.first), first], key=_cells)
    if best is Claim.DOUBTFUL and len(first.lines) > 1:
        return max(doubtful, key=lambda block: _cells(block) / (2 if block.odd_rows else 1))
    return first


def _weigh_headings(claims: dict[Block, Claim], last: Block) -> None:
    """A list under a heading of words has no claim, and what follows it there may be more of the list."""
    rivals = [(block, claim) for block, claim in claims.items() if claim][:_RIVALS]
    follows_list = False
    for block, claim in claims.items():
        if block.role is not Role.WORDS or claim >= Claim.SEPARATED:
            continue
        if follows_list and not (block.is_headed_words or block.is_plain_list):
            claims[block] = min(claim, Claim.DOUBTFUL)
        elif not claim or _is_list(block, claim, rivals, last):
            claims[block], follows_list = Claim.NONE, True


def _is_list(block: Block, claim: Claim, rivals: list[tuple[Block, Claim]], last: Block) -> bool:
    """Is this what its heading of words says, and not the grid under an instruction or a title?"""
    height, width = block.size
    if claim is Claim.LAST_RESORT or (block.is_plain_list and (block is last or height > 2 * width)):
        return True
    return any(_is_better(other, its_claim, block) for other, its_claim in rivals if other is not block)


def _is_better(other: Block, claim: Claim, headed: Block) -> bool:
    """Is the other block a better grid than the one under a heading of words?"""
    if other.role is Role.WORDS and other.first < headed.first:
        return False
    if other.first < headed.first:
        return other.size[0] > 1 or claim > Claim.LAST_RESORT or headed.is_plain_list
    if claim is Claim.LAST_RESORT or other.is_plain_list:
        return headed.rows_within(other) > 0
    if headed.is_plain_list or headed.odd_rows:
        return other.size[1] >= headed.size[1] or 2 * _cells(other) > _cells(headed)
    return other.size[1] > headed.size[1] and 2 * _cells(other) >= 3 * _cells(headed)


def _weigh_lone_line(claims: dict[Block, Claim], last: Block, expects_board: bool) -> None:
    """A line above a rectangle is its title, or else a grid whose words are of one length."""
    below = next((b for b, claim in claims.items() if claim >= Claim.DOUBTFUL and len(b.lines) > 1), None)
    if below is None or below.odd_rows or claims[below] > Claim.RECTANGLE:
        return
    has_words = below is not last
    for line, claim in claims.items():
        if line.first >= below.first or len(line.lines) > 1 or claim in (Claim.NONE, Claim.HEADED):
            continue
        is_like_a_grid = min(below.size) > 2 and 2 * _cells(below) > _cells(line)
        is_title = min(below.size) > 7 or (is_like_a_grid and (has_words or line.lines[0].istitle()))
        if not has_words and 2 * below.rows_within(line) >= len(below.lines[:20]):
            claims[line] = Claim.SEPARATED
        elif is_title and not expects_board:
            claims[line] = Claim.NONE


def _cells(block: Block) -> int:
    return prod(block.size)


def _claim(block: Block, around: list[Block], expects_board: bool) -> Claim:
    if not block.could_be_rows():
        return Claim.NONE
    if block.style in SEPARATED and len(block.lines) > 1 and mostly_single_cells(block.lines):
        return Claim.HEADED if block.role is Role.GRID else Claim.SEPARATED
    height, width = block.size
    if block.role is Role.GRID and (height > 1 or width in SQUARE_COUNTS or around[0].role is Role.SIZE):
        return Claim.HEADED
    if height == 1:
        return _claim_of_one_row(block, expects_board)
    if 2 * block.odd_rows >= height:
        return Claim.LAST_RESORT
    return Claim.DOUBTFUL if block.odd_rows or _resembles_words(block, around) else Claim.RECTANGLE


def _claim_of_one_row(block: Block, expects_board: bool) -> Claim:
    width, start = block.size[1], block.lines[0][0]
    if not (start.isalpha() or start in ".#'\"") or (block.case is Case.TITLE and width < 16):
        return Claim.NONE
    if block.style in SEPARATED:
        return Claim.DOUBTFUL if width > 3 and mostly_single_cells(block.lines) else Claim.LAST_RESORT
    if width in SQUARE_COUNTS[1:]:
        return Claim.RECTANGLE if expects_board else Claim.DOUBTFUL
    return Claim.DOUBTFUL if width == 9 and expects_board else Claim.LAST_RESORT  # titles have nine too


def _resembles_words(block: Block, around: list[Block]) -> bool:
    """Is there a sign that this rectangle is words that happen to be of one length?"""
    height = block.size[0]
    return (
        block.last - block.first >= height  # double-spaced
        or (block.style is Style.BOARD and (height < 3 or block.lines[0].istitle()))  # AC/DC, Cats/Dogs/Pigs
        or any(n.style is Style.PHRASE and n.touches(block) and n.case is block.case for n in around)
    )
