"""Where a grid ends: its lattice may run on into a title or a word list, or stop short of a marked row."""

import cv2
import numpy as np

from solvers.formats.picture.alphabet import BLANK, FOREIGN, LETTER_SHAPES, SHAPES
from solvers.formats.picture.arrays import Flags, Numbers, Pixels
from solvers.formats.picture.lattice import Lattice, bounds
from solvers.formats.picture.looking import Style, look
from solvers.formats.picture.network import Seen
from solvers.formats.picture.proposals import blobs_near
from solvers.formats.picture.tiles import latin
from solvers.model import limits

_NARROW = 0.68  # the step across, in steps down, under which rows may be lines of text
_FULL_LINE = 0.6
_SHAPED = 0.12  # the share of blank cells from which a grid has a shape of its own


def read_to_edges(pixels: Pixels, lattice: Lattice, style: Style) -> tuple[Lattice, Seen]:
    """The lattice of the grid alone, and what its cells show, by row and column."""
    seen = Seen(*(_by_cell(each, lattice) for each in look(pixels, lattice, _all(lattice), style)))
    kept = 0
    while True:
        wider, seen = _widened(pixels, lattice, seen, style)
        rows, columns = _trimmed(_filled(pixels, wider, seen), blank(seen), wider.has_blob)
        lattice, seen = wider.cropped(rows, columns), seen.only((rows, columns))
        at_rim = 0 in (rows.start, columns.start, wider.shape[0] - rows.stop, wider.shape[1] - columns.stop)
        has_grown, kept = lattice.has_blob.size > kept, lattice.has_blob.size
        if (
            not (at_rim and has_grown)
            or lattice.has_blob.sum() < 6
            or max(lattice.shape) > limits.PICTURE_SIDE
        ):
            return lattice, seen


def gaps(lattice: Lattice, seen: Seen) -> Flags:
    """Where a shaped grid has no letter. In any other, a blank is a letter that glare has hidden."""
    blanks = blank(seen)
    if blanks.any(axis=1).sum() < max(3, len(blanks) / 3) or blanks.mean() < _SHAPED / 2:
        return np.zeros_like(blanks)
    # The outline of the shape runs through some gaps, and drawings may stand in others.
    surest = seen.shapes[..., : len(LETTER_SHAPES)].max(axis=-1)
    letters = ~blanks & (lattice.has_blob | (surest > 0.97))
    _, parts = cv2.connectedComponents(letters.view(np.uint8))
    gaps: Flags = ~letters | (np.bincount(parts.ravel())[parts] < 4)
    return gaps


def is_prose(lattice: Lattice, seen: Seen) -> bool:
    """Lines of text stand in columns too. But they have spaces, or go on past the end of the shortest."""
    if lattice.pitch[0] > _NARROW * lattice.pitch[1]:
        return False
    wider = lattice.widened()
    sides = np.zeros(wider.shape, bool)
    sides[1:-1, [0, -1]] = True
    runs_on = blobs_near(wider, sides).is_central.mean() > 0.15
    return bool(min(lattice.shape) < 5 or blank(seen).mean() > 0.03 or runs_on)


def blank(seen: Seen) -> Flags:
    blank: Flags = seen.shapes[..., SHAPES.index(BLANK)] > 0.5
    return blank


def foreign(seen: Seen, chance: float = 0.5) -> Flags:
    foreign: Flags = seen.shapes[..., SHAPES.index(FOREIGN)] > chance
    return foreign


def _all(lattice: Lattice) -> Flags:
    return np.ones(lattice.shape, bool)


def _by_cell(rows: Numbers, lattice: Lattice) -> Numbers:
    return rows.reshape(*lattice.shape, -1)


def _widened(pixels: Pixels, lattice: Lattice, seen: Seen, style: Style) -> tuple[Lattice, Seen]:
    rim = ~np.pad(_all(lattice), 1)
    wider = lattice.widened()
    padded = Seen(*(np.pad(each, ((1, 1), (1, 1), (0, 0))) for each in seen))
    padded.put(rim, look(pixels, wider, rim, style))
    return wider, padded


def _filled(pixels: Pixels, lattice: Lattice, seen: Seen) -> Flags:
    """The cells that hold one character."""
    filled: Flags = latin(seen.shapes) > np.where(lattice.has_blob, 0.4, 0.8)
    filled |= foreign(seen) & lattice.has_blob & ~_numbering(foreign(seen), lattice.has_blob)
    filled[~lattice.has_blob] &= ~blobs_near(lattice, ~lattice.has_blob).is_crowded
    filled &= ((lattice.centres >= 0) & (lattice.centres < pixels.shape[1::-1])).all(axis=-1)
    return filled


def _numbering(foreign: Flags, has_blob: Flags) -> Flags:
    """The lines of digits that number the rows and the columns of a grid of Latin letters."""
    if foreign[has_blob].mean() > 0.35:
        return np.zeros_like(foreign)
    rows, columns = (
        foreign.sum(axis, keepdims=True) > 0.55 * has_blob.sum(axis, keepdims=True) for axis in (1, 0)
    )
    numbering: Flags = rows | columns
    return numbering


def _trimmed(filled: Flags, blank: Flags, has_blob: Flags) -> tuple[slice, slice]:
    """Drops the emptiest outer line until all four are full, or the rest is a shape with blank corners."""
    lettered = bounds(filled & has_blob)
    if _is_shape((filled & has_blob)[lettered], blank[lettered]):
        return lettered
    top, bottom, left, right = 0, filled.shape[0], 0, filled.shape[1]
    while top < bottom and left < right:
        within = slice(top, bottom), slice(left, right)
        # A blank speaks against a line more than a letter that is hard to read does.
        lines = _outer_lines(filled[within] - 0.5 * blank[within])
        shares = [line.mean() if line.max() > 0 else -1 for line in lines]
        if min(shares) >= _FULL_LINE or _is_shape((filled & has_blob)[within], blank[within]):
            break
        side = shares.index(min(shares))
        top, bottom = top + (side == 0), bottom - (side == 1)
        left, right = left + (side == 2), right - (side == 3)
    return slice(top, bottom), slice(left, right)


def _outer_lines(cells: Numbers) -> list[Numbers]:
    return [cells[0], cells[-1], cells[:, 0], cells[:, -1]]


def _is_shape(filled: Flags, blank: Flags) -> bool:
    """A rectangle with a few stray letters beside it is no shape: its blanks are all in the outer lines."""
    inner = blank[1:-1, 1:-1]
    if min(filled.shape) < 7 or not all(line.any() for line in _outer_lines(filled)):
        return False
    rows_differ = len(set(filled.sum(axis=1).tolist())) >= 4
    return bool(rows_differ and inner.mean() > _SHAPED / 2 and (filled | blank).mean() > 0.85)
