"""The pieces of text that every kind's answer is made of."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from unicodedata import category, east_asian_width

from solvers.model.grid import Grid

UNMARKED = "·"
MARKED_GRID_COLOURS = {rf"^(?=.*{UNMARKED})  .*": "bold green", UNMARKED: "not bold dim default"}


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "word"), counted(1200, "word")
    ('1 word', '1,200 words')
    """
    return f"{count:,} {noun}{'s' * (count != 1)}"


def place(cell: Sequence[int]) -> str:
    """A cell as people count it, from 1."""
    return f"({cell[0] + 1},{cell[1] + 1})"


def _columns_taken(tile: str) -> int:
    return sum(
        0 if category(c) in ("Mn", "Me", "Cf") else 2 if east_asian_width(c) in "WF" else 1 for c in tile
    )


def grid_lines(grid: Grid, only: Collection[int] | None = None) -> Iterator[str]:
    """The rows with their tiles in line. If some cells are named, the others are dots."""
    symbols: Sequence[str] = grid.symbols()
    tiles = grid.tiles()
    if only is not None:
        marked = ["\n"] * len(symbols)  # the one character that is no cell's symbol
        for cell in only:
            marked[cell] = symbols[cell]
        symbols, tiles = marked, tiles | {"\n": UNMARKED}
    widest = max(map(_columns_taken, tiles.values()))
    padded = {symbol: tile + " " * (widest - _columns_taken(tile)) for symbol, tile in tiles.items()}
    for start in range(0, len(symbols), grid.width):
        yield "  " + " ".join(map(padded.__getitem__, symbols[start : start + grid.width])).rstrip()
