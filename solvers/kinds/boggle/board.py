"""From a grid as it was typed to the tiles of a board."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from math import isqrt

from solvers.kinds.boggle.rules import Rules
from solvers.model import limits
from solvers.model.errors import PuzzleError, quoted
from solvers.model.grid import Grid
from solvers.model.letters import BLOCK, DIE_FACES, GAP, SQUARE_COUNTS, is_tile
from solvers.model.puzzle import Puzzle
from solvers.model.settings import KIND


def check_tiles(puzzle: Puzzle, tiles: Mapping[str, str] | None = None) -> None:
    """`tiles` spares a second look through a large grid."""
    for symbol, tile in (tiles or puzzle.required_grid().tiles()).items():
        if not is_tile(tile) and tile != GAP:
            cause = f"{quoted(tile)} is not a Boggle tile; write one or two letters, or {BLOCK} for a block"
            raise PuzzleError(cause, puzzle.line_of(symbol))


def squared(grid: Grid) -> Grid:
    """One row of tiles, cut into a square."""
    side, symbols = isqrt(grid.width), grid.symbols()
    text = "".join(symbols[start : start + side] + "\n" for start in range(0, len(symbols), side))
    return Grid(text, side, grid.stand_ins)


def is_mistyped_square(puzzle: Puzzle) -> bool:
    """Is it one unspaced run of letters, a letter short of a square or a letter over?"""
    width = puzzle.required_grid().width
    return puzzle.is_one_run and (width - 1 in SQUARE_COUNTS or width + 1 in SQUARE_COUNTS)


def may_be_dice(grid: Grid) -> bool:
    return grid.width == DIE_FACES and DIE_FACES < grid.height <= max(SQUARE_COUNTS) + 1


def doubts_about(puzzle: Puzzle) -> Iterator[str]:
    if may_be_dice(grid := puzzle.required_grid()) and KIND not in puzzle.settings and not puzzle.words:
        yield (
            f"these {grid.height} rows of six are solved as one board; say `kind: dice` if they are dice, "
            "or `kind: boggle` if not"
        )


def _mistyped_square(puzzle: Puzzle) -> PuzzleError:
    grid = puzzle.required_grid()
    side = round(grid.width**0.5)
    return PuzzleError(
        f"these {grid.width} letters make no square, as a {side}×{side} board has {side * side}; "
        "for a board of one row, put spaces between them",
        puzzle.line_of(grid.text[0]),
    )


def board_of(puzzle: Puzzle) -> tuple[Grid, Rules]:
    grid = puzzle.required_grid()
    if max(grid.size) > limits.BOARD_SIDE:
        side = f"{limits.BOARD_SIDE:,}"
        raise PuzzleError(f"the board is {grid.height:,}×{grid.width:,}, over the limit of {side}×{side}")
    check_tiles(puzzle)
    if is_mistyped_square(puzzle):
        raise _mistyped_square(puzzle)
    if grid.height == 1 and grid.width in SQUARE_COUNTS:
        grid = squared(grid)
    rules = Rules.of(puzzle.settings, grid.size)
    return grid.folded().with_tiles(rules.tile), rules


def as_printed(board: Grid) -> Grid:
    """The board with its tiles as dice show them: Qu, not QU."""
    faces = {symbol: tile[0] + tile[1:].lower() for symbol, tile in board.stand_ins.items()}
    return board._replace(stand_ins=faces)
