"""Which words could lie on a small board at all? Only those whose every two letters are neighbours on it."""

from __future__ import annotations

from itertools import pairwise

from solvers import kernels
from solvers.model.grid import DIRECTIONS, Grid

_NEWLINE = ord("\n")


def possible_words(lines: bytes, board: Grid) -> list[str]:
    """Of a list in UTF-8, with a newline after each word.

    >>> possible_words(b"CAT\\nCOT\\nTACT\\n", Grid.from_rows(["CAT"]))
    ['CAT']
    """
    tiles = {
        (row, column): tile.encode(errors="surrogatepass")
        for row, line in enumerate(board.rows())
        for column, tile in enumerate(line)
    }
    pairs = {pair for tile in tiles.values() for pair in pairwise([_NEWLINE, *tile, _NEWLINE])}
    pairs |= {
        (tile[-1], neighbour[0])
        for (row, column), tile in tiles.items()
        for down, right in DIRECTIONS.values()
        if (neighbour := tiles.get((row + down, column + right)))
    }
    may_follow = bytearray(2**16)
    for first, second in pairs:
        may_follow[first << 8 | second] = 1
    return kernels.engine.keep_possible_words(lines, bytes(may_follow)).decode().split("\n")[:-1]
