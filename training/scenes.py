"""A letter among the things that surround it in a puzzle: neighbours, rules, tiles and marks."""

from collections.abc import Sequence
from math import cos, pi, sin
from random import Random

import cv2
import numpy as np

from solvers.formats.picture.arrays import Pixels
from training.fonts import CAPITAL_HEIGHT, GLYPH_SIDE

_MIDDLE = GLYPH_SIDE // 2
_BRUSH = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


def scene(glyph: Pixels, neighbours: Sequence[Pixels], random: Random) -> Pixels:
    """A grey picture of a dark letter in its cell."""
    ground = random.uniform(110, 255)
    ink = random.uniform(0, ground - 60) * random.random()
    picture = np.full(glyph.shape, ground, np.float32)
    [setting] = random.choices(["open", "ruled", "tiles", "die"], [50, 22, 16, 12])
    _, _, width, _ = cv2.boundingRect(glyph)
    across = max(round(CAPITAL_HEIGHT * random.uniform(0.85 if setting == "open" else 1.3, 2.3)), width + 3)
    down = round(CAPITAL_HEIGHT * random.uniform(1.35, 2.3))
    if setting == "open":
        glyph = _with_neighbours(glyph, neighbours, across, down, random)
    elif setting == "ruled":
        _rule(picture, across, down, random.uniform(ink, ground), random)
    else:
        around = random.uniform(0, 255 if setting == "tiles" else ground * 0.7)
        _tile(picture, max(across, down), around, random)
    if random.random() < 0.25:
        _highlight(picture, random.uniform(ink + (ground - ink) * 0.35, min(255, ground * 1.3)), random)
    picture += (ink - picture) * (_reweighted(glyph, random) * np.float32(1 / 255))
    if random.random() < 0.15:
        _pen_mark(picture, random.uniform(ink, ground), random)
    return picture


def _reweighted(glyph: Pixels, random: Random) -> Pixels:
    chance = random.random()
    if chance < 0.2:
        return cv2.dilate(glyph, _BRUSH, iterations=2 if chance < 0.03 else 1)
    if chance < 0.3:
        return cv2.addWeighted(cv2.erode(glyph, _BRUSH), 0.6, glyph, 0.4, 0)
    return glyph


def _with_neighbours(
    glyph: Pixels, neighbours: Sequence[Pixels], across: int, down: int, random: Random
) -> Pixels:
    for neighbour, (x, y) in zip(neighbours, [(across, 0), (-across, 0), (0, down), (0, -down)], strict=True):
        if random.random() < 0.85:
            shift = np.array([[1, 0, x], [0, 1, y]], np.float32)
            glyph = cv2.max(glyph, cv2.warpAffine(neighbour, shift, glyph.shape, flags=cv2.INTER_NEAREST))
    return glyph


def _rule(picture: Pixels, across: int, down: int, level: float, random: Random) -> None:
    x, y, width = _MIDDLE + random.randint(-4, 4), _MIDDLE + random.randint(-5, 5), random.randint(1, 4)
    for side in (-1, 1):
        left, top = max(0, x + side * across // 2), max(0, y + side * down // 2)
        if random.random() < 0.85:
            picture[:, left : left + width] = level
        if random.random() < 0.85:
            picture[top : top + width] = level


def _tile(picture: Pixels, side: int, around: float, random: Random) -> None:
    """Paints all but a square, round or rounded tile with another grey."""
    x, y = _MIDDLE + random.randint(-3, 3), _MIDDLE + random.randint(-3, 3)
    radius = random.randint(1, side // 2)
    flat = side // 2 - radius
    outside = np.ones(picture.shape, np.float32)
    cv2.rectangle(outside, (x - flat, y - flat), (x + flat, y + flat), 0, -1)
    cv2.rectangle(outside, (x - flat, y - flat), (x + flat, y + flat), 0, 2 * radius)
    softness = random.choice([1, 1, 3, 7])
    picture += (around - picture) * cv2.blur(outside, (softness, softness))


def _highlight(picture: Pixels, level: float, random: Random) -> None:
    """A band under the letter, as an app or a highlighter marks a word. It may end here."""
    for _ in range(random.choice([1, 1, 2])):
        start, end = _stroke(random, random.choice([0, 0, 0, 0, 45]) + random.gauss(0, 3))
        cv2.line(picture, start, end, level + random.gauss(0, 8), random.randint(10, 62))


def _pen_mark(picture: Pixels, level: float, random: Random) -> None:
    """A line through the letter, or beside it as part of a loop around a word."""
    offset = random.gauss(0, 4) if random.random() < 0.45 else random.uniform(17, 32)
    marked = picture.copy()
    cv2.line(marked, *_stroke(random, offset), level, random.randint(1, 5))
    np.minimum(picture, marked, out=picture)


def _stroke(random: Random, offset: float) -> tuple[tuple[int, int], tuple[int, int]]:
    angle = random.randrange(8) * pi / 4 + random.gauss(0, 0.06)
    x, y = _MIDDLE - offset * sin(angle), _MIDDLE + offset * cos(angle)
    back = random.choice([0, 1, 1]) * GLYPH_SIDE
    start = round(x - back * cos(angle)), round(y - back * sin(angle))
    return start, (round(x + GLYPH_SIDE * cos(angle)), round(y + GLYPH_SIDE * sin(angle)))
