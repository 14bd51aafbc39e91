"""The picture as it would look from straight above, with the grid's rows level."""

from typing import NamedTuple

import cv2
import numpy as np

from solvers.formats.picture.arrays import Numbers, Pixels
from solvers.formats.picture.lattice import Lattice

_REACH = 1.5  # how far beyond the grid a tilted page is kept, in sides of the grid
# In pixels. Small print is enlarged, so that its letters come apart.
_LEAST_LETTER, _LEAST_SIDE, _LONGEST_SIDE = 20, 1400, 2600


class Flat(NamedTuple):
    grey: Pixels
    origin: Numbers  # the x and y of the grid's top left corner
    steps: Numbers  # the width and the height of a cell


def flatten(grey: Pixels, lattice: Lattice) -> Flat:
    level = np.eye(3) if _is_level(lattice) else np.diag([*lattice.pitch, 1]) @ np.linalg.inv(lattice.plane)
    centres = _moved(lattice.centres, level)
    low, high = centres.min(axis=0), centres.max(axis=0)
    start, end = _extent(grey, level, low, high)
    side = (end - start).max()
    zoom = max(1, min(max(_LEAST_LETTER / lattice.size, _LEAST_SIDE / side), _LONGEST_SIDE / side))
    framing = np.array([[zoom, 0, -zoom * start[0]], [0, zoom, -zoom * start[1]], [0, 0, 1]])
    size = np.ceil((end - start) * zoom).astype(int).tolist()
    flat = cv2.warpPerspective(
        grey, framing @ level, size, flags=cv2.INTER_CUBIC, borderValue=[np.median(grey[::8, ::8])]
    )
    margin = np.maximum(lattice.pitch / 2, lattice.size * 0.6)
    sides = high - low + 2 * margin
    return Flat(flat, (low - margin - start) * zoom, sides / lattice.shape[::-1] * zoom)


def _is_level(lattice: Lattice) -> bool:
    """A screenshot is left alone: a slight error in its plane would grow with the distance from the grid."""
    rises = lattice.steps[..., 1, 0] * lattice.shape[1]
    return bool(abs(rises).max() < 0.2 * lattice.size)


def _extent(grey: Pixels, level: Numbers, low: Numbers, high: Numbers) -> tuple[Numbers, Numbers]:
    """The corners of what to keep. Near the horizon a flattened picture would have no end."""
    height, width = grey.shape
    if np.array_equal(level, np.eye(3)):
        return np.zeros(2), np.array([width, height], float)
    corners = _moved(np.array([[0, 0], [width, 0], [0, height], [width, height]], float), level)
    reach = _REACH * (high - low).max()
    start, end = corners.min(axis=0).clip(low - reach, low), corners.max(axis=0).clip(high, high + reach)
    return start, end


def _moved(points: Numbers, perspective: Numbers) -> Numbers:
    return cv2.perspectiveTransform(points.reshape(1, -1, 2), perspective).reshape(-1, 2)
