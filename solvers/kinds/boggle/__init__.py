"""Boggle: the words on a board, and a player's claims."""

from solvers.kinds.boggle import showing
from solvers.kinds.boggle.answer import BoggleAnswer
from solvers.kinds.boggle.board import is_mistyped_square
from solvers.kinds.boggle.settings import SCORING_SETTINGS, TOP
from solvers.kinds.boggle.solving import solve
from solvers.kinds.kind import Kind
from solvers.model.letters import GAP, SQUARE_COUNTS, graphemes, is_letters, is_tile
from solvers.model.puzzle import Puzzle


def _fits(puzzle: Puzzle) -> bool:
    if (grid := puzzle.grid) is None:
        return False
    has_two_letter_tile = any(
        is_letters(tile) and len(graphemes(tile)) == 2 for tile in grid.stand_ins.values()
    )
    if puzzle.words:
        return has_two_letter_tile
    is_small = (
        max(grid.size) <= 6
        or (grid.height == 1 and grid.width in SQUARE_COUNTS)
        or is_mistyped_square(puzzle)
    )
    return (is_small or has_two_letter_tile) and all(map(is_tile, set(grid.tiles().values()) - {GAP}))


KIND = Kind[BoggleAnswer](
    "boggle",
    solve,
    settings=(*SCORING_SETTINGS, TOP),
    fits=_fits,
    takes_any_symbols=False,
    expects_board=True,
    headline=showing.headline,
    describe=showing.describe,
    colours=showing.COLOURS,
    draw=showing.draw,
)
