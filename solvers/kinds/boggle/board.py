"""From a grid as it was typed to the tiles of a board."""

from __future__ import annotations

from math import isqrt

from solvers.kinds.boggle.rules import Rules
from solvers.model import limits
from solvers.model.errors import PuzzleError, quoted
from solvers.model.grid import Grid
from solvers.model.letters import BLOCK, GAP, SQUARE_COUNTS, is_tile
from solvers.model.puzzle import Puzzle


def check_tiles(puzzle: Puzzle) -> None:
    for symbol, tile in puzzle.required_grid().tiles().items():
        if not is_tile(tile) and tile != GAP:
            cause = f"{quoted(tile)} is not a Boggle tile; write one or two letters, or {BLOCK} for a block"
            raise PuzzleError(cause, puzzle.line_of(symbol))


def squared(grid: Grid) -> Grid:
    """One row of tiles, cut into a square."""
    side, symbols = isqrt(grid.width), grid.symbols()
    text = "".join(symbols[start : start + side] + "\n" for start in range(0, len(symbols), side))
    return Grid(text, side, grid.stand_ins)


def board_of(puzzle: Puzzle) -> tuple[Grid, Rules]:
    grid = puzzle.required_grid()
    if max(grid.size) > limits.BOARD_SIDE:
        side = f"{limits.BOARD_SIDE:,}"
        raise PuzzleError(f"the board is {grid.height:,}×{grid.width:,}, over the limit of {side}×{side}")
    check_tiles(puzzle)
    if grid.height == 1 and grid.width in SQUARE_COUNTS:
        grid = squared(grid)
    rules = Rules.of(puzzle.settings, grid.size)
    return grid.folded().with_tiles(rules.tile), rules


def as_printed(board: Grid) -> Grid:
    """The board with its tiles as dice show them: Qu, not QU."""
    faces = {symbol: tile[0] + tile[1:].lower() for symbol, tile in board.stand_ins.items()}
    return board._replace(stand_ins=faces)
