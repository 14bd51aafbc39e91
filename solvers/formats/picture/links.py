"""Which blobs are each other's neighbours, and which of those stand in rows and columns."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from solvers.formats.picture.arrays import Flags, Numbers
from solvers.formats.picture.blobs import Blobs

SIMILAR_SIZE = 1.7
_NONE = -1
_FARTHEST = 8  # in sizes of a blob
_CHUNK = 128


class Links(NamedTuple):
    """For each blob, the index of its neighbour, or -1."""

    right: Numbers
    down: Numbers


def link(blobs: Blobs) -> Links:
    """Links blobs of like size where each is the other's nearest in that direction."""
    right, left, down, up = _nearest(blobs)
    own = np.arange(len(right))
    return Links(np.where(left[right] == own, right, _NONE), np.where(up[down] == own, down, _NONE))


def _nearest(blobs: Blobs) -> Numbers:
    """To the right, left, below and above. The blobs are in order of size, so like ones are a slice."""
    sizes, (x, y) = blobs.sizes, np.ascontiguousarray(blobs.centres.T)
    nearest = np.full((4, len(sizes)), _NONE)
    for start in range(0, len(sizes), _CHUNK):
        chunk = slice(start, start + _CHUNK)
        size = sizes[chunk, None]
        like = slice(*np.searchsorted(sizes, [size.min() / SIMILAR_SIZE, size.max() * SIMILAR_SIZE]))
        dx, dy = x[like] - x[chunk, None], y[like] - y[chunk, None]
        squared = dx * dx + dy * dy
        usable = (sizes[like] < size * SIMILAR_SIZE) & (size < sizes[like] * SIMILAR_SIZE)
        usable &= (squared < (_FARTHEST * size) ** 2) & (squared > (size / 3) ** 2)
        for way, within in enumerate([dx > abs(dy), -dx > abs(dy), dy > abs(dx), -dy > abs(dx)]):
            distances = np.where(usable & within, squared, np.inf)
            found = np.isfinite(distances.min(axis=1))
            nearest[way, chunk] = np.where(found, like.start + distances.argmin(axis=1), _NONE)
    return nearest


def meshes(blobs: Blobs, links: Links) -> Iterator[dict[tuple[int, int], int]]:
    """Groups of blobs that close like squares side by side. Each is the blobs by row and column."""
    right, down = links
    across, along = blobs.centres[right] - blobs.centres, blobs.centres[down] - blobs.centres
    closed = (right != _NONE) & (down != _NONE) & (down[right] != _NONE) & (down[right] == right[down])
    closed &= _alike(across, across[down]) & _alike(along, along[right])
    beside: dict[int, list[tuple[int, int, int]]] = {int(corner): [] for corner in np.flatnonzero(closed)}
    for neighbours, rows, columns in ((right, 0, 1), (down, 1, 0)):
        joined = closed & closed[neighbours] & _alike(across, across[neighbours])
        for corner in np.flatnonzero(joined & _alike(along, along[neighbours])).tolist():
            beside[corner].append((neighbours[corner], rows, columns))
            beside[neighbours[corner]].append((corner, -rows, -columns))
    while beside:
        mesh = {}
        waiting = [(next(iter(beside)), 0, 0)]
        for corner, row, column in waiting:
            if corner in beside:
                waiting += [(other, row + r, column + c) for other, r, c in beside.pop(corner)]
                mesh[row, column], mesh[row, column + 1] = corner, right[corner]
                mesh[row + 1, column], mesh[row + 1, column + 1] = down[corner], down[right[corner]]
        yield mesh


def _alike(steps: Numbers, others: Numbers) -> Flags:
    alike: Flags = np.hypot(*(steps - others).T) < 0.3 * np.hypot(*steps.T)
    return alike


def chains(neighbours: Numbers) -> Iterator[list[int]]:
    """The runs of blobs in which each is linked to the next."""
    following: list[int] = neighbours.tolist()
    for first in sorted(set(range(len(following))) - set(following)):
        chain = [first]
        while following[chain[-1]] != _NONE:
            chain.append(following[chain[-1]])
        yield chain
