"""The patches of ink in a picture, any of which may be a letter."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from solvers.formats.picture.arrays import Flags, Numbers, Pixels

LIKE_INK = 70  # levels of grey, within which two blobs may be of one print
_LEAST_CONTRAST = 28
_LEAST_SIZE = 5
_MOST_BLOBS = 10_000
_COARSE_SIDE = 360
# How far ink must be from the local ground towards the darkest, or lightest, grey nearby. The larger
# share parts letters from a highlight or a shadow, and the smaller keeps thin strokes whole.
_INK_SHARES = (0.42, 0.7)


class Blobs(NamedTuple):
    centres: Numbers  # x and y
    extents: Numbers  # width and height
    greys: Numbers  # the mean of each one's ink
    light: bool  # whether the ink is lighter than its ground

    @property
    def sizes(self) -> Numbers:
        """The longer sides, which stay the same when a letter is turned."""
        sizes: Numbers = self.extents.max(axis=1)
        return sizes

    def only(self, chosen: Flags | Numbers) -> "Blobs":
        return Blobs(self.centres[chosen], self.extents[chosen], self.greys[chosen], self.light)


def find_blobs(grey: Pixels, shares: Sequence[float] = _INK_SHARES, reach: float = 1 / 70) -> list[Blobs]:
    """The blobs under each of a few ways to tell ink from ground, as no one way suits all pictures.

    Ink is judged against what lies within `reach` of it, as a share of the picture's longer side.
    """
    side = max(9, int(max(grey.shape) * reach)) | 1
    window = np.ones((side, side), np.uint8)
    darkest, lightest = cv2.erode(grey, window), cv2.dilate(grey, window)
    contrasted = cv2.subtract(lightest, darkest) > _LEAST_CONTRAST
    found = []
    for share in shares:
        dark_ink = grey < cv2.addWeighted(darkest, share, lightest, 1 - share, 0)
        light_ink = grey > cv2.addWeighted(lightest, share, darkest, 1 - share, 0)
        found += [_blobs(grey, dark_ink & contrasted, False), _blobs(grey, light_ink & contrasted, True)]
    return found


def find_large_blobs(pixels: Pixels) -> list[Blobs]:
    """For a board that fills the picture. Its letters have thick strokes, with grain and glare in them."""
    scale = max(1, max(pixels.shape) / _COARSE_SIDE)
    size = [max(1, round(side / scale)) for side in pixels.shape[1::-1]]
    small = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)
    found = find_blobs(small.min(axis=2), reach=1 / 30)
    found = [blobs.only(blobs.sizes > _COARSE_SIDE / 40) for blobs in found]
    return [b._replace(centres=(b.centres + 0.5) * scale - 0.5, extents=b.extents * scale) for b in found]


def _blobs(grey: Pixels, ink: Flags, light: bool) -> Blobs:
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(ink.view(np.uint8))
    corners, extents, areas = np.split(boxes[1:].astype(np.float32), [2, 4], axis=1)
    greys = np.bincount(labels[ink], grey[ink], count)[1:] / areas[:, 0]
    blobs = Blobs(corners + (extents - 1) / 2, extents, greys, light)
    blobs = blobs.only((blobs.sizes >= _LEAST_SIZE) & (blobs.sizes < max(ink.shape) / 2))
    return blobs.only(np.argsort(blobs.sizes, kind="stable")[-_MOST_BLOBS:])
