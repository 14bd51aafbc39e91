"""Where one puzzle ends and the next begins, in a file of several."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from solvers.reading.evidence import (
    evidence_of,
)
from solvers.reading.labels import Label, Role
from solvers.reading.lattice import Lattice
from solvers.reading.sheet import Sheet
from solvers.reading.titles import may_be_title
from solvers.reading.words import entries
from solvers.search.sightings import CONVINCING

_SURE, _LIKELY, _HABIT, _EMPTY_LINE = 50, 3, 1, 0.2


def divide(grids: Sequence[Lattice], sheet: Sheet) -> list[range]:
    """The lines of each grid's puzzle."""
    if len(grids) == 1:
        return [range(len(sheet.lines))]
    has_words_last = any(sheet.lines[grids[-1].stop :]) or max(sheet.listed, default=-1) >= grids[-1].start
    habit = -_HABIT if has_words_last else _HABIT
    cuts = [_cut(upper, lower, habit, sheet) for upper, lower in pairwise(grids)]
    return [range(start, stop) for start, stop in pairwise([0, *cuts, len(sheet.lines)])]


def _cut(upper: Lattice, lower: Lattice, habit: float, sheet: Sheet) -> int:
    """The line from which on the most belongs to the lower grid."""
    paragraphs = list(sheet.paragraphs(upper.stop, lower.start))
    leanings = {}
    for lines in paragraphs:
        texts = sheet.lines[lines.start : lines.stop]
        leaning = evidence_of(texts, lower) - evidence_of(texts, upper)
        leaning *= abs(leaning) > CONVINCING
        is_spare = lines is not paragraphs[0] or upper.sides  # the upper grid has other words
        has_words = is_spare or habit > 0 or lines.stop == lower.start
        is_lone = len(texts) == len(entries(texts[0])) == 1 and not sheet.heading_of(lines.start)
        is_title = has_words and is_lone and may_be_title(texts[0]) and abs(leaning) < 2 * CONVINCING
        leanings[lines.start] = _LIKELY if is_title else leaning or habit * (habit > 0 or not is_spare)
    best, most, total, last = lower.start, 0.0, 0.0, 0.0
    for index in range(lower.start - 1, upper.stop - 1, -1):
        if index in leanings or index in sheet.listed:
            last = leanings.get(index, habit)
        elif index in sheet.labels:
            last = _leaning(sheet.labels[index], min(last, total), _touches(index, upper, sheet))
        else:
            continue
        total += last
        space = sum(not sheet.typed[above].strip() for above in range(max(index - 2, upper.stop), index))
        if total + _EMPTY_LINE * space > most:
            best, most = index, total + _EMPTY_LINE * space
    return best


def _touches(index: int, upper: Lattice, sheet: Sheet) -> bool:
    between = range(max(upper.stop, index - 9), index)
    return all(sheet.typed[at].strip() or at in sheet.labels for at in between)


def _leaning(label: Label, below: float, touches_upper: bool) -> float:
    """Above 0 if the label belongs to the lower grid."""
    if label.role in (Role.OUTPUT, Role.KEY, Role.IN_KEY):
        return -_SURE
    if label.role in (Role.TITLE, Role.GRID, Role.SIZE):
        return _LIKELY
    if label.role in (Role.SETTING, Role.NOTE) and touches_upper:
        return -_HABIT
    return _HABIT if below >= 0 else -_HABIT  # a heading goes with what it heads
