"""Rubs out of a phrase what is not its letters. Each takes black ink on white, with a margin."""

import cv2
import numpy as np

from solvers.formats.picture.arrays import Pixels

_INK = 190
_LEFT = 0.2  # of a line that is rubbed out, as it may hide the bar of an E


def without_strays(ink: Pixels, margin: int) -> Pixels:
    """Whitens what reaches in from outside, such as a frame or the next line, but never the letters' box."""
    _, parts = cv2.connectedComponents((ink < _INK).view(np.uint8))
    at_edge = np.concatenate([parts[0], parts[-1], parts[:, 0], parts[:, -1]])
    strays = cv2.dilate(np.isin(parts, at_edge[at_edge > 0]).view(np.uint8), np.ones((3, 3)))
    strays[margin:-margin, margin:-margin] = 0
    return np.where(strays, 255, ink)


def without_tick_box(ink: Pixels, margin: int) -> Pixels:
    """No letter fills a square to its corners, as the outline of a box does."""
    letters = (ink[margin - 1 : 1 - margin, margin - 1 :] < _INK).astype(np.uint8)
    outlines, _ = cv2.findContours(letters, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if outlines:
        first = min(outlines, key=lambda outline: cv2.boundingRect(outline)[0])
        left, _, width, height = cv2.boundingRect(first)
        is_square = 0.85 < width / height < 1.18 and height > len(letters) / 2
        if is_square and cv2.contourArea(first) > 0.95 * (width - 1) * (height - 1):
            ink[:, : margin + left + width + 1] = 255
    return ink


def without_line(ink: Pixels, margin: int) -> Pixels | None:
    """A word without the line that strikes it out, if one does. The strokes that cross the line stay."""
    height, width = (side - 2 * margin for side in ink.shape)
    length = max(min(3 * height, int(0.7 * width)), int(1.5 * height)) | 1
    line = cv2.morphologyEx((ink < 150).view(np.uint8), cv2.MORPH_OPEN, np.ones((1, length)))
    rows = np.flatnonzero(line.any(axis=1)) - margin
    rows = rows[(rows > 0.25 * height) & (rows < 0.75 * height)]
    if not 0 < len(rows) <= height / 4:
        return None
    above, below = max(0, margin + rows[0] - 2), margin + rows[-1] + 2
    if (ink[[above, below], margin:-margin] < 150).mean() > 0.55:  # only letters that blur has joined
        return None
    plain = ink.copy()
    rubbed = np.maximum(ink[above], ink[below])
    plain[above + 1 : below] = _LEFT * ink[above + 1 : below] + (1 - _LEFT) * rubbed
    return plain
