"""Shows cells to the classifier: in the way that suits the grid, and in more ways where it is unsure."""

from typing import NamedTuple

import numpy as np

from solvers.formats.picture.alphabet import BLANK, CAPITALS, CASELESS, SHAPES
from solvers.formats.picture.arrays import Flags, Numbers, Pixels
from solvers.formats.picture.lattice import Lattice
from solvers.formats.picture.network import Seen, classify
from solvers.formats.picture.patches import View, cut
from solvers.formats.picture.tiles import clarity

_SAMPLE = 16
_LARGEST_TRAY = 8  # dice a side, with a stray row or two that the lattice has taken in
_CLEAR = 0.97
_TILE_SCALES = (0.62, 0.45, 0.8)
_ANY_TURN = (0, 1, 2, 3)
_ON_DICE = np.where(np.isin(SHAPES, [*CAPITALS, *CASELESS]), 1, 0.4)


class Style(NamedTuple):
    """How the letters of a grid are printed."""

    view: View
    turns: tuple[int, ...]  # all four for dice, whose letters face any way
    clarity: float  # from 0 to 1: how well a sample of the cells reads

    @property
    def is_dice(self) -> bool:
        return len(self.turns) > 1


def find_style(pixels: Pixels, lattice: Lattice) -> Style:
    places = np.flatnonzero(lattice.has_blob)
    sample = np.zeros(lattice.shape, bool)
    sample.flat[np.random.default_rng(0).permutation(places)[:_SAMPLE]] = True
    views = [View(lattice.blobs.light)]
    if lattice.size > 0.6 * lattice.pitch.max():
        views += [View(not lattice.blobs.light, scale) for scale in _TILE_SCALES]
    styles = []
    for view in views:
        styles.append(_turned_style(pixels, lattice, sample, view))
        if styles[-1].clarity > 0.9:
            break
    return max(styles, key=lambda style: style.clarity)


def _turned_style(pixels: Pixels, lattice: Lattice, sample: Flags, view: View) -> Style:
    patches = cut(pixels, lattice, sample, view)
    upright = _clarity_when_turned(patches, 0)
    if upright.mean() > 0.93 and max(lattice.shape) > _LARGEST_TRAY:
        return Style(view, (0,), upright.mean())
    by_turn = np.stack([upright, *(_clarity_when_turned(patches, turns) for turns in (1, 2, 3))])
    best = int(by_turn.mean(axis=1).argmax())
    better_turned = (by_turn.max(axis=0) > by_turn[best] + 0.6).sum()
    if max(lattice.shape) <= _LARGEST_TRAY and better_turned >= 2:
        return Style(view, _ANY_TURN, by_turn.max(axis=0).mean())
    return Style(view, (best,), by_turn[best].mean())


def _clarity_when_turned(patches: Pixels, turns: int) -> Numbers:
    seen = classify(np.rot90(patches, turns, axes=(1, 2)))
    clear: Numbers = clarity(seen.shapes) * seen.upright[:, 0]
    return clear


def look(pixels: Pixels, lattice: Lattice, cells: Flags, style: Style) -> Seen:
    """What some cells show."""
    seen = _votes(pixels, lattice, cells, [style.view], style)
    unclear = (clarity(seen.shapes) < _CLEAR) | (seen.accents[:, 0] < _CLEAR) | style.is_dice
    unclear &= (seen.shapes[:, SHAPES.index(BLANK)] < _CLEAR) | lattice.has_blob[cells]
    if unclear.any():
        again = cells.copy()
        again[cells] = unclear
        seen.put(unclear, _votes(pixels, lattice, again, _variations(style.view), style))
    return seen


def _variations(view: View) -> list[View]:
    return [
        view,
        view._replace(channel="brightest", scale=view.scale * 0.9),
        view._replace(channel="darkest", scale=view.scale * 1.1),
        view._replace(follows_ink=False),
        view._replace(light=not view.light, channel="brightest", follows_ink=False),
    ]


def _votes(pixels: Pixels, lattice: Lattice, cells: Flags, views: list[View], style: Style) -> Seen:
    """The mean of what several views show. One that shows clutter, or a turned die, has next to no say."""
    cuts = (cut(pixels, lattice, cells, view) for view in views)
    votes = [classify(np.rot90(patches, turn, axes=(1, 2))) for patches in cuts for turn in style.turns]
    says = np.stack([_say(vote, style) for vote in votes])
    return Seen(*((says * each).sum(axis=0) / says.sum(axis=0) for each in zip(*votes, strict=True)))


def _say(vote: Seen, style: Style) -> Numbers:
    if style.is_dice:
        # Dice have capitals. One that is turned passes for a small letter or a digit, but seldom surely.
        say: Numbers = (vote.upright * (vote.shapes * _ON_DICE).max(axis=1, keepdims=True)) ** 4
    else:
        say = np.maximum(clarity(vote.shapes), vote.shapes[:, SHAPES.index(BLANK)] / 2)[:, None] ** 3
    return say + 1e-3
