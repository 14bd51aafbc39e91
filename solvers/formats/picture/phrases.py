"""Finds the runs of text around a grid, and makes each of them black on white."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from solvers.formats.picture.arrays import Numbers, Pixels
from solvers.formats.picture.blobs import Blobs, find_blobs
from solvers.formats.picture.flattening import Flat

_MOST_PHRASES = 400
_LEAST_HEIGHT = 7
_WIDEST_SPACE = 1.0  # in heights of a letter
_MARGIN = 0.4  # room for accents and dots, in heights of the phrase


class Phrase(NamedTuple):
    ink: Pixels  # black on white, with a margin
    left: int  # where `ink` begins in the picture
    top: float  # this and `bottom` are those of the letters, without the margin
    bottom: float


def find_phrases(flat: Flat) -> list[Phrase]:
    inks = find_blobs(flat.grey, shares=[0.45])
    runs = [(box, blobs.light) for blobs in inks for box in _runs(_outside(blobs, flat.grid))]
    taken = np.zeros(flat.grey.shape, bool)
    phrases: list[Phrase] = []
    # The widest come first, because the holes in their letters are runs too.
    for box, light in sorted(runs, key=lambda run: run[0][0] - run[0][2]):
        left, top, right, bottom = box
        place = taken[top:bottom, left:right]
        if place.mean() < 0.3 and (phrase := _phrase(flat.grey, box, light)):
            phrases.append(phrase)
            place[:] = True
    return sorted(phrases[:_MOST_PHRASES], key=lambda phrase: (phrase.top, phrase.left))


def _outside(blobs: Blobs, grid: tuple[float, float, float, float]) -> Blobs:
    inside = ((blobs.centres > grid[:2]) & (blobs.centres < grid[2:])).all(axis=1)
    widths, heights = blobs.extents.T
    return blobs.only(~inside & (heights >= _LEAST_HEIGHT) & (widths < 12 * heights))


def _runs(blobs: Blobs) -> Iterator[Numbers]:
    """The boxes around blobs that follow each other closely on a line."""
    boxes = np.hstack([blobs.centres - (blobs.extents - 1) / 2, blobs.centres + (blobs.extents + 1) / 2])
    boxes = boxes[np.argsort(boxes[:, 0], kind="stable")].astype(int)
    runs, lasts, counts = boxes.copy(), boxes.copy(), np.zeros(len(boxes), int)
    started = 0
    for box in boxes:
        followed = _followed(lasts[:started], box)
        run = started if followed is None else followed
        started += followed is None
        runs[run] = (
            box if followed is None else [*np.minimum(runs[run], box)[:2], *np.maximum(runs[run], box)[2:]]
        )
        lasts[run] = box
        counts[run] += 1
    for run, count in zip(runs[:started], counts, strict=False):
        width, height = run[2:] - run[:2]
        if width > height * (1 if count > 1 else 1.8):
            yield run


def _followed(lasts: Numbers, box: Numbers) -> int | None:
    """The run that a blob continues, given the last blob of each."""
    heights, height = lasts[:, 3] - lasts[:, 1], box[3] - box[1]
    lower, taller = np.minimum(heights, height), np.maximum(heights, height)
    shared = np.minimum(lasts[:, 3], box[3]) - np.maximum(lasts[:, 1], box[1])
    near = box[0] - lasts[:, 2] < _WIDEST_SPACE * taller
    fitting = np.flatnonzero(near & (shared > 0.55 * lower) & (taller < 2 * lower))
    return int(fitting[lasts[fitting, 2].argmax()]) if len(fitting) else None


def _phrase(grey: Pixels, box: Numbers, light: bool) -> Phrase | None:
    left, top, right, bottom = box.tolist()
    margin = round(_MARGIN * (bottom - top))
    size = right - left + 2 * margin, bottom - top + 2 * margin
    cut = cv2.getRectSubPix(grey, size, ((left + right - 1) / 2, (top + bottom - 1) / 2))
    cut = 255 - cut if light else cut
    letters = cut[margin:-margin, margin:-margin]
    darkest, lightest = np.quantile(letters, [0.02, 0.98])
    ground = np.median(cv2.dilate(cut, np.ones((2, 2)))[[margin - 2, 1 - margin]])
    if ground - darkest < max(20, 0.6 * (lightest - darkest)):
        return None
    ink = ((cut - darkest) * (270 / (ground - darkest))).clip(0, 255).astype(np.uint8)
    return Phrase(_without_strays(ink, margin), left - margin, top, bottom)


def _without_strays(ink: Pixels, margin: int) -> Pixels:
    """Whitens what reaches in from outside, such as a frame or the next line, but never the letters' box."""
    _, parts = cv2.connectedComponents((ink < 190).view(np.uint8))
    at_edge = np.concatenate([parts[0], parts[-1], parts[:, 0], parts[:, -1]])
    strays = cv2.dilate(np.isin(parts, at_edge[at_edge > 0]).view(np.uint8), np.ones((3, 3)))
    strays[margin:-margin, margin:-margin] = 0
    return np.where(strays, 255, ink)
