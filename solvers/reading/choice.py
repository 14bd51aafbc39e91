"""Which block is the grid."""

from __future__ import annotations

from enum import IntEnum
from math import prod

from solvers.letters import SQUARE_COUNTS
from solvers.reading.blocks import Block
from solvers.reading.cells import SEPARATED, Case, Style, mostly_single_cells
from solvers.reading.labels import Role


class Claim(IntEnum):
    """How good a block's claim to be the grid is."""

    NONE = 0
    LAST_RESORT = 1  # a lone line, or lines of all lengths
    DOUBTFUL = 2  # a ragged grid, say, or else words that are mostly of one length
    RECTANGLE = 3
    SEPARATED = 4  # no list of words is written so
    HEADED = 5


def choose_grid(blocks: list[Block], hint: str | None) -> Block | None:
    """The first block with the best claim, unless a doubtful one above it is larger."""
    claims = {block: _claim(block, blocks[max(i - 1, 0) : i + 2], hint) for i, block in enumerate(blocks)}
    best = max(claims.values(), default=Claim.NONE)
    if best is Claim.NONE:
        return None
    first = next(block for block in blocks if claims[block] is best)
    doubtful = [block for block in blocks if claims[block] is Claim.DOUBTFUL]
    if best is Claim.RECTANGLE:
        return max([*(block for block in doubtful if block.first < first.first), first], key=_cells)
    if best is Claim.DOUBTFUL and len(first.lines) > 1:
        return max(doubtful, key=lambda block: _cells(block) / (2 if block.odd_rows else 1))
    return first


def _cells(block: Block) -> int:
    return prod(block.size)


def _claim(block: Block, around: list[Block], hint: str | None) -> Claim:
    if not block.could_be_rows():
        return Claim.NONE
    if block.style in SEPARATED and len(block.lines) > 1 and mostly_single_cells(block.lines):
        return Claim.HEADED if block.role is Role.GRID else Claim.SEPARATED
    if block.is_headed_words:
        return Claim.NONE
    height, width = block.size
    if block.role is Role.GRID and (height > 1 or width in SQUARE_COUNTS):
        return Claim.HEADED
    if height == 1:
        return _claim_of_one_row(block, hint)
    if 2 * block.odd_rows >= height:
        return Claim.LAST_RESORT
    return Claim.DOUBTFUL if block.odd_rows or _resembles_words(block, around) else Claim.RECTANGLE


def _claim_of_one_row(block: Block, hint: str | None) -> Claim:
    width, start = block.size[1], block.lines[0][0]
    if not (start.isalpha() or start in ".#'\"") or (block.case is Case.TITLE and width < 16):
        return Claim.NONE
    if block.style in SEPARATED:
        return Claim.DOUBTFUL if width > 3 and mostly_single_cells(block.lines) else Claim.LAST_RESORT
    if width in SQUARE_COUNTS[1:]:
        return Claim.RECTANGLE if hint == "boggle" else Claim.DOUBTFUL
    return Claim.DOUBTFUL if width == 9 and hint == "boggle" else Claim.LAST_RESORT  # titles have nine too


def _resembles_words(block: Block, around: list[Block]) -> bool:
    """Is there a sign that this rectangle is words that happen to be of one length?"""
    height = block.size[0]
    return (
        block.role is Role.WORDS
        or block.last - block.first >= height  # double-spaced
        or (block.style is Style.BOARD and height < 3)  # AC/DC
        or any(n.style is Style.PHRASE and n.touches(block) and n.case is block.case for n in around)
    )
