"""The classifier: a small convolutional network, run with numpy. `make weights` trains it."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from solvers.formats.picture.alphabet import ACCENTS, SHAPES
from solvers.formats.picture.arrays import Flags, Numbers, Pixels

WEIGHTS = Path(__file__).parents[2] / "data" / "letters.npz"
PATCH_SIDE = 32
# A patch is this many times as high as a capital letter, which leaves room for an accent.
PATCH_SPAN = 1.8
# The channels of each 3x3 convolution, and whether the picture is halved after it.
CONVOLUTIONS = ((16, True), (32, True), (64, False), (64, True))
HEADS = (len(SHAPES), len(ACCENTS), 2)  # the last is upright or turned
_BATCH = 32  # few enough patches to stay in the processor's cache


class Seen(NamedTuple):
    """What the classifier makes of some patches, with a row for each."""

    shapes: Numbers  # the chance of each of SHAPES, supposing that the letter is upright
    accents: Numbers  # the chance of each of ACCENTS
    upright: Numbers  # one chance
    looks: Numbers  # the last hidden layer, in which the same letter of one font is much the same

    def only(self, chosen: Flags | tuple[slice, slice]) -> "Seen":
        return Seen(*(each[chosen] for each in self))

    def put(self, chosen: Flags, other: "Seen") -> None:
        for own, new in zip(self, other, strict=True):
            own[chosen] = new


def classify(patches: Pixels) -> Seen:
    """Takes grey patches of dark letters on a light ground."""
    looks = np.concatenate([_looks(patches[at : at + _BATCH]) for at in range(0, len(patches), _BATCH)])
    weights, bias = _layers()[-1]
    shapes, accents, turns = map(_chances, np.split(looks @ weights + bias, np.cumsum(HEADS[:-1]), axis=1))
    return Seen(shapes, accents, turns[:, :1], looks)


def standardised(patches: Pixels) -> Numbers:
    """Patches at one brightness and contrast. The faint noise of an empty one stays faint."""
    levels = patches.astype(np.float32)
    levels -= levels.mean(axis=(1, 2), keepdims=True)
    levels /= levels.std(axis=(1, 2), keepdims=True) + 4
    return levels


def _looks(patches: Pixels) -> Numbers:
    *convolutions, hidden, _ = _layers()
    values = standardised(patches)[..., None]
    for (weights, bias), (_, halved) in zip(convolutions, CONVOLUTIONS, strict=True):
        values = _convolved(values, weights)
        values = np.maximum((_halved(values) if halved else values) + bias, 0)
    looks: Numbers = np.maximum(values.reshape(len(values), -1) @ hidden[0] + hidden[1], 0)
    return looks


def _convolved(values: Numbers, weights: Numbers) -> Numbers:
    padded = np.pad(values, ((0, 0), (1, 1), (1, 1), (0, 0)))
    windows = sliding_window_view(padded, (3, 3), axis=(1, 2)).transpose(0, 1, 2, 4, 5, 3)
    sums: Numbers = windows.reshape(-1, len(weights)) @ weights
    return sums.reshape(*values.shape[:3], -1)


def _halved(values: Numbers) -> Numbers:
    rows = np.maximum(values[:, ::2], values[:, 1::2])
    halved: Numbers = np.maximum(rows[:, :, ::2], rows[:, :, 1::2])
    return halved


def _chances(scores: Numbers) -> Numbers:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    chances: Numbers = odds / odds.sum(axis=1, keepdims=True)
    return chances


@cache
def _layers() -> list[tuple[Numbers, Numbers]]:
    """Each layer's weights, as a matrix from inputs to outputs, and its bias."""
    with np.load(WEIGHTS) as stored:
        arrays = [stored[name].astype(np.float32) for name in stored.files]
    return list(zip(arrays[::2], arrays[1::2], strict=True))
