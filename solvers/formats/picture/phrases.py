"""Finds the text around a grid, and cuts out each phrase, level and black on white."""

from collections.abc import Collection
from heapq import nlargest
from itertools import islice
from math import cos, degrees
from typing import NamedTuple

import cv2
import numpy as np

from solvers.formats.picture.arrays import Pixels
from solvers.formats.picture.blobs import Blobs, find_blobs
from solvers.formats.picture.cleaning import without_line, without_strays, without_tick_box
from solvers.formats.picture.flattening import Flat
from solvers.formats.picture.runs import LetterRun, find_runs

_MOST_RUNS = 1500
_MOST_PHRASES = 400
_LEAST_HEIGHT = 7
_TALLEST = 0.12  # of the picture
_BUSY_GROUND = 0.25  # the share of ink above and below a run that makes it the grain of a table
_MARGIN = 0.4  # room for accents and dots, in heights of the phrase


class Phrase(NamedTuple):
    ink: Pixels  # black on white, with a margin
    left: float  # where `ink` begins in the picture
    top: float  # this and `bottom` are those of the letters, without the margin
    bottom: float
    is_struck: bool  # a line ran through it, so no letter is sure


def find_phrases(flat: Flat, cells: Collection[tuple[int, int]]) -> list[Phrase]:
    inks = find_blobs(flat.grey, shares=[0.45])
    runs = [run for blobs in inks for run in find_runs(_outside(blobs, flat, cells))]
    phrases: dict[LetterRun, Phrase] = {}
    for run in nlargest(_MOST_RUNS, runs, key=lambda run: run.box.width):
        is_text = run.tallest >= _LEAST_HEIGHT and run.box.height < _TALLEST * max(flat.grey.shape)
        if is_text and not any(wider.holds(run) for wider in phrases) and (phrase := _phrase(flat.grey, run)):
            phrases[run] = phrase
    return sorted(islice(phrases.values(), _MOST_PHRASES), key=lambda phrase: (phrase.top, phrase.left))


def _outside(blobs: Blobs, flat: Flat, cells: Collection[tuple[int, int]]) -> Blobs:
    """Those in no cell. A word may stand in the corner that a shaped grid leaves empty."""
    places = np.floor((blobs.centres - flat.origin) / flat.steps).astype(int).tolist()
    outside = np.array([(row, column) not in cells for column, row in places], bool)
    widths, heights = blobs.extents.T
    return blobs.only(outside & (widths < 12 * heights))


def _phrase(grey: Pixels, run: LetterRun) -> Phrase | None:
    (x, y), slant = run.box.centre, run.slant
    width, height = round(run.box.width / cos(slant)), run.tallest if slant else run.box.height
    margin = round(_MARGIN * height)
    size = width + 2 * margin, height + 2 * margin
    levelling = cv2.getRotationMatrix2D((x, y), degrees(slant), 1)
    levelling[:, 2] += (np.array(size) - 1) / 2 - (x, y)
    cut = cv2.warpAffine(grey, levelling, size, borderMode=cv2.BORDER_REPLICATE)
    ink = _black_on_white(255 - cut if run.light else cut, margin)
    if ink is None:
        return None
    ink = without_tick_box(ink, margin)
    plain = without_line(ink, margin)
    ink = without_strays(ink if plain is None else plain, margin)
    return Phrase(ink, x - size[0] / 2, y - height / 2, y + height / 2, is_struck=plain is not None)


def _black_on_white(cut: Pixels, margin: int) -> Pixels | None:
    """None unless it is dark marks on a plain ground."""
    darkest, lightest = np.quantile(cut[margin:-margin, margin:-margin], [0.02, 0.98])
    ground = np.median(cv2.dilate(cut, np.ones((2, 2)))[[margin - 2, 1 - margin]])
    if ground - darkest < max(20, 0.6 * (lightest - darkest)):
        return None
    ink: Pixels = ((cut - darkest) * (270 / (ground - darkest))).clip(0, 255).astype(np.uint8)
    is_busy = (ink[[margin // 2, -1 - margin // 2]] < 200).mean(axis=1).min() > _BUSY_GROUND
    return None if is_busy else ink
