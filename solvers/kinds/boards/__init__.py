"""Many Boggle boards, one a line, and the score of each."""

from typing import TypedDict

from solvers.kinds.boggle import SCORING_SETTINGS, SIZE, TOP, ScoredBoard
from solvers.kinds.kind import Kind, parts_in
from solvers.model.letters import GAP, SQUARE_COUNTS, is_tile
from solvers.model.puzzle import Puzzle
from solvers.model.timing import lazy


class NumberedBoard(ScoredBoard):
    index: int  # in `scores`


class BoardsAnswer(TypedDict):
    count: int  # in the file; if time runs out, there are fewer scores
    scores: list[int]
    mean: float
    deviation: float
    lowest: int
    median: float
    top: list[NumberedBoard]


def _fits(puzzle: Puzzle) -> bool:
    """A few rows of 16 tiles are too thin a strip for any other puzzle."""
    if puzzle.words or (grid := puzzle.grid) is None:
        return False
    is_strip = grid.width in SQUARE_COUNTS and 1 < grid.height < grid.width / 4 and GAP not in grid.text
    return puzzle.board_size is not None or (is_strip and all(map(is_tile, grid.tiles().values())))


def _may_be(puzzle: Puzzle) -> bool:
    return _fits(puzzle) or SIZE in puzzle.settings or puzzle.required_grid().width in SQUARE_COUNTS


BOARDS = Kind[BoardsAnswer](
    "boards",
    **parts_in(__name__),
    settings=(*SCORING_SETTINGS, TOP, SIZE),
    fits=_fits,
    may_be=_may_be,
    read=lazy("solvers.kinds.boards.read:read_boards"),
    heeds_folders=False,
    takes_words=False,
    takes_any_symbols=False,
    colours={r"^(The best|Every) .*:$": "cyan", r"^Rules: .*": "dim"},
)
