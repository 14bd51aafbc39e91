"""Shows cells to the classifier: in the way that suits the grid, and in more ways where it is unsure."""

from typing import NamedTuple

import numpy as np

from solvers.formats.picture.alphabet import ACCENTS, BLANK, CLUTTER, SHAPES
from solvers.formats.picture.arrays import Flags, Numbers, Pixels
from solvers.formats.picture.lattice import Lattice
from solvers.formats.picture.network import classify
from solvers.formats.picture.patches import View, cut
from solvers.formats.picture.tiles import Chances, clarity

_SAMPLE = 12
_CLEAR = 0.97
_TILE_SCALES = (0.62, 0.45, 0.8)
_ANY_TURN = (0, 1, 2, 3)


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
    upright = clarity(classify(patches)[0])
    if upright.mean() > 0.9:
        return Style(view, (0,), upright.mean())
    turned = [clarity(classify(np.rot90(patches, turns, axes=(1, 2)))[0]) for turns in (1, 2, 3)]
    by_turn = np.stack([upright, *turned])
    best = int(by_turn.mean(axis=1).argmax())
    together, apart = by_turn[best].mean(), by_turn.max(axis=0).mean()
    dice = max(lattice.shape) <= 8 and apart > together + 0.12
    return Style(view, _ANY_TURN, apart) if dice else Style(view, (best,), together)


def look(pixels: Pixels, lattice: Lattice, cells: Flags, style: Style) -> Chances:
    """The chances of each shape and accent in some cells."""
    shapes, accents = _votes(pixels, lattice, cells, [style.view], style.turns)
    unclear = (clarity(shapes) < _CLEAR) | (accents[:, 0] < _CLEAR)
    unclear &= shapes[:, SHAPES.index(BLANK)] < _CLEAR
    if unclear.any():
        again = cells.copy()
        again[cells] = unclear
        shapes[unclear], accents[unclear] = _votes(
            pixels, lattice, again, _variations(style.view), style.turns
        )
    return Chances(shapes, accents)


def _variations(view: View) -> list[View]:
    return [
        view,
        view._replace(channel="brightest", scale=view.scale * 0.9),
        view._replace(channel="darkest", scale=view.scale * 1.1),
        view._replace(light=not view.light),
    ]


def _votes(
    pixels: Pixels, lattice: Lattice, cells: Flags, views: list[View], turns: tuple[int, ...]
) -> tuple[Numbers, Numbers]:
    """The mean of what several views show. One that shows only clutter has next to no say."""
    count = int(cells.sum())
    shapes, accents, total = np.zeros((count, len(SHAPES))), np.zeros((count, len(ACCENTS))), 0.0
    for view in views:
        patches = cut(pixels, lattice, cells, view)
        for turn in turns:
            shape, accent = classify(np.rot90(patches, turn, axes=(1, 2)))
            say = (1 - shape[:, [SHAPES.index(CLUTTER)]]) ** 2 + 1e-3
            shapes, accents, total = shapes + say * shape, accents + say * accent, total + say
    return shapes / total, accents / total
