"""The user's own picture, which the page puts under the marks in place of a drawn grid."""

from __future__ import annotations

from base64 import b64encode
from itertools import product
from math import ceil, floor
from typing import NamedTuple

from solvers.model.puzzle import Puzzle


class Backdrop(NamedTuple):
    address: str  # which holds the picture itself
    width: float
    height: float
    centres: dict[tuple[int, int], tuple[float, float]]  # the x and y of each row and column

    def locate(self, row: float, column: float) -> tuple[float, float]:
        """A line that wraps has places half a step from a cell."""
        around = product({floor(row), ceil(row)}, {floor(column), ceil(column)})
        own = next(cell for cell in around if cell in self.centres)
        x, y = self.centres[own]
        return round(x + column - own[1], 2), round(y + row - own[0], 2)


def backdrop_of(puzzle: Puzzle) -> Backdrop | None:
    if not puzzle.source or not (picture := puzzle.source.page.picture):
        return None
    pieces = {
        (r, c): piece for r, row in enumerate(puzzle.source.cells) for c, piece in enumerate(row) if piece
    }
    if not picture.centres.keys() >= set(pieces.values()):
        return None
    address = "data:image/jpeg;base64," + b64encode(picture.jpeg).decode()
    centres = {cell: picture.centres[piece] for cell, piece in pieces.items()}
    return Backdrop(address, round(picture.width, 2), round(picture.height, 2), centres)
