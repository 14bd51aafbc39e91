"""Where a word may lie in a grid, when some cells and some of its letters could be more than one thing."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from math import inf
from typing import NamedTuple

import numpy as np

from solvers.formats.picture.arrays import Numbers
from solvers.formats.picture.tiles import TILES, TileReading
from solvers.model.grid import DIRECTIONS

CellIndex = tuple[int, int]
Place = dict[CellIndex, str]  # each cell of a word in turn, and the tile that it holds if the word is there

# What it costs to suppose a misreading.
RIVAL, LOOK_ALIKE, SPECK, CHANGE, SLIP = 1, 4, 5, 10, 11


class Sought(NamedTuple):
    """One letter of a word."""

    tile: str
    look_alikes: Collection[str] = ()
    is_doubtful: bool = False  # so it may be any letter or none, or have swallowed a narrow neighbour


class PicturedLines:
    """Every straight line through a grid, both ways, end to end."""

    def __init__(self, cells: Mapping[CellIndex, TileReading]) -> None:
        self.cells = dict(cells)
        self._route = [(-1, -1), *_route(cells)]
        numbers = {cell: number for number, cell in enumerate(cells)}
        self._numbers = np.array([numbers.get(cell, -1) for cell in self._route])
        self._costs: dict[Sought, Numbers] = {}

    def settle(self, cell: CellIndex, tile: str) -> None:
        if self.cells[cell].rivals:
            self.cells[cell] = TileReading(tile, ())
            self._costs.clear()

    def nearest(self, word: Sequence[Sought], most: float) -> list[Place]:
        """The places that need the fewest misreadings, if those cost no more than `most`.

        This is edit distance. Row `n` of the table has, for each cell of the route, the least cost of the
        word's first `n` letters ending there.
        """
        table = [np.zeros(len(self._route))]
        for at in range(len(word)):
            steps = (np.roll(table[-1], back) + cost for back, cost in self._steps(word, at))
            table.append(np.min(list(steps), axis=0))
        ends = np.where(self._numbers >= 0, table[-1], inf)
        if ends.min() > most:
            return []
        places = (self._traced(word, table, end) for end in np.flatnonzero(ends == ends.min()).tolist())
        return list({frozenset(place.items()): place for place in places}.values())

    def _steps(self, word: Sequence[Sought], at: int) -> Iterator[tuple[int, Numbers]]:
        """The ways to place a letter: how many cells each takes, and its cost for each last cell."""
        costs = self._costs_of(word[at])
        yield 1, costs
        if word[at].is_doubtful:
            yield 0, np.full(len(costs), SLIP if word[at].tile.isalpha() else SPECK)
        if at and (word[at].is_doubtful or word[at - 1].is_doubtful):
            yield 2, costs + np.where(np.roll(self._numbers, 1) >= 0, SLIP, inf)

    def _costs_of(self, letter: Sought) -> Numbers:
        if letter not in self._costs:
            costs = [_cheapest(letter, reading)[0] for reading in self.cells.values()]
            self._costs[letter] = np.array([*costs, inf])[self._numbers]
        return self._costs[letter]

    def _traced(self, word: Sequence[Sought], table: Sequence[Numbers], end: int) -> Place:
        backwards = []
        for at in reversed(range(len(word))):
            steps = self._steps(word, at)
            taken = next(
                back for back, cost in steps if table[at][end - back] + cost[end] == table[at + 1][end]
            )
            for cell, letter in zip(self._route[end : end - taken : -1], [word[at], _ANY], strict=False):
                backwards.append((cell, _cheapest(letter, self.cells[cell])[1]))
            end -= taken
        return dict(reversed(backwards))


_ANY = Sought("", is_doubtful=True)


def _cheapest(letter: Sought, reading: TileReading) -> tuple[float, str]:
    """The least cost of a letter in a cell, and the tile that the cell then holds."""
    best = CHANGE if letter.is_doubtful else inf, reading.tile
    if reading.is_damaged and not letter.is_doubtful and letter.tile in TILES:
        best = CHANGE, letter.tile
    for tile in (reading.tile, *reading.rivals):
        cost = 0 if tile == letter.tile else LOOK_ALIKE if tile in letter.look_alikes else inf
        best = min(best, (cost + RIVAL * (tile != reading.tile), tile), key=lambda each: each[0])
    return best


def _route(cells: Collection[CellIndex]) -> Iterator[CellIndex]:
    """The cells of each line in turn, and after each line the place beyond its end."""
    for down, across in DIRECTIONS.values():
        for row, column in cells:
            if (row - down, column - across) not in cells:
                while (row, column) in cells:
                    yield row, column
                    row, column = row + down, column + across
                yield row, column
