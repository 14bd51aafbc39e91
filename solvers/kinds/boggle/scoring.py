"""The scores of many boards at once."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from math import isqrt

from solvers import kernels
from solvers.kernels.forms import MOST_CELLS, TOO_BIG
from solvers.kinds.boggle.board import board_of, squared
from solvers.kinds.boggle.rules import Rules
from solvers.kinds.boggle.solving import solve_board
from solvers.model.deadline import Deadline, never
from solvers.model.errors import PuzzleError, quoted
from solvers.model.grid import Grid
from solvers.model.letters import distinct, fold, graphemes, is_tile
from solvers.model.puzzle import Puzzle
from solvers.model.settings import Settings
from solvers.search.dictionary import Dictionary, lexicon_of


def score_boards(boards: Sequence[str], dictionary: Dictionary, settings: Settings) -> list[int]:
    """Each board is the letters of a square, row after row."""
    sizes = set(map(len, boards))
    if len(sizes) != 1:
        scores = {
            size: iter(score_boards([board for board in boards if len(board) == size], dictionary, settings))
            for size in sizes
        }
        return [next(scores[len(board)]) for board in boards]
    quick = _score_quickly(boards, dictionary, settings) or [TOO_BIG] * len(boards)
    if TOO_BIG not in quick:
        return quick
    return [
        _score_any(board, dictionary, settings) if score == TOO_BIG else score
        for board, score in zip(boards, quick, strict=True)
    ]


def _score_quickly(boards: Sequence[str], dictionary: Dictionary, settings: Settings) -> list[int] | None:
    """The scores of boards of one size, if they suit the kernel: small, with one character for each tile."""
    cells, text = len(boards[0]), fold(unicodedata.normalize("NFC", "".join(boards)))
    side, faces = isqrt(cells), distinct(text)
    fits = 0 < side * side == cells <= MOST_CELLS and len(faces) <= 256
    if not (
        fits and all(map(is_tile, faces)) and len(graphemes(text)) == cells * len(boards) and "\n" not in text
    ):
        return None
    rules = Rules.of(settings, (side, side))
    game = rules.game(lexicon_of(dictionary, rules.list_rules), map(rules.tile, faces), side)
    tiles = text.translate({ord(face): number for number, face in enumerate(faces)}).encode("latin-1")
    scores, _ = kernels.engine.score_boards(game, tiles, never)
    return memoryview(scores).cast("I").tolist()


def _score_any(board: str, dictionary: Dictionary, settings: Settings) -> int:
    tiles = graphemes(unicodedata.normalize("NFC", board))
    side = isqrt(len(tiles))
    if not 0 < side * side == len(tiles) or "\n" in board:
        raise PuzzleError(
            f"the board {quoted(board)} is not a square;"
            " write its letters with nothing between them, and q for Qu"
        )
    grid, rules = board_of(Puzzle(squared(Grid.from_rows([tiles])), settings=settings))
    return solve_board(grid, rules, dictionary, Deadline()).answer["score"]
