"""Where a word may lie in a grid, when some cells and some of its letters could be more than one thing."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from solvers.formats.picture.tiles import Reading
from solvers.model.grid import DIRECTIONS

Cell = tuple[int, int]
Spelling = Sequence[Collection[str]]  # for each letter, the tiles that it could be

_FIRST_SYMBOL = 0xE000  # of Unicode's private area, which has one for each cell of the largest grid


class Lines:
    """Every straight line through a grid, both ways, as one text. A cell in doubt has its own symbol."""

    def __init__(self, cells: Mapping[Cell, Reading]) -> None:
        self.cells = dict(cells)
        unusual = [cell for cell, reading in cells.items() if reading.rivals or len(reading.tile) > 1]
        self._symbols = {cell: chr(_FIRST_SYMBOL + at) for at, cell in enumerate(unusual)}
        self._route = list(_route(cells))
        self._text = "".join(
            self._symbols.get(cell, cells[cell].tile) if cell in cells else "\n" for cell in self._route
        )

    def find(self, spelling: Spelling) -> list[list[Cell]]:
        """Each place is given once, even if the word reads the same backwards."""
        pattern = "".join(map(self._pattern, spelling))
        starts = (match.start() for match in re.finditer(f"(?={pattern})", self._text))
        places = (self._route[start : start + len(spelling)] for start in starts)
        return list({frozenset(place): place for place in places}.values())

    def settle(self, cell: Cell, tile: str) -> None:
        self.cells[cell] = Reading(tile, ())

    def _pattern(self, tiles: Collection[str]) -> str:
        symbols = [symbol for cell, symbol in self._symbols.items() if self.cells[cell].could_be(tiles)]
        return f"[{re.escape(''.join([*tiles, *symbols]))}]"


def _route(cells: Collection[Cell]) -> Iterator[Cell]:
    """The cells of each line in turn, and after each line the place beyond its end."""
    for down, across in DIRECTIONS.values():
        for row, column in cells:
            if (row - down, column - across) not in cells:
                while (row, column) in cells:
                    yield row, column
                    row, column = row + down, column + across
                yield row, column
