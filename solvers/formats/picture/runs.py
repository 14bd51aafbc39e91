"""Joins blobs that follow each other closely on a line, as the letters of a phrase do."""

from collections import defaultdict
from math import atan
from statistics import linear_regression
from typing import NamedTuple

import numpy as np

from solvers.formats.picture.blobs import LIKE_INK, Blobs

_WIDEST_SPACE = 1.35  # in heights of a letter
_BAND = 8  # rows of pixels
_RIVAL_RUNS = 8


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

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right - 1) / 2, (self.top + self.bottom - 1) / 2

    def is_level_with(self, other: "Box", most_times_taller: float) -> bool:
        lower, taller = sorted([self.height, other.height])
        shared = min(self.bottom, other.bottom) - max(self.top, other.top)
        return shared > 0.55 * lower and taller < most_times_taller * lower


class LetterRun:
    def __init__(self, box: Box, grey: float, light: bool) -> None:
        self.box = box
        self.letters = [box]
        self.tallest = box.height
        self.grey = grey
        self.light = light

    def continues_with(self, box: Box, grey: float) -> bool:
        near = box.left - self.box.right < _WIDEST_SPACE * max(self.tallest, box.height)
        # The last blob may be a piece of a broken letter.
        in_line = any(box.is_level_with(letter, 2) for letter in self.letters[-2:])
        return near and in_line and abs(grey - self.grey) < LIKE_INK

    def add(self, box: Box, grey: float) -> None:
        left, top, right, bottom = self.box
        self.box = Box(left, min(top, box.top), max(right, box.right), max(bottom, box.bottom))
        self.letters.append(box)
        self.tallest, self.grey = max(self.tallest, box.height), (self.grey + grey) / 2

    def reach_to(self, box: Box) -> None:
        """Takes in a colon or a comma that follows the last letter."""
        last = self.letters[-1]
        is_mark = box.height < last.height / 2 and last.top < box.top < last.bottom
        if is_mark and len(self.letters) > 1 and last.right <= box.left < last.right + 0.6 * self.tallest:
            self.box = self.box._replace(right=max(self.box.right, box.right))

    @property
    def slant(self) -> float:
        """In radians, for a word that is printed askew. Tall letters and tails alone make no slant."""
        xs, ys = zip(*(letter.centre for letter in self.letters), strict=True)
        if len(set(xs)) < 3 or self.box.height < 1.4 * self.tallest:
            return 0
        slope = linear_regression(xs, ys).slope
        return atan(slope) if abs(slope) * self.box.width > 0.6 * self.tallest else 0

    def holds(self, other: "LetterRun") -> bool:
        """Whether the other run is only the holes in this one's letters, and not a word on a button."""
        x, y = other.box.centre
        inside = self.box.left < x < self.box.right and self.box.top < y < self.box.bottom
        if not inside or other.light == self.light or len(self.letters) < len(other.letters) / 2:
            return False
        return self.box.height < other.box.height * (4 if len(other.letters) < 3 else 1.9)


def find_runs(blobs: Blobs) -> list[LetterRun]:
    corners = np.hstack([blobs.centres - (blobs.extents - 1) / 2, blobs.centres + (blobs.extents + 1) / 2])
    boxes = map(Box._make, corners.astype(int).tolist())
    runs: list[LetterRun] = []
    crossing: dict[int, list[LetterRun]] = defaultdict(list)  # the runs that have reached into each band
    for box, grey in sorted(zip(boxes, blobs.greys.tolist(), strict=True)):
        latest = crossing[(box.top + box.bottom) // 2 // _BAND][-_RIVAL_RUNS:]
        fitting = (run for run in latest if run.continues_with(box, grey))
        if run := max(fitting, key=lambda run: run.box.width, default=None):
            run.add(box, grey)
        else:
            for other in latest:
                other.reach_to(box)
            runs.append(run := LetterRun(box, grey, blobs.light))
        for band in range(box.top // _BAND, box.bottom // _BAND + 1):
            crossing[band].append(run)
    return [run for run in runs if run.box.width > run.box.height * (1 if len(run.letters) > 1 else 1.5)]
