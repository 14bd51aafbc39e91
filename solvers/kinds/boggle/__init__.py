"""Boggle: the words on a board, and a player's claims."""

import re
from collections.abc import Sequence
from typing import TypedDict

from solvers.kernels.forms import MOST_POINTS
from solvers.kinds.common import DICTIONARY_SETTINGS
from solvers.kinds.kind import Kind, parts_in
from solvers.model.grid import Grid
from solvers.model.letters import DIE_FACES, GAP, SQUARE_COUNTS, graphemes, is_letters, is_tile
from solvers.model.puzzle import Puzzle
from solvers.model.record import Cell
from solvers.model.settings import Setting, one_of, whole_number, yes_or_no


def _points(text: str) -> list[int]:
    """
    >>> _points("1,2,4"), _points("400, 800, 1,400")
    ([1, 2, 4], [400, 800, 1400])
    """
    parts = text.split() if " " in text else text.split(",")
    numbers = [part.rstrip(",") for part in parts if part.strip(",")]
    try:
        return [
            whole_number(1, MOST_POINTS)(re.sub(r",(?=\d{3}$)", "", number)) for number in numbers or [""]
        ]
    except ValueError:
        raise ValueError(
            f"write a number from 1 to {MOST_POINTS:,} for each length, as in 100 400 800"
        ) from None


def _size(text: str) -> list[int]:
    """
    >>> _size("3x4"), _size("5")
    ([3, 4], [5, 5])
    """
    if not (sides := re.fullmatch(r"([1-9]\d{0,2})(?: ?(?:[x×* ]|by) ?([1-9]\d{0,2}))?", text.lower())):
        raise ValueError("write the rows and the columns, as in 3x4")
    return [int(sides[1]), int(sides[2] or sides[1])]


_LONGEST_SIDE = 6  # of a grid that is taken for a board
_TYPED_HOLES = (".", "_")
_OTHER_GAMES = ("wordhunt", "squaredle")


def _rules(text: str) -> str:
    """
    >>> _rules("Word Hunt")
    'wordhunt'
    """
    return one_of(["standard", "big", "super", *_OTHER_GAMES])(re.sub("[ _-]", "", text))


RULES = Setting[str | None](
    "rules",
    _rules,
    None,
    "how words score (default: by the size of the board)",
    form="standard|big|super|wordhunt|squaredle",
)
QU = Setting[bool | None](
    "qu", yes_or_no, None, "a lone Q is the Qu tile (default: as the game has it)", form="yes|no"
)
POINTS = Setting[Sequence[int]](
    "points",
    _points,
    (),
    "points by length, from the shortest word up; the last repeats",
    form="'100 400 800'",
)
TOP = Setting[int | None](
    "top",
    whole_number(1, 1000),
    None,
    "how many of the best boards to give, or of one board's words",
    form="N",
)
SIZE = Setting[Sequence[int]]("size", _size, (), "the rows and columns of the boards", form="3x4")
SCORING_SETTINGS = (RULES, QU, POINTS, *DICTIONARY_SETTINGS)


class ScoredWord(TypedDict):
    word: str
    points: int
    path: list[Cell]


class ScoredBoard(TypedDict):
    board: list[list[str]]
    score: int


class Claim(TypedDict):
    """A word that a player says is on the board."""

    word: str
    points: int
    refused: str | None


class _WithClaims(TypedDict, total=False):
    claims: list[Claim]
    claimed: int


class BoggleAnswer(_WithClaims):
    score: int
    words: list[ScoredWord]


def is_mistyped_square(puzzle: Puzzle) -> bool:
    """Is it one unspaced run of letters, a letter short of a square or a letter over?"""
    width = puzzle.required_grid().width
    return puzzle.is_one_run and (width - 1 in SQUARE_COUNTS or width + 1 in SQUARE_COUNTS)


def is_on_board(tile: str) -> bool:
    """A hole is a block, however it is written."""
    return is_tile(tile) or tile in (GAP, *_TYPED_HOLES)


def may_be_dice(grid: Grid) -> bool:
    return grid.width == DIE_FACES and DIE_FACES < grid.height <= max(SQUARE_COUNTS) + 1


def _fits(puzzle: Puzzle) -> bool:
    if (grid := puzzle.grid) is None:
        return False
    if puzzle.settings[RULES] in _OTHER_GAMES:  # as a flag, it leaves a large grid with words alone
        return puzzle.states(RULES) or not puzzle.words or max(grid.size) <= _LONGEST_SIDE
    has_two_letter_tile = any(
        is_letters(tile) and len(graphemes(tile)) == 2 for tile in grid.stand_ins.values()
    )
    if puzzle.words:
        return has_two_letter_tile
    is_small = (
        max(grid.size) <= _LONGEST_SIDE
        or (grid.height == 1 and grid.width in SQUARE_COUNTS)
        or is_mistyped_square(puzzle)
    )
    is_map = 2 * sum(map(grid.text.count, _TYPED_HOLES)) > grid.height * grid.width
    return (is_small or has_two_letter_tile) and all(map(is_on_board, grid.tiles().values())) and not is_map


BOGGLE = Kind[BoggleAnswer](
    "boggle",
    **parts_in(__name__),
    settings=(*SCORING_SETTINGS, TOP),
    fits=_fits,
    takes_any_symbols=False,
    expects_board=True,
    colours={
        r"^\d+ letters?, .*:$|^Claims, .*:$": "cyan",
        r"REFUSED: .*": "red",
        r"^Rules: .*|^Each word .*|\(\d+,\d+\)": "dim",
    },
)
