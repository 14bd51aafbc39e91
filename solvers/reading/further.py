"""Whether a lattice is a puzzle of its own, once another has been chosen as a grid."""

from __future__ import annotations

from collections.abc import Sequence

from solvers.model.errors import PuzzleError
from solvers.model.letters import SQUARE_COUNTS
from solvers.reading.evidence import (
    evidence_of,
    is_headed_as_words,
    is_sized,
    lists_around,
)
from solvers.reading.labels import Role
from solvers.reading.lattice import Form, Lattice
from solvers.reading.sheet import Sheet
from solvers.reading.tiles import is_day_four
from solvers.search.sightings import CONVINCING

_LONG_WORD = 6  # words this long do not line up into a grid by chance
_STRAY_ROWS = (
    "this looks like a stray part of the grid; keep the grid in one piece, "
    "or put 'Words:' above this line if it starts the words, or a title if it starts another puzzle"
)


def is_further_puzzle(lattice: Lattice, neighbours: Sequence[Lattice], sheet: Sheet) -> bool:
    """Is this a further grid, and not the words of another? A loose part of a grid is refused."""
    near, label = neighbours[0], sheet.label_above(lattice.start)
    if lattice.form is Form.CELLS:
        if (near.share_of_letters and not lattice.share_of_letters) or is_spelt_out(lattice, near):
            return False
        may_be_loose = lattice.size[1] == near.size[1] and not (lattice.is_square and near.is_square)
        is_typed = not (lattice.is_code or lattice.pieces)
        return not (may_be_loose and is_typed) or _stands_apart(lattice, near, sheet)
    if lattice.size[0] == 1:
        return _is_further_row(lattice, near, sheet)
    if label and label.role is Role.GRID and not lattice.needs_support:
        return True
    is_slight = lattice.handicap > 1 and min(lattice.size) < 4 and not is_sized(lattice, sheet)
    if is_slight or _is_list(lattice, neighbours, sheet):
        return False
    if lattice.share_of_letters < 0.8 < near.share_of_letters and not lattice.repeats(near):
        return False
    is_regular = _is_further_rectangle if lattice.handicap <= 1 else _is_regular_but_for_flaws
    return is_regular(lattice, near, sheet) or _has_own_words(lattice, neighbours, sheet)


def _is_regular_but_for_flaws(lattice: Lattice, near: Lattice, sheet: Sheet) -> bool:
    """For a lattice that has a damaged row, or touches other lines."""
    if lattice.form is Form.SOLID and is_sized(lattice, sheet):
        return True
    if lattice.needs_support or not _is_written_alike(lattice, near):
        return False
    is_like_near = lattice.size[1] == near.size[1] and abs(lattice.size[0] - near.size[0]) < 2
    is_large = min(lattice.size) >= _LONG_WORD and not lattice.fault
    return is_large or (is_like_near and lattice.handicap < 5)


def is_spelt_out(lattice: Lattice, grid: Lattice) -> bool:
    """Are its rows words of the grid, written with spaces between their letters?"""
    if lattice.is_code or lattice.size[1] == grid.size[1]:
        return False
    return grid.sightings.evidence(lattice.first_rows) >= 2 * CONVINCING


def _is_list(lattice: Lattice, neighbours: Sequence[Lattice], sheet: Sheet) -> bool:
    """Do its heading, its lines being English, or their being in another grid show that it is words?"""
    if is_headed_as_words(lattice, sheet) or lattice.english >= (0.6 if lattice.is_square else 0.5):
        return True
    if lattice.size[1] > 4 and is_day_four("".join(lattice.first_rows)):
        return False
    if lattice.needs_support and lattice.form is Form.SOLID and not lattice.sides:
        return lattice.is_shaped or not _has_own_words(lattice, neighbours, sheet)
    others = [grid for grid in neighbours if not lattice.repeats(grid)]
    # Of many boards, one will have a row or two that can be traced on the next.
    return any(
        grid.sightings.share(lattice.first_rows) > (0.5 if grid.size == lattice.size else 0.3)
        for grid in others
    )


def _is_written_alike(one: Lattice, other: Lattice) -> bool:
    return one.form is other.form and one.first_rows[0].islower() == other.first_rows[0].islower()


def _is_further_rectangle(lattice: Lattice, near: Lattice, sheet: Sheet) -> bool:
    """Is it too regular for words that happen to be of one length?"""
    (height, width), (near_height, near_width) = lattice.size, near.size
    if is_sized(lattice, sheet) or (lattice.repeats(near) and lattice.first_rows != near.first_rows):
        return True
    if not _is_written_alike(lattice, near):
        return False
    if lattice.is_square and near.is_square and height > 2:
        return True
    is_day_4 = width > 4 and is_day_four("".join(lattice.first_rows))
    if is_day_4 or (
        width == near_width >= _LONG_WORD and (height in (near_height, width - near_height) or width > 12)
    ):
        return _stands_apart(lattice, near, sheet)
    is_large = min(height, width) >= _LONG_WORD and height <= 2 * width
    return is_large or (lattice.size == near.size and not _are_adjacent(lattice, near, sheet))


def _is_further_row(row: Lattice, near: Lattice, sheet: Sheet) -> bool:
    """A lone row is a puzzle if it is a board like its neighbour. One that was cut off a grid is refused."""
    text, width = row.first_rows[0], row.size[1]
    if width in SQUARE_COUNTS[1:] and near.size == row.size:
        return True
    is_spaced = near.form is Form.CELLS and text != sheet.lines[row.start] and not row.handicap
    follows = row.start > near.start and _are_adjacent(row, near, sheet)
    if follows and width == near.size[1] > 3 and (is_spaced or (is_day_four(text) and width > 4)):
        raise PuzzleError(_STRAY_ROWS, sheet.number(row.start))
    return False


def _are_adjacent(one: Lattice, other: Lattice, sheet: Sheet) -> bool:
    between = range(min(one.stop, other.stop), max(one.start, other.start))
    return not any(sheet.lines[index] or index in sheet.labels for index in between)


def _has_own_words(lattice: Lattice, neighbours: Sequence[Lattice], sheet: Sheet) -> bool:
    for lines in lists_around(lattice, sheet):
        own = evidence_of(lines, lattice)
        if own >= 2 * CONVINCING and all(own > 2 * evidence_of(lines, grid) for grid in neighbours):
            return True
    return False


def _stands_apart(lattice: Lattice, near: Lattice, sheet: Sheet) -> bool:
    """Two blocks with nothing between them are two puzzles only if each has its words."""
    if not _are_adjacent(lattice, near, sheet):
        return True
    if not (_has_own_words(lattice, [near], sheet) and _has_own_words(near, [lattice], sheet)):
        raise PuzzleError(_STRAY_ROWS, sheet.number(max(lattice.start, near.start)))
    return True
