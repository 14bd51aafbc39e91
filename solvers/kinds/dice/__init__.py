"""The best Boggle board that a set of dice can roll."""

from __future__ import annotations

from typing import TYPE_CHECKING

from solvers.kinds.boggle.board import may_be_dice
from solvers.kinds.boggle.settings import SIZE
from solvers.kinds.dice import showing
from solvers.kinds.dice.answer import DiceAnswer
from solvers.kinds.dice.settings import DICE, SETTINGS
from solvers.kinds.kind import Kind
from solvers.kinds.solution import Question
from solvers.model.letters import DIE_FACES, SQUARE_COUNTS, is_tile
from solvers.model.puzzle import Puzzle
from solvers.model.timing import setting_up

if TYPE_CHECKING:
    from solvers.kinds.dice.search import BestBoardSearch


def _fits(puzzle: Puzzle) -> bool:
    if (grid := puzzle.grid) is None:
        return DICE in puzzle.settings
    if grid.width != DIE_FACES or puzzle.words or not all(map(is_tile, grid.tiles().values())):
        return False
    return grid.height in SQUARE_COUNTS or (may_be_dice(grid) and _has_signs_of_dice(puzzle))


def _has_signs_of_dice(puzzle: Puzzle) -> bool:
    """For a number of rows that fills no square. Lists of dice have a Qu, or their faces in order."""
    grid = puzzle.required_grid()
    in_order = sum(row == sorted(row) for row in grid.rows())
    return SIZE in puzzle.settings or grid.longest_tile() > 1 or 2 * in_order > grid.height


def _solve(question: Question) -> BestBoardSearch:
    """Most puzzles load this kind only to rule it out, so the search is imported here."""
    with setting_up():
        from solvers.kinds.dice.search import BestBoardSearch

    return BestBoardSearch(question)


KIND = Kind[DiceAnswer](
    "dice",
    _solve,
    settings=SETTINGS,
    fits=_fits,
    takes_words=False,
    takes_any_symbols=False,
    headline=showing.headline,
    describe=showing.describe,
    colours=showing.COLOURS,
    draw=showing.draw,
)
