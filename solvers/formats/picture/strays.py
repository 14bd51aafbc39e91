"""Tells a word list from the buttons, captions and credits around it."""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from statistics import median

from solvers.model.page import Piece

_LEAST_LIST = 4  # words, to be a list although none lies on a line


def strays(phrases: Mapping[int, Sequence[Piece]], found: Collection[int]) -> set[int]:
    """The numbers of the words that are not in the grid, and stand apart from all those that are."""
    boxes = {at: _box(phrase) for at, phrase in phrases.items() if phrase}
    listed = [box for at, box in boxes.items() if at in found]
    apart = set(boxes) - set(found)
    if not listed:
        return apart if len(boxes) < _LEAST_LIST else set()
    height = median(box.bottom - box.top for box in listed)
    reach = 1.5 * _line_step(listed, height)
    like = {at for at in apart if 0.6 < (boxes[at].bottom - boxes[at].top) / height < 1.65}
    for box in listed:  # which grows, as several missing words may follow each other
        beside = {at for at in like & apart if _are_neighbours(box, boxes[at], reach)}
        listed += [boxes[at] for at in beside]
        apart -= beside
    return apart


def _box(phrase: Sequence[Piece]) -> Piece:
    _, lefts, tops, rights, bottoms = zip(*phrase, strict=True)
    return Piece("", min(lefts), min(tops), max(rights), max(bottoms))


def _line_step(boxes: Sequence[Piece], height: float) -> float:
    """From one line of the list to the next. With one line only, it is a guess."""
    tops = sorted(box.top for box in boxes)
    steps = [lower - upper for upper, lower in pairwise(tops) if lower - upper > height]
    return max(median(steps), 1.5 * height) if steps else 3 * height


def _are_neighbours(box: Piece, other: Piece, reach: float) -> bool:
    """On one line, or on lines that follow each other in one column."""
    down = abs(box.top + box.bottom - other.top - other.bottom) / 2
    in_column = max(box.left, other.left) < min(box.right, other.right) + reach
    return down < (box.bottom - box.top) * 0.7 or (in_column and down < reach)
