"""The grid of a puzzle, its cells and its directions."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from solvers.model.errors import PuzzleError
from solvers.model.letters import GAP, distinct, fold, graphemes, is_right_to_left

# Clockwise from north, as (rows down, columns right). The kernels number directions in this order.
DIRECTIONS = {
    "N": (-1, 0),
    "NE": (-1, 1),
    "E": (0, 1),
    "SE": (1, 1),
    "S": (1, 0),
    "SW": (1, -1),
    "W": (0, -1),
    "NW": (-1, -1),
}
_STAND_INS = range(0xF0000, 0x110000)  # Unicode's private planes


class Grid(NamedTuple):
    """A rectangle of tiles, held as one string so that no step has to visit each cell in Python.

    `text` has one character for each cell, its symbol, and a newline after each row. A tile of
    several characters (Qu, or a letter with a combining accent) has a stand-in symbol in `stand_ins`.
    Cells are numbered from 0 in reading order.

    >>> grid = Grid.from_rows([["Qu", "I"], "TS"])
    >>> grid.size, grid.rows(), grid.cell(2)
    ((2, 2), [['Qu', 'I'], ['T', 'S']], [1, 0])
    """

    text: str
    width: int
    stand_ins: Mapping[str, str]
    is_plain: bool = False  # known to hold nothing but X, M, A, S and dots

    @classmethod
    def from_rows(cls, rows: Sequence[Sequence[str]]) -> "Grid":
        """The grid of equally long rows, each a list of tiles or a string of one-character tiles."""
        long_tiles = {tile for row in rows if not isinstance(row, str) for tile in row if len(tile) > 1}
        symbols: dict[str, str] = {}
        if long_tiles:
            taken = set().union(*rows)
            free = (chr(code) for code in _STAND_INS if chr(code) not in taken)
            symbols = dict(zip(sorted(long_tiles), free, strict=False))
            if len(symbols) < len(long_tiles):
                raise PuzzleError(f"the grid has more than {len(symbols):,} different tiles")
        lines = [row if isinstance(row, str) else "".join(map(symbols.get, row, row)) for row in rows]
        return cls("\n".join([*lines, ""]), len(rows[0]), {symbol: tile for tile, symbol in symbols.items()})

    @classmethod
    def from_transcribed(cls, rows: Sequence[Sequence[str]]) -> "Grid":
        """The grid of rows as a transcription has them, with "" for a gap.

        >>> Grid.from_transcribed([["Qu", ""], ["T", "S"]]).transcribed()
        [['Qu', ''], ['T', 'S']]
        """
        return cls.from_rows([[tile or GAP for tile in row] for row in rows])

    @property
    def height(self) -> int:
        return len(self.text) // (self.width + 1)

    @property
    def size(self) -> tuple[int, int]:
        return self.height, self.width

    def symbols(self) -> str:
        """The symbol of each cell."""
        return self.text.replace("\n", "")

    def tiles(self) -> dict[str, str]:
        """The tile that each symbol in the grid stands for."""
        return {symbol: self.stand_ins.get(symbol, symbol) for symbol in distinct(self.text)}

    def runs_right_to_left(self) -> bool:
        """Are its rows, if typed, shown with their first letters at the right?"""
        return is_right_to_left("".join(self.tiles().values()))

    def longest_tile(self) -> int:
        """In letters."""
        return max((len(graphemes(tile)) for tile in self.stand_ins.values()), default=1)

    def rows(self) -> list[list[str]]:
        return [list(map(self.stand_ins.get, line, line)) for line in self.text.split("\n")[:-1]]

    def transcribed(self) -> list[list[str]]:
        return [[tile.replace(GAP, "") for tile in row] for row in self.rows()]

    def cell(self, number: int) -> list[int]:
        """[row, column], as records give it."""
        return [number // self.width, number % self.width]

    def number(self, cell: Sequence[int]) -> int:
        return cell[0] * self.width + cell[1]

    def with_tiles(self, change: Callable[[str], str]) -> "Grid":
        """The grid with each tile changed. One that would be left empty stays as it is."""
        changed = {symbol: change(tile) or tile for symbol, tile in self.tiles().items()}
        if changed == self.tiles():
            return self
        return Grid.from_rows([list(map(changed.__getitem__, line)) for line in self.text.split("\n")[:-1]])

    def folded(self) -> "Grid":
        """The same grid in capitals."""
        if self.stand_ins:
            return self.with_tiles(fold)
        capitals = fold(self.text)
        return self if capitals == self.text else Grid(capitals, self.width, self.stand_ins)


NO_GRID = Grid("", 0, {})
