"""Which words count, and for how much; and the tiles that a typed grid has under those rules."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from math import isqrt
from typing import NamedTuple

from solvers.kernels.forms import MOST_DEPTH, MOST_POINTS, Game
from solvers.kinds.boggle import POINTS, QU, RULES, is_mistyped_square, is_on_board, may_be_dice
from solvers.kinds.common import MIN_LENGTH, list_rules, list_settings
from solvers.model import limits
from solvers.model.errors import PuzzleError, quoted
from solvers.model.grid import Grid
from solvers.model.letters import BLOCK, GAP, SQUARE_COUNTS, unaccented
from solvers.model.puzzle import Puzzle
from solvers.model.settings import KIND, Settings
from solvers.search.dictionary import ListRules
from solvers.search.lexicon import Lexicon

LONG_WORD = 8


class _Edition(NamedTuple):
    shortest: int
    points: Sequence[int]  # by the number of letters, from 0
    more_a_letter: int = 0  # for a word that is longer still
    has_qu: bool = True


_BOGGLE_POINTS = (1, 1, 1, 1, 1, 2, 3, 5, 11)
_EDITIONS = {
    "standard": _Edition(3, _BOGGLE_POINTS),
    "big": _Edition(4, _BOGGLE_POINTS),
    "super": _Edition(4, (*_BOGGLE_POINTS, 18), more_a_letter=2),
    "wordhunt": _Edition(3, (100, 100, 100, 100, 400, 800, 1400), more_a_letter=400, has_qu=False),
    "squaredle": _Edition(4, (1,), has_qu=False),
}
_EDITION_BY_SIZE = {(5, 5): "big", (6, 6): "super"}


class Rules(NamedTuple):
    name: str
    shortest: int
    qu: bool
    list_rules: ListRules = ListRules()
    own_points: Sequence[int] = ()  # from the shortest word up, in place of the edition's

    @classmethod
    def of(cls, settings: Settings, size: tuple[int, int]) -> "Rules":
        name = settings[RULES] or _EDITION_BY_SIZE.get(size, "standard")
        edition = _EDITIONS[name]
        shortest = settings[MIN_LENGTH] or edition.shortest
        qu = edition.has_qu if (stated := settings[QU]) is None else stated
        return cls(name, shortest, qu, list_rules(settings), settings[POINTS])

    def points(self, letters: int) -> int:
        """
        >>> [Rules("super", 4, True).points(letters) for letters in range(3, 11)]
        [0, 1, 2, 3, 5, 11, 18, 20]
        """
        if letters < self.shortest:
            return 0
        if self.own_points:
            return self.own_points[min(letters - self.shortest, len(self.own_points) - 1)]
        edition = _EDITIONS[self.name]
        longest = min(letters, len(edition.points) - 1)
        return min(edition.points[longest] + edition.more_a_letter * (letters - longest), MOST_POINTS)

    def tile(self, face: str) -> str:
        """What a face, in capitals, spells."""
        return "QU" if face == "Q" and self.qu else self.spelling(face)

    def spelling(self, capitals: str) -> str:
        """A word or a face as the dictionary would have it."""
        return unaccented(capitals) if self.list_rules.drops_accents else capitals

    def as_settings(self) -> dict[str, object]:
        points = {POINTS.name: list(self.own_points)} if self.own_points else {}
        return {
            RULES.name: self.name,
            MIN_LENGTH.name: self.shortest,
            QU.name: self.qu,
            **points,
            **list_settings(self.list_rules),
        }

    def game(self, lexicon: Lexicon, tiles: Iterable[str], size: tuple[int, int]) -> Game:
        """These rules as the scoring kernels take them, for boards of those tiles."""
        points = _points_by_depth(self._replace(own_points=tuple(self.own_points)), lexicon.symbols_a_letter)
        long_word = LONG_WORD * lexicon.symbols_a_letter
        return Game(lexicon.trie, lexicon.spell(tiles), *size, points, long_word)


@lru_cache(16)
def _points_by_depth(rules: Rules, symbols_a_letter: int) -> bytes:
    return array("I", (rules.points(depth // symbols_a_letter) for depth in range(MOST_DEPTH))).tobytes()


# From a grid as it was typed to a board


def check_tiles(
    puzzle: Puzzle, tiles: Mapping[str, str] | None = None, is_allowed: Callable[[str], bool] = is_on_board
) -> None:
    """`tiles` spares a second look through a large grid."""
    for symbol, tile in (tiles or puzzle.required_grid().tiles()).items():
        if not is_allowed(tile) and tile != GAP:
            cause = f"{quoted(tile)} is not a Boggle tile; write one or two letters, or {BLOCK} for a block"
            raise PuzzleError(cause, puzzle.line_of(symbol))


def squared(grid: Grid) -> Grid:
    """One row of tiles, cut into a square."""
    side, symbols = isqrt(grid.width), grid.symbols()
    text = "".join(symbols[start : start + side] + "\n" for start in range(0, len(symbols), side))
    return Grid(text, side, grid.stand_ins)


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
