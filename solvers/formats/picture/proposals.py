"""The lattices that a picture's blobs suggest. Whether one holds letters is for the classifier to say."""

from collections.abc import Callable, Iterator
from heapq import nlargest
from typing import NamedTuple

import cv2
import numpy as np

from solvers.formats.picture.arrays import Flags, Numbers
from solvers.formats.picture.blobs import LIKE_INK, Blobs
from solvers.formats.picture.lattice import Lattice, bounds
from solvers.formats.picture.links import SIMILAR_SIZE, Links, chains, link, meshes
from solvers.model import limits

_MESHES_TRIED = 4
_MANY_BLOBS = 1500
_OFF_CENTRE = 0.3  # how far from the middle of its cell a letter may be, in steps
_WIDEST_LETTER = 1.25  # in sizes of a typical one
_LEAST_TYPED_SIDE = 5


def propose(blobs: Blobs, has_letters: Callable[[Lattice], bool]) -> Iterator[Lattice]:
    links = link(blobs)
    covered: set[tuple[float, float]] = set()
    for mesh in nlargest(_MESHES_TRIED, meshes(blobs, links), key=len):
        if len(mesh) < 6 or not covered.isdisjoint(map(tuple, blobs.centres[list(mesh.values())].tolist())):
            continue
        lattice = _lattice(mesh, blobs)
        # The weave of a tablecloth is a lattice too, and would take long to follow.
        if len(lattice.blobs.centres) < _MANY_BLOBS or has_letters(lattice):
            lattice = _grown(lattice)
            covered.update(map(tuple, lattice.seen[lattice.has_blob].tolist()))
            if min(lattice.shape) >= 3:
                yield _without_halves(lattice)
    typed = _typed_rows(blobs, links)
    if typed and not covered.issuperset(map(tuple, blobs.centres[list(typed.values())].tolist())):
        yield _lattice(typed, blobs)


def _lattice(mesh: dict[tuple[int, int], int], blobs: Blobs) -> Lattice:
    places, members = np.array(list(mesh)), list(mesh.values())
    places -= places.min(axis=0)
    seen = np.full((*(places.max(axis=0) + 1), 2), np.nan)
    seen[tuple(places.T)] = blobs.centres[members]
    # The upper part of the range, because small letters are measured by their tall ones.
    size = float(np.quantile(blobs.sizes[members], 0.65))
    like = (blobs.sizes < size * SIMILAR_SIZE) & (blobs.sizes > size / SIMILAR_SIZE)
    return Lattice(seen, blobs.only(like), size)


def _grown(lattice: Lattice) -> Lattice:
    """Takes in the blobs that lie where the next cells should be, for as long as there are any."""
    while max(lattice.shape) <= limits.PICTURE_SIDE:
        wider = lattice.widened()
        next_cells = cv2.dilate(wider.has_blob.view(np.uint8), np.ones((3, 3))).view(bool) & ~wider.has_blob
        near = blobs_near(wider, next_cells)
        fits = near.is_central & ~near.is_crowded
        if not fits.any():
            break
        seen = wider.seen.copy()
        seen[next_cells] = np.where(fits[:, None], near.nearest, np.nan)
        lattice = Lattice(seen[bounds(~np.isnan(seen[..., 0]))], lattice.blobs, lattice.size)
    return lattice


def _without_halves(lattice: Lattice) -> Lattice:
    """Neither half of a Qu, or of a broken W, is the middle of its cell."""
    split = lattice.has_blob.copy()
    split[lattice.has_blob] = blobs_near(lattice, lattice.has_blob).is_split
    if not lattice.is_spaced or split.sum() > 0.3 * lattice.has_blob.sum():
        return lattice
    return Lattice(np.where(split[..., None], np.nan, lattice.seen), lattice.blobs, lattice.size)


class Near(NamedTuple):
    """The blobs in some cells."""

    nearest: Numbers  # its x and y
    is_central: Flags  # the nearest is in the middle of the cell
    is_split: Flags  # there are several, as in a Qu, or in a letter that a pen has crossed
    is_crowded: Flags  # and they take more room than one letter, as those of a printed word do


def blobs_near(lattice: Lattice, cells: Flags) -> Near:
    middles, centres, extents = lattice.expected[cells], lattice.blobs.centres, lattice.blobs.extents
    count = min(4, len(centres))
    nearest: Numbers = cv2.batchDistance(middles.astype(np.float32), centres, cv2.CV_32F, K=count)[1]
    offsets = (centres[nearest] - middles[:, None]) @ np.linalg.pinv(lattice.steps[cells]).swapaxes(1, 2)
    inside = (abs(offsets[..., 0]) < 0.68) & (abs(offsets[..., 1]) < _OFF_CENTRE)
    # Pieces of a pen's line are flat, and those of a highlight are paler than the letter.
    greys = lattice.blobs.greys[nearest]
    inside &= (extents[nearest, 1] > lattice.size / 2) & (abs(greys - greys[:, :1]) < LIKE_INK)
    xs, halves = offsets[..., 0] * lattice.pitch[0], extents[nearest, 0] / 2
    right, left = ((halves + way * xs).max(axis=1, where=inside, initial=0) for way in (1, -1))
    is_central, is_split = abs(offsets[:, 0]).max(axis=1) < _OFF_CENTRE, inside.sum(axis=1) > 1
    is_wide = left + right > _WIDEST_LETTER * lattice.size
    return Near(centres[nearest[:, 0]], is_central, is_split, is_split & is_wide)


def _typed_rows(blobs: Blobs, links: Links) -> dict[tuple[int, int], int]:
    """The most rows of one length, one under another. In a proportional font they form no columns."""
    rows = {
        row[0]: row for row in chains(links.right) if len(row) >= _LEAST_TYPED_SIDE and _is_even(blobs, row)
    }
    stacks = [[rows.get(first, []) for first in column] for column in chains(links.down)]
    even = [stack for stack in stacks if len(stack) >= _LEAST_TYPED_SIDE and len(set(map(len, stack))) == 1]
    block = max(even, key=lambda stack: len(stack) * len(stack[0]), default=[])
    return {(r, c): blob for r, row in enumerate(block) for c, blob in enumerate(row)}


def _is_even(blobs: Blobs, row: list[int]) -> bool:
    """From I to I is a third of the way from W to W."""
    steps = np.diff(blobs.centres[row, 0])
    return bool(steps.max() < 4.5 * steps.min())
