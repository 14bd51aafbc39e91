"""The scores of many boards at once."""

from __future__ import annotations

import unicodedata
from array import array
from collections.abc import Sequence
from math import isqrt

from more_itertools import sliced

from solvers import kernels
from solvers.kernels.forms import MOST_CELLS, MOST_TILES, TOO_BIG
from solvers.kinds.boggle.board import check_tiles
from solvers.kinds.boggle.rules import Rules
from solvers.kinds.boggle.solving import solve_board
from solvers.model.errors import PuzzleError, quoted
from solvers.model.grid import Grid
from solvers.model.letters import fold, graphemes
from solvers.model.puzzle import Puzzle
from solvers.model.settings import Settings
from solvers.model.timing import Deadline
from solvers.search.dictionary import Dictionary, lexicon_of

Size = tuple[int, int]


def score_boards(boards: Sequence[str], dictionary: Dictionary, settings: Settings) -> list[int]:
    """Each board is the letters of a square, row after row."""
    if grid := _as_plain_rows(boards):
        return _score_squares(grid, dictionary, settings)
    tiles = [_tiles_of(board) for board in boards]
    scores = {
        cells: iter(
            _score_squares(Grid.from_rows([row for row in tiles if len(row) == cells]), dictionary, settings)
        )
        for cells in set(map(len, tiles))
    }
    return [next(scores[len(row)]) for row in tiles]


def _as_plain_rows(boards: Sequence[str]) -> Grid | None:
    """If they are squares of one size in ASCII, which takes no look at each in Python."""
    text, cells = "\n".join(boards) + "\n", len(boards[0]) if boards else 0
    is_even = len(text) == len(boards) * (cells + 1) and text[cells :: cells + 1] == "\n" * len(boards)
    is_plain = is_even and text.isascii() and text.count("\n") == len(boards)
    return Grid(text, cells, {}) if is_plain and 0 < isqrt(cells) ** 2 == cells else None


def _tiles_of(board: str) -> Sequence[str]:
    tiles = graphemes(unicodedata.normalize("NFC", board))
    if not 0 < isqrt(len(tiles)) ** 2 == len(tiles) or "\n" in board:
        raise PuzzleError(
            f"the board {quoted(board)} is not a square;"
            " write its letters with nothing between them, and q for Qu"
        )
    return tiles


def _score_squares(boards: Grid, dictionary: Dictionary, settings: Settings) -> list[int]:
    size = isqrt(boards.width), isqrt(boards.width)
    return score_rows(boards, size, Rules.of(settings, size), dictionary, Deadline()).tolist()


def score_rows(
    boards: Grid, size: Size, rules: Rules, dictionary: Dictionary, deadline: Deadline
) -> array[int]:
    """Each row of the grid is a board of that size. If time runs out, there are fewer scores than boards."""
    faces = boards.tiles()
    check_tiles(Puzzle(boards), faces)
    tiles = {symbol: rules.tile(fold(face)) for symbol, face in faces.items()}
    if boards.width <= MOST_CELLS and len(tiles) <= MOST_TILES:
        game = rules.game(lexicon_of(dictionary, rules.list_rules), tiles.values(), size)
        scores = array(
            "I", kernels.engine.score_boards(game, _numbered(boards, list(tiles)), deadline.expired)[0]
        )
    else:
        scores = array("I", [TOO_BIG]) * boards.height
    if TOO_BIG.to_bytes(4, "little") not in scores.tobytes():
        return scores
    all_scores = array("Q")
    for number, score in enumerate(scores):
        if score == TOO_BIG:
            solution = solve_board(board_in_row(boards, number, size, rules), rules, dictionary, deadline)
            if not solution.decided or deadline.expired():
                break
            score = solution.answer["score"]
        all_scores.append(score)
    return all_scores


def _numbered(boards: Grid, symbols: Sequence[str]) -> bytes:
    """The place of each cell's symbol among these."""
    if boards.text.isascii():
        table = bytes.maketrans("".join(symbols).encode(), bytes(range(len(symbols))))
        return boards.text.encode().translate(table, b"\n")
    numbers = {symbol: number for number, symbol in enumerate(symbols)}
    return boards.text.translate(str.maketrans({**numbers, "\n": None})).encode("latin-1")


def board_in_row(boards: Grid, number: int, size: Size, rules: Rules) -> Grid:
    start = number * (boards.width + 1)
    rows = sliced(boards.text[start : start + boards.width], size[1])
    return Grid("\n".join([*rows, ""]), size[1], boards.stand_ins).folded().with_tiles(rules.tile)
