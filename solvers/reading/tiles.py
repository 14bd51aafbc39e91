"""The tiles of unseparated rows. Whether `Qu` in `AQuCD` is one tile is decided for the grid as a whole."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from solvers.model import limits
from solvers.model.letters import SQUARE_COUNTS, graphemes

Rows = Sequence[Sequence[str]]

_PRINTED_TILES = {"Qu", "Th", "In", "Er", "He", "An"}
_CAPITAL_AND_SMALL = re.compile(r"([A-Z][a-z])")
_STRAY_SMALL = re.compile(r"(?<![A-Z])[a-z]")
_QU = re.compile(r"([Qq][Uu])")


def split_tiles(lines: Sequence[str]) -> Rows:
    """The tiles of unseparated rows, in the reading that comes nearest to a rectangle.

    >>> split_tiles(["QuIT", "ETS"]), split_tiles(["Abc", "Def"])
    ([['Qu', 'I', 'T'], 'ETS'], ['Abc', 'Def'])
    """
    readings = list(_readings(lines))
    return min(readings, key=misfits) if len(readings) > 1 else readings[0]


def _readings(lines: Sequence[str]) -> Iterator[Rows]:
    """The ways to cut the rows into tiles, likeliest first."""
    letters = list(map(graphemes, lines))
    if len(lines) > limits.BOARD_SIDE or max(map(len, lines)) > 2 * limits.BOARD_SIDE:
        yield letters  # only boards and dice have two-letter tiles
        return
    text = "\n".join(lines)
    pairs = set() if text.isupper() or _STRAY_SMALL.search(text) else set(_CAPITAL_AND_SMALL.findall(text))
    are_printed = bool(pairs) and pairs <= _PRINTED_TILES
    if are_printed:
        yield _joined(_CAPITAL_AND_SMALL, lines)
    if not (are_printed and "Qu" in pairs):  # HIMNQu is a die that lacks a face
        yield letters
    if pairs and not is_day_four(text) and misfits(letters):
        yield _joined(_CAPITAL_AND_SMALL, lines)
    if "QU" in text.upper() and misfits(letters):
        yield _joined(_QU, lines)


def _joined(tile: re.Pattern[str], lines: Sequence[str]) -> Rows:
    return [_tiles(tile.split(line)) for line in lines]


def _tiles(pieces: list[str]) -> Sequence[str]:
    """Pieces are runs of letters and two-letter tiles by turns."""
    if len(pieces) == 1:
        return graphemes(pieces[0])
    return [
        tile for index, piece in enumerate(pieces) for tile in ([piece] if index % 2 else graphemes(piece))
    ]


def is_day_four(text: str) -> bool:
    """Is this made of X, M, A and S, as no list of words is?"""
    return set(text[:400].upper()) - set(".\n ") == set("XMAS")


def usual_width(rows: Rows) -> int:
    """The length of most rows; of the first, in a tie."""
    return len(rows[0]) if len(rows) < 3 else Counter(map(len, rows)).most_common(1)[0][0]


def misfits(rows: Rows) -> int:
    """How many rows spoil the rectangle. A lone row does unless it makes a square."""
    if len(rows) == 1:
        return len(rows[0]) not in SQUARE_COUNTS
    return len(rows) - max(Counter(map(len, rows)).values())
