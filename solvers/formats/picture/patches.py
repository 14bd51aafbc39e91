"""Cuts cells out of a picture, as the classifier wants them: square, and dark on light."""

from typing import NamedTuple

import cv2
import numpy as np

from solvers.formats.picture.arrays import Flags, Pixels
from solvers.formats.picture.lattice import Lattice
from solvers.formats.picture.network import PATCH_SIDE, PATCH_SPAN


class View(NamedTuple):
    """One way to look at a cell."""

    light: bool  # whether the letter is lighter than its ground
    scale: float = 1  # the letter's height, in sizes of the lattice's blobs, which may be whole tiles
    channel: str = "grey"
    follows_ink: bool = True  # if not, it is aimed at the middle of the cell, as the blob may be a mark


def cut(pixels: Pixels, lattice: Lattice, cells: Flags, view: View) -> Pixels:
    span = lattice.size * view.scale * PATCH_SPAN
    # A large letter is cut at a multiple of the size and then averaged, so that no thin stroke is skipped.
    side = PATCH_SIDE * min(4, int(np.ceil(span / PATCH_SIDE / 1.3)))
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    patches = []
    centres = lattice.centres if view.follows_ink else lattice.expected
    for centre, steps in zip(centres[cells], lattice.steps[cells], strict=True):
        axes = steps / lattice.pitch * span / side
        matrix = np.column_stack([axes, centre - axes.sum(axis=1) * (side - 1) / 2])
        patch = cv2.warpAffine(pixels, matrix, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)
        patches.append(cv2.resize(patch, (PATCH_SIDE, PATCH_SIDE), interpolation=cv2.INTER_AREA))
    colours = 255 - np.stack(patches) if view.light else np.stack(patches)
    return _channel(colours, view.channel)


def _channel(colours: Pixels, channel: str) -> Pixels:
    """The brightest channel hides a coloured mark on a black letter. The darkest shows a coloured letter."""
    red, green, blue = np.moveaxis(colours, -1, 0)
    if channel == "grey":
        grey: Pixels = 0.3 * red + 0.59 * green + 0.11 * blue
        return grey
    pick = np.maximum if channel == "brightest" else np.minimum
    picked: Pixels = pick(pick(red, green), blue)
    return picked
