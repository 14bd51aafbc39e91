"""The best Boggle board that a set of dice can roll."""

from __future__ import annotations

from typing import TYPE_CHECKING

from solvers.kinds.dice import showing
from solvers.kinds.dice.answer import DiceAnswer
from solvers.kinds.dice.sets import FACES
from solvers.kinds.dice.settings import DICE, SETTINGS
from solvers.kinds.kind import Kind
from solvers.kinds.solution import Question
from solvers.model.letters import SQUARE_COUNTS, is_tile
from solvers.model.puzzle import Puzzle

if TYPE_CHECKING:
    from solvers.kinds.dice.search import BestBoardSearch


def _fits(puzzle: Puzzle) -> bool:
    if (grid := puzzle.grid) is None:
        return DICE in puzzle.settings
    has_the_shape = grid.height in SQUARE_COUNTS and grid.width == FACES
    return has_the_shape and not puzzle.words and all(map(is_tile, grid.tiles().values()))


def _solve(question: Question) -> BestBoardSearch:
    """Most puzzles load this kind only to rule it out, so the search is imported here."""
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
