"""Many Boggle boards, one a line, and the score of each.

Most puzzles load this kind only to rule it out, so its parts are imported when they are first used.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from solvers.kinds.boards import showing
from solvers.kinds.boggle.settings import SCORING_SETTINGS, SIZE, TOP
from solvers.kinds.kind import Kind
from solvers.kinds.solution import Question, Solution
from solvers.model.letters import GAP, SQUARE_COUNTS, is_tile
from solvers.model.puzzle import Contents, Guide, Puzzle
from solvers.model.timing import setting_up

if TYPE_CHECKING:
    from solvers.kinds.boards.answer import BoardsAnswer
    from solvers.kinds.boards.search import Scoring


def _fits(puzzle: Puzzle) -> bool:
    """A few rows of 16 tiles are too thin a strip for any other puzzle."""
    if puzzle.words or (grid := puzzle.grid) is None:
        return False
    is_strip = grid.width in SQUARE_COUNTS and 1 < grid.height < grid.width / 4 and GAP not in grid.text
    return puzzle.board_size is not None or (is_strip and all(map(is_tile, grid.tiles().values())))


def _may_be(puzzle: Puzzle) -> bool:
    return _fits(puzzle) or SIZE in puzzle.settings or puzzle.required_grid().width in SQUARE_COUNTS


def _read(data: bytes, guide: Guide) -> Contents | None:
    with setting_up():
        from solvers.kinds.boards.reading import read_boards

    return read_boards(data, guide)


def _solve(question: Question) -> Scoring | Solution[BoardsAnswer]:
    with setting_up():
        from solvers.kinds.boards.search import solve

    return solve(question)


KIND: Kind[BoardsAnswer] = Kind(
    "boards",
    _solve,
    settings=(*SCORING_SETTINGS, TOP, SIZE),
    fits=_fits,
    may_be=_may_be,
    read=_read,
    heeds_folders=False,
    takes_words=False,
    takes_any_symbols=False,
    headline=showing.headline,
    describe=showing.describe,
    colours=showing.COLOURS,
    draw=showing.draw,
)
