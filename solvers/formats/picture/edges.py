"""Where a grid ends: its lattice may run on into a title or a word list, or stop short of a marked row."""

import numpy as np

from solvers.formats.picture.alphabet import BLANK, FOREIGN, SHAPES
from solvers.formats.picture.arrays import Flags, Numbers, Pixels
from solvers.formats.picture.lattice import Lattice
from solvers.formats.picture.looking import Style, look
from solvers.formats.picture.proposals import blobs_near
from solvers.formats.picture.tiles import Chances, latin
from solvers.model import limits

_FULL_LINE = 0.6
_SHAPED = 0.12  # the share of blank cells from which a grid has a shape of its own


def read_to_edges(pixels: Pixels, lattice: Lattice, style: Style) -> tuple[Lattice, Chances]:
    """The lattice of the grid alone, and what its cells show, by row and column."""
    chances = Chances(*(_by_cell(each, lattice) for each in look(pixels, lattice, _all(lattice), style)))
    while True:
        lattice, chances = _widened(pixels, lattice, chances, style)
        rows, columns = _trimmed(_filled(pixels, lattice, chances), blank(chances), lattice.has_blob)
        reaches_rim = 0 in (rows.start, columns.start) or any(
            np.equal((rows.stop, columns.stop), lattice.shape)
        )
        lattice, chances = lattice.cropped(rows, columns), Chances(*(each[rows, columns] for each in chances))
        if not reaches_rim or lattice.has_blob.sum() < 6 or max(lattice.shape) > limits.PICTURE_SIDE:
            return lattice, chances


def blank(chances: Chances) -> Flags:
    blank: Flags = chances.shapes[..., SHAPES.index(BLANK)] > 0.5
    return blank


def foreign(chances: Chances) -> Flags:
    foreign: Flags = chances.shapes[..., SHAPES.index(FOREIGN)] > 0.5
    return foreign


def _all(lattice: Lattice) -> Flags:
    return np.ones(lattice.shape, bool)


def _by_cell(rows: Numbers, lattice: Lattice) -> Numbers:
    return rows.reshape(*lattice.shape, -1)


def _widened(pixels: Pixels, lattice: Lattice, chances: Chances, style: Style) -> tuple[Lattice, Chances]:
    rim = ~np.pad(_all(lattice), 1)
    wider = lattice.widened()
    padded = Chances(*(np.pad(each, ((1, 1), (1, 1), (0, 0))) for each in chances))
    padded.shapes[rim], padded.accents[rim] = look(pixels, wider, rim, style)
    return wider, padded


def _filled(pixels: Pixels, lattice: Lattice, chances: Chances) -> Flags:
    """The cells that hold one character. Digits around Latin letters only number the rows and columns."""
    filled: Flags = latin(chances.shapes) > np.where(lattice.has_blob, 0.4, 0.8)
    if foreign(chances)[lattice.has_blob].mean() > 0.35:
        filled |= foreign(chances)
    filled[~lattice.has_blob] &= ~blobs_near(lattice, ~lattice.has_blob)[2]
    filled &= ((lattice.centres >= 0) & (lattice.centres < pixels.shape[1::-1])).all(axis=-1)
    return filled


def _trimmed(filled: Flags, blank: Flags, has_blob: Flags) -> tuple[slice, slice]:
    """Drops the emptiest outer line until all four are full, or the rest is a shape with blank corners."""
    top, bottom, left, right = 0, filled.shape[0], 0, filled.shape[1]
    while top < bottom and left < right:
        within = slice(top, bottom), slice(left, right)
        shares = [line.mean() for line in _outer_lines(filled[within])]
        if min(shares) >= _FULL_LINE or _is_shape((filled & has_blob)[within], blank[within]):
            break
        side = shares.index(min(shares))
        top, bottom = top + (side == 0), bottom - (side == 1)
        left, right = left + (side == 2), right - (side == 3)
    return slice(top, bottom), slice(left, right)


def _outer_lines(cells: Flags) -> list[Flags]:
    return [cells[0], cells[-1], cells[:, 0], cells[:, -1]]


def _is_shape(filled: Flags, blank: Flags) -> bool:
    """A rectangle with a few stray letters beside it is no shape: its blanks are all in the outer lines."""
    inner = blank[1:-1, 1:-1]
    if min(filled.shape) < 7 or not all(line.any() for line in _outer_lines(filled)):
        return False
    rows_differ = len(set(filled.sum(axis=1).tolist())) >= 4
    return bool(rows_differ and inner.mean() > _SHAPED / 2 and (filled | blank).mean() > 0.96)
