"""Finds the grid of letters in a picture, and reads it or says why not."""

from string import ascii_uppercase
from typing import NamedTuple

import cv2
import numpy as np

from solvers.formats.picture.alphabet import SHAPES
from solvers.formats.picture.arrays import Pixels
from solvers.formats.picture.blobs import find_blobs, find_large_blobs
from solvers.formats.picture.edges import foreign, gaps, is_prose, read_to_edges
from solvers.formats.picture.lattice import Lattice
from solvers.formats.picture.looking import Style, find_style
from solvers.formats.picture.network import Seen
from solvers.formats.picture.proposals import propose
from solvers.formats.picture.tiles import TileReading, readings
from solvers.model import limits
from solvers.model.errors import NoGridError, PuzzleError
from solvers.model.timing import Deadline

_NO_GRID = "no grid of letters was found in the picture"
_LEAST_CLARITY, _GOOD_CLARITY = 0.55, 0.78
_MOST_FOREIGN = 0.12
_MOST_DOUBTS = 0.2
_HOPELESS = 0.6
_LEAST_OTHER_GRID = 49  # cells
_LATTICES_READ = 3


class PicturedGrid(NamedTuple):
    pixels: Pixels  # the whole picture, turned so that its letters are upright
    lattice: Lattice
    style: Style
    cells: dict[tuple[int, int], TileReading]  # by row and column, without the gaps
    foreign: int  # how many cells hold no Latin letter
    is_alone: bool = True  # no other grid is in the picture

    @property
    def doubts(self) -> int:
        return sum(bool(cell.rivals) for cell in self.cells.values())

    @property
    def merit(self) -> float:
        clear = len(self.cells) - 2 * max(0, self.doubts - self.foreign)
        return clear * _regularity(self.lattice, len(self.cells))


def find_grid(pixels: Pixels, deadline: Deadline) -> PicturedGrid:
    """Raises PuzzleError."""
    grid = _best_grid(pixels, deadline)
    if not grid.style.is_dice and (turns := grid.style.turns[0]):
        grid = _best_grid(np.ascontiguousarray(np.rot90(pixels, turns)), deadline)
        if not grid.style.is_dice and grid.style.turns[0]:  # no way up is right
            raise NoGridError(_NO_GRID)
    return _trusted(grid)


def _best_grid(pixels: Pixels, deadline: Deadline) -> PicturedGrid:
    inks = [*find_blobs(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)), *find_large_blobs(pixels)]

    def has_letters(lattice: Lattice) -> bool:
        deadline.check()
        return find_style(pixels, lattice).clarity >= _GOOD_CLARITY

    lattices = [lattice for blobs in inks for lattice in propose(blobs, has_letters)]
    lattices.sort(key=_promise, reverse=True)
    grids: list[PicturedGrid] = []
    for lattice in lattices:
        if len(grids) == _LATTICES_READ or any(_settles(grid, lattice) for grid in grids):
            break
        deadline.check()
        style = find_style(pixels, lattice)
        if style.clarity >= _LEAST_CLARITY and (grid := _read(pixels, lattice, style)):
            grids.append(grid)
    best = max(grids, key=lambda grid: grid.merit, default=None)
    if best is None or best.doubts - best.foreign > _HOPELESS * len(best.cells):
        raise NoGridError(_NO_GRID)
    return best._replace(is_alone=not any(_is_another(pixels, other, best.lattice) for other in lattices))


def _is_another(pixels: Pixels, other: Lattice, lattice: Lattice) -> bool:
    outline = cv2.convexHull(lattice.centres.reshape(-1, 2).astype(np.float32))
    apart = cv2.pointPolygonTest(outline, other.centres.mean(axis=(0, 1)).tolist(), False) < 0
    return (
        apart and _promise(other) >= _LEAST_OTHER_GRID and find_style(pixels, other).clarity >= _GOOD_CLARITY
    )


def _promise(lattice: Lattice) -> float:
    """Tiles come after as many letters, because a letter's own blob tells its place and size better."""
    count = int(lattice.has_blob.sum())
    return count * _regularity(lattice, count) * (0.9 if lattice.size > 0.8 * lattice.pitch.max() else 1)


def _regularity(lattice: Lattice, filled: int) -> float:
    """A word list in a typewriter font is a lattice too, but a ragged and a narrow one."""
    rows, columns = lattice.shape
    return float(filled / (rows * columns) * lattice.pitch.min() / lattice.pitch.max())


def _settles(grid: PicturedGrid, rival: Lattice) -> bool:
    return grid.merit >= 0.97 * _promise(rival)


def _read(pixels: Pixels, lattice: Lattice, style: Style) -> PicturedGrid | None:
    if max(lattice.shape) > limits.PICTURE_SIDE:
        raise PuzzleError(f"the grid in the picture has more than {limits.PICTURE_SIDE} rows or columns")
    lattice, seen = read_to_edges(pixels, lattice, style)
    if min(lattice.shape) < 3 or lattice.has_blob.sum() < 6 or is_prose(lattice, seen):
        return None
    if _is_lettered(seen):
        body = slice(1, None), slice(None)
        lattice, seen = lattice.cropped(*body), seen.only(body)
    filled = ~gaps(lattice, seen)
    places = [(row, column) for row, column in np.argwhere(filled).tolist()]
    cells = dict(zip(places, readings(seen.only(filled)), strict=True))
    return PicturedGrid(pixels, lattice, style, cells, int(foreign(seen, 0.85)[filled].sum()))


def _is_lettered(seen: Seen) -> bool:
    """Whether the top row only names the columns: A, B, C and so on, but not on into the next row."""
    width = seen.shapes.shape[1]
    top = "".join(SHAPES[shape] for shape in seen.shapes[:2].argmax(axis=-1).flat).upper()
    return (
        width > 5
        and top.startswith(ascii_uppercase[:width])
        and not top.startswith(ascii_uppercase[: width + 2])
    )


def _trusted(grid: PicturedGrid) -> PicturedGrid:
    if grid.foreign > max(1, _MOST_FOREIGN * len(grid.cells)):
        raise PuzzleError(
            "the grid in the picture has digits, symbols or letters that are not Latin; "
            "type it into a text file"
        )
    if grid.doubts > max(4, _MOST_DOUBTS * len(grid.cells)):
        raise PuzzleError(
            f"the grid in the picture is too unclear: {grid.doubts} of {len(grid.cells)} cells are in doubt; "
            "if its letters are Latin, try a sharper picture, taken from straight above"
        )
    return grid
