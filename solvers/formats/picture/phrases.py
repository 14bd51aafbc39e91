"""Finds the runs of text around a grid, and makes each of them black on white."""

from collections import defaultdict
from heapq import nlargest
from itertools import islice
from typing import NamedTuple

import cv2
import numpy as np

from solvers.formats.picture.arrays import Pixels
from solvers.formats.picture.blobs import Blobs, find_blobs
from solvers.formats.picture.cleaning import without_line, without_strays, without_tick_box
from solvers.formats.picture.flattening import Flat

_MOST_RUNS = 1500
_MOST_PHRASES = 400
_LEAST_HEIGHT = 7
_WIDEST_SPACE = 1.15  # in heights of a letter
_LIKE_INK = 70  # levels of grey
_BUSY_GROUND = 0.25  # the share of ink above and below a run that makes it the grain of a table
_BAND = 8
_RIVAL_RUNS = 8
_MARGIN = 0.4  # room for accents and dots, in heights of the phrase


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    def is_level_with(self, other: "Box", most_times_taller: float) -> bool:
        lower, taller = sorted([self.height, other.height])
        shared = min(self.bottom, other.bottom) - max(self.top, other.top)
        return shared > 0.55 * lower and taller < most_times_taller * lower


class Phrase(NamedTuple):
    ink: Pixels  # black on white, with a margin
    left: int  # where `ink` begins in the picture
    top: float  # this and `bottom` are those of the letters, without the margin
    bottom: float
    is_struck: bool  # a line ran through it, so no letter is sure


class _Run:
    """Blobs that follow each other closely on a line."""

    def __init__(self, box: Box, grey: float, light: bool) -> None:
        self.box = self.last = box
        self.grey = grey
        self.light = light
        self.count = 1

    def continues_with(self, box: Box, grey: float) -> bool:
        near = box.left - self.box.right < _WIDEST_SPACE * max(self.last.height, box.height)
        in_line = box.is_level_with(self.last, 2) or (
            box.height < 1.3 * self.box.height and box.is_level_with(self.box, 3)
        )
        return near and in_line and abs(grey - self.grey) < _LIKE_INK

    def add(self, box: Box, grey: float) -> None:
        left, top, right, bottom = self.box
        self.box = Box(left, min(top, box.top), max(right, box.right), max(bottom, box.bottom))
        self.last, self.grey = box, (self.grey + grey) / 2
        self.count += 1

    def holds(self, other: "_Run") -> bool:
        """Whether the other run is only the holes in this one's letters."""
        if other.light == self.light or self.count < other.count / 2:
            return False
        x, y = (other.box.left + other.box.right) / 2, (other.box.top + other.box.bottom) / 2
        inside = self.box.left < x < self.box.right and self.box.top < y < self.box.bottom
        return inside and self.box.height < 4 * other.box.height


def find_phrases(flat: Flat) -> list[Phrase]:
    runs = [
        run for blobs in find_blobs(flat.grey, shares=[0.45]) for run in _runs(_outside(blobs, flat.grid))
    ]
    phrases: dict[_Run, Phrase] = {}
    for run in nlargest(_MOST_RUNS, runs, key=lambda run: run.box.width):
        if not any(wider.holds(run) for wider in phrases) and (
            phrase := _phrase(flat.grey, run.box, run.light)
        ):
            phrases[run] = phrase
    return sorted(islice(phrases.values(), _MOST_PHRASES), key=lambda phrase: (phrase.top, phrase.left))


def _outside(blobs: Blobs, grid: tuple[float, float, float, float]) -> Blobs:
    inside = ((blobs.centres > grid[:2]) & (blobs.centres < grid[2:])).all(axis=1)
    widths, heights = blobs.extents.T
    return blobs.only(~inside & (heights >= _LEAST_HEIGHT) & (widths < 12 * heights))


def _runs(blobs: Blobs) -> list[_Run]:
    corners = np.hstack([blobs.centres - (blobs.extents - 1) / 2, blobs.centres + (blobs.extents + 1) / 2])
    runs: list[_Run] = []
    crossing: dict[int, list[_Run]] = defaultdict(list)  # the runs that have reached into each band of rows
    for box, grey in sorted(
        zip(map(Box._make, corners.astype(int).tolist()), blobs.greys.tolist(), strict=True)
    ):
        latest = crossing[(box.top + box.bottom) // 2 // _BAND][-_RIVAL_RUNS:]
        fitting = (run for run in latest if run.continues_with(box, grey))
        if run := max(fitting, key=lambda run: run.box.width, default=None):
            run.add(box, grey)
        else:
            runs.append(run := _Run(box, grey, blobs.light))
        for band in range(box.top // _BAND, box.bottom // _BAND + 1):
            crossing[band].append(run)
    return [run for run in runs if run.box.width > run.box.height * (1 if run.count > 1 else 1.5)]


def _phrase(grey: Pixels, box: Box, light: bool) -> Phrase | None:
    left, top, right, bottom = box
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
    if (ink[[margin // 2, -1 - margin // 2]] < 200).mean(axis=1).min() > _BUSY_GROUND:
        return None
    ink = without_tick_box(ink, margin)
    plain = without_line(ink, margin)
    ink = without_strays(ink if plain is None else plain, margin)
    return Phrase(ink, left - margin, top, bottom, is_struck=plain is not None)
