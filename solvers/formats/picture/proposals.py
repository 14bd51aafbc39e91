"""The lattices that a picture's blobs suggest. Whether one holds letters is for the classifier to say."""

from collections.abc import Iterator
from heapq import nlargest

import cv2
import numpy as np

from solvers.formats.picture.arrays import Flags, Numbers
from solvers.formats.picture.blobs import Blobs
from solvers.formats.picture.lattice import Lattice, bounds
from solvers.formats.picture.links import SIMILAR_SIZE, Links, chains, link, meshes
from solvers.model import limits

_MESHES_TRIED = 4
_OFF_CENTRE = 0.3  # how far from the middle of its cell a letter may be, in steps
_LEAST_TYPED_SIDE = 5


def propose(blobs: Blobs) -> Iterator[Lattice]:
    links = link(blobs)
    covered: set[tuple[float, float]] = set()
    for mesh in nlargest(_MESHES_TRIED, meshes(blobs, links), key=len):
        if len(mesh) >= 6 and covered.isdisjoint(map(tuple, blobs.centres[list(mesh.values())].tolist())):
            lattice = _grown(_lattice(mesh, blobs))
            covered.update(map(tuple, lattice.seen[lattice.has_blob].tolist()))
            if min(lattice.shape) >= 3:
                yield lattice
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
        nearest, fits, crowded = blobs_near(wider, next_cells)
        if not (fits & ~crowded).any():
            break
        seen = wider.seen.copy()
        seen[next_cells] = np.where((fits & ~crowded)[:, None], nearest, np.nan)
        lattice = Lattice(seen[bounds(~np.isnan(seen[..., 0]))], lattice.blobs, lattice.size)
    return lattice


def blobs_near(lattice: Lattice, cells: Flags) -> tuple[Numbers, Flags, Flags]:
    """For some cells: the nearest blob, whether it is in the middle, and whether the cell is crowded.

    A cell is crowded when two blobs are in it side by side, as the letters of a printed word are.
    """
    middles, centres = lattice.expected[cells], lattice.blobs.centres
    count = min(4, len(centres))
    nearest: Numbers = cv2.batchDistance(middles.astype(np.float32), centres, cv2.CV_32F, K=count)[1]
    offsets = (centres[nearest] - middles[:, None]) @ np.linalg.pinv(lattice.steps[cells]).swapaxes(1, 2)
    inside = (abs(offsets[..., 0]) < 0.68) & (abs(offsets[..., 1]) < _OFF_CENTRE)
    return centres[nearest[:, 0]], abs(offsets[:, 0]).max(axis=1) < _OFF_CENTRE, inside.sum(axis=1) > 1


def _typed_rows(blobs: Blobs, links: Links) -> dict[tuple[int, int], int]:
    """The most rows of one length, one under another. In a proportional font they form no columns."""
    rows = {row[0]: row for row in chains(links.right) if len(row) >= _LEAST_TYPED_SIDE}
    stacks = [[rows.get(first, []) for first in column] for column in chains(links.down)]
    even = [stack for stack in stacks if len(stack) >= _LEAST_TYPED_SIDE and len(set(map(len, stack))) == 1]
    block = max(even, key=lambda stack: len(stack) * len(stack[0]), default=[])
    return {(r, c): blob for r, row in enumerate(block) for c, blob in enumerate(row)}
