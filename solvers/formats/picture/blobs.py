"""The patches of ink in a picture, any of which may be a letter."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from solvers.formats.picture.arrays import Flags, Numbers, Pixels

_LEAST_CONTRAST = 28
_LEAST_SIZE = 5
_MOST_BLOBS = 10_000
# How far ink must be from the local ground towards the darkest, or lightest, grey nearby. The larger
# share parts letters from a highlight or a shadow, and the smaller keeps thin strokes whole.
_INK_SHARES = (0.42, 0.7)


class Blobs(NamedTuple):
    centres: Numbers  # x and y
    extents: Numbers  # width and height
    light: bool  # whether the ink is lighter than its ground

    @property
    def sizes(self) -> Numbers:
        """The longer sides, which stay the same when a letter is turned."""
        sizes: Numbers = self.extents.max(axis=1)
        return sizes

    def only(self, chosen: Flags | Numbers) -> "Blobs":
        return Blobs(self.centres[chosen], self.extents[chosen], self.light)


def find_blobs(grey: Pixels, shares: Sequence[float] = _INK_SHARES) -> list[Blobs]:
    """The blobs under each of a few ways to tell ink from ground, as no one way suits all pictures."""
    darkest, lightest = _local_range(grey)
    contrasted = cv2.subtract(lightest, darkest) > _LEAST_CONTRAST
    found = []
    for share in shares:
        dark_ink = grey < cv2.addWeighted(darkest, share, lightest, 1 - share, 0)
        light_ink = grey > cv2.addWeighted(lightest, share, darkest, 1 - share, 0)
        found += [_blobs(dark_ink & contrasted, light=False), _blobs(light_ink & contrasted, light=True)]
    return found


def _local_range(grey: Pixels) -> tuple[Pixels, Pixels]:
    side = max(9, max(grey.shape) // 70) | 1
    window = np.ones((side, side), np.uint8)
    return cv2.erode(grey, window), cv2.dilate(grey, window)


def _blobs(ink: Flags, light: bool) -> Blobs:
    boxes = cv2.connectedComponentsWithStats(ink.view(np.uint8))[2][1:].astype(np.float32)
    corners, extents = boxes[:, :2], boxes[:, 2:4]
    blobs = Blobs(corners + (extents - 1) / 2, extents, light)
    blobs = blobs.only((blobs.sizes >= _LEAST_SIZE) & (blobs.sizes < max(ink.shape) / 2))
    return blobs.only(np.argsort(blobs.sizes, kind="stable")[-_MOST_BLOBS:])
