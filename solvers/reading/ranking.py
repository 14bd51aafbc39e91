"""Which of the proposed lattices are grids. Each is scored in bits, by its look, its labels and its words."""

from __future__ import annotations

import re
from bisect import bisect_left, insort
from collections.abc import Iterator, Sequence
from itertools import dropwhile, islice, takewhile
from math import log2
from operator import not_

from solvers.model import limits
from solvers.model.errors import PuzzleError, at_line
from solvers.model.letters import SQUARE_COUNTS
from solvers.reading.labels import Role
from solvers.reading.lattice import Form, Lattice
from solvers.reading.sheet import Sheet
from solvers.reading.tiles import is_day_four
from solvers.reading.words import as_found, entries
from solvers.search.sightings import CONVINCING, SAMPLE, english_share

_HEADED, _SIZED = 60, 30
_FIRST, _ENGLISH = 4, -2.75  # together less than two words that are found
_UNDER_INSTRUCTION, _UNDER_WORDS = -1.5, -12
_BOARD, _EXPECTED_BOARD = 4, 6
_PROSE, _MOST_PROSE = re.compile(r"[a-z]{2}\W+[a-z]+\W+[a-z]{2}"), 15  # lines
_CLOSE = 4.5
_LONG_WORD = 6  # words this long do not line up into a grid by chance
_LONGEST_WORD = 200
_RIVALS = 30  # a grid is among the first few lattices, however many lists follow

STRAY_ROWS = (
    "this looks like a stray part of the grid; keep the grid in one piece, "
    "or put 'Words:' above this line if it starts the words, or a title if it starts another puzzle"
)


def choose_grids(proposed: Sequence[Lattice], sheet: Sheet) -> list[Lattice]:
    """The best lattice, and each other one that is a puzzle of its own, in order. Raises PuzzleError."""
    lattices = sorted(proposed, key=lambda lattice: lattice.start)
    if _is_mostly_other_text(sheet):
        lattices = [lattice for lattice in lattices if _is_no_accident(lattice, sheet)]
    sure = list(filter(_is_surely_a_grid, lattices))
    if len(sure) > 1 and _is_spelt_out(sure[0], sure[1]):
        del sure[0]
    rivals = sure[:1] or _ranked(lattices, sheet)
    if not rivals:
        return []
    chosen = [rivals[0]]
    others = [lattice for lattice in lattices if lattice is not rivals[0]]
    for lattice in sorted(others, key=lambda other: (other.form is not Form.CELLS, other.handicap)):
        sheet.guide.deadline.check()
        place = bisect_left(chosen, lattice.start, key=lambda grid: grid.start)
        neighbours = chosen[max(place - 1, 0) : place + 1]
        if not any(_overlap(lattice, grid) for grid in neighbours) and _is_puzzle(lattice, neighbours, sheet):
            insort(chosen, lattice, key=lambda grid: grid.start)
            if len(chosen) > limits.PUZZLES:
                raise PuzzleError(f"the file has over {limits.PUZZLES:,} puzzles, which is the limit")
    if len(chosen) > 1:
        rivals[0].warnings = [warning for warning in rivals[0].warnings if "'Grid:'" not in warning]
    return chosen


def _is_surely_a_grid(lattice: Lattice) -> bool:
    """No list of words has its letters apart, or so many lines that are so long."""
    is_large = min(lattice.size) > _LONGEST_WORD and not (lattice.needs_support or lattice.fault)
    return (lattice.form is Form.CELLS or is_large) and lattice.share_of_letters > 0


def _is_mostly_other_text(sheet: Sheet) -> bool:
    """As a letter or a program is. Some of its lines will be of one length."""
    lines = (sheet.labels[at].text if at in sheet.labels else sheet.lines[at] for at in sheet.unusual[:999])
    return sum(_PROSE.search(line[:200]) is not None for line in lines) > _MOST_PROSE


def _is_no_accident(lattice: Lattice, sheet: Sheet) -> bool:
    sheet.guide.deadline.check()
    if lattice.is_code or lattice.pieces or sheet.guide.takes_any_symbols or is_sized(lattice, sheet):
        return True
    if min(lattice.size) < 3 or lattice.share_of_letters < 0.8 or lattice.english > 0.5:
        return False
    is_clear = lattice.is_square if lattice.fault is None and min(lattice.size) < 5 else min(lattice.size) > 4
    return is_clear or evidence_around(lattice, sheet) >= 2 * CONVINCING


def _overlap(one: Lattice, other: Lattice) -> bool:
    return one.start < other.stop and other.start < one.stop


def _ranked(lattices: Sequence[Lattice], sheet: Sheet) -> list[Lattice]:
    """Best first, without those that lack the support they need. A close second gets a warning."""
    blocks = [lattice for lattice in lattices if lattice.size[0] > 1][:_RIVALS]
    rivals = blocks + [lattice for lattice in lattices if lattice.size[0] == 1][:_RIVALS]
    if len(rivals) == 1 and not _is_doubtful(rivals[0], sheet):
        return rivals
    whole = (
        b for b in blocks if b.form is Form.SOLID and not b.handicap and _heading(b, sheet) > _UNDER_WORDS
    )
    first = next(whole, None)
    scores = {}
    for lattice in rivals:
        sheet.guide.deadline.check()
        support = _labelled(lattice, sheet) + evidence_around(lattice, sheet)
        needed = CONVINCING if lattice.handicap < 2 or lattice.form is Form.ONE_LINE else 2 * CONVINCING
        if (support >= needed and lattice.share_of_letters > 0.8) or not _is_doubtful(lattice, sheet):
            is_first = lattice.size[0] > 1 and (first is None or lattice.start <= first.start)
            scores[lattice] = support + _look(lattice, sheet) + _FIRST * is_first + _heading(lattice, sheet)
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    for second in islice((other for other in ranked[1:] if not _overlap(other, ranked[0])), 1):
        if scores[ranked[0]] - scores[second] < _CLOSE and _is_as_likely(second, ranked[0]):
            cause = f"this could be the grid too, but line {ranked[0].start + 1} is read as the grid"
            advice = "put 'Grid:' above the grid to settle it"
            ranked[0].warnings.append(at_line(sheet.number(second.start), f"{cause}; {advice}"))
    if ranked and _heading(ranked[0], sheet) == _UNDER_WORDS and ranked[0].form is Form.SOLID:
        cause = "this block is read as the grid, despite its heading; put 'Grid:' above the grid"
        ranked[0].warnings.append(at_line(sheet.number(ranked[0].start), cause))
    return ranked


def _is_as_likely(second: Lattice, best: Lattice) -> bool:
    return second.fault is None and second.english <= best.english and second.size[0] >= best.size[0]


def _is_doubtful(lattice: Lattice, sheet: Sheet) -> bool:
    """Would it be a mere guess, in a file that shows no other sign of being a puzzle?"""
    if lattice.needs_support or (lattice.handicap > 1 and lattice.share_of_letters < 0.8):
        return True
    above, below = list(_lines_from(lattice.start - 1, -1, sheet)), list(_lines_from(lattice.stop, 1, sheet))
    if _heading(lattice, sheet) == _UNDER_WORDS and not below:
        return True
    if min(lattice.size) > 2 and lattice.fault is None:
        return False
    prose = sum(len(entry.split()) > 4 for line in above + below for entry in entries(line[:300]))
    if lattice.size[0] > 1 == lattice.size[1]:
        return len(above) > 1 or prose > 0 or (bool(below) and not all(map(str.isalpha, above + below)))
    if lattice.size[0] > 1:
        return lattice.english > 0.5 and (prose > 0 or (lattice.fault is not None and lattice.size[0] > 3))
    if lattice.size[1] in SQUARE_COUNTS[1:]:
        return prose > 1 and not lattice.first_rows[0].isupper()
    is_listed = (label := sheet.label_above(lattice.start - 1)) is not None and label.role is Role.WORDS
    is_amid_notes = sum(each.role is Role.NOTE for each in islice(sheet.labels.values(), SAMPLE)) > 1
    return prose > 0 or is_amid_notes or not sheet.is_numbered or (len(above) > 1 and not is_listed)


def _look(lattice: Lattice, sheet: Sheet) -> float:
    height, width = lattice.size
    score = 2 * log2(max(min(height, width), 1)) + _ENGLISH * lattice.english - lattice.handicap
    if lattice.form is Form.CELLS:
        score += 4  # it has no letters, or it would have no rivals
    if height == 1 and width in SQUARE_COUNTS:
        score += _BOARD * (width > 9) + _EXPECTED_BOARD * sheet.guide.expects_board
    return score - 6 * (1 - lattice.share_of_letters) * (not sheet.guide.takes_any_symbols)


def _heading(lattice: Lattice, sheet: Sheet) -> float:
    label = sheet.heading_of(lattice.start)
    if label is None or label.role is not Role.WORDS:
        return 0
    return _UNDER_WORDS if label.plainly_lists_words else _UNDER_INSTRUCTION


def _labelled(lattice: Lattice, sheet: Sheet) -> float:
    label = sheet.label_above(lattice.start)
    is_headed = (
        label and label.role is Role.GRID and (lattice.size[0] > 1 or lattice.size[1] in SQUARE_COUNTS)
    )
    return _HEADED * bool(is_headed) + _SIZED * is_sized(lattice, sheet)


def stated_size(lattice: Lattice, sheet: Sheet) -> list[int]:
    """The numbers that stand right above it."""
    numbers: list[int] = []
    for index in range(lattice.start - 1, max(lattice.start - 5, -1), -1):
        if sheet.lines[index] or len(numbers) > 1:
            break
        if index in sheet.labels:
            numbers[:0] = sheet.labels[index].numbers
    return numbers


def is_sized(lattice: Lattice, sheet: Sheet) -> bool:
    stated = stated_size(lattice, sheet)
    if lattice.is_square and stated[-1:] == [lattice.size[0]]:
        return lattice.english < 0.5  # or else it is the count of a list
    return sorted(lattice.size) in (sorted(stated[:2]), sorted(stated[-2:]))


def _lines_from(index: int, step: int, sheet: Sheet) -> Iterator[str]:
    indices = range(index, index + 3 * SAMPLE * step, step)
    return islice(filter(None, (sheet.line(at) or _noted(at, sheet) for at in indices)), SAMPLE // 2)


def _noted(index: int, sheet: Sheet) -> str:
    label = sheet.labels.get(index)
    return (
        label.value if label and label.role is Role.NOTE else ", ".join(sheet.listed.get(index, [])[:SAMPLE])
    )


def evidence_of(lines: Sequence[str], lattice: Lattice) -> float:
    """How strongly these lines, read as words, belong to the lattice. A copy of its rows proves nothing."""
    others = [line for line in lines[:SAMPLE] if line not in lattice.first_rows or english_share([line])]
    listed = [entry for line in others for entry in entries(line[:500])]
    return lattice.sightings.evidence(as_found(listed, lattice.sightings)) if listed else 0


def _lists_around(lattice: Lattice, sheet: Sheet) -> Iterator[Sequence[str]]:
    """The lines that may be its words: the nearest paragraph on each side, that and more, and its sides."""
    for index, step in ((lattice.stop, 1), (lattice.start - 1, -1)):
        lines = map(sheet.line, range(index, index + SAMPLE * step, step))
        yield list(takewhile(bool, dropwhile(not_, lines)))
        yield list(_lines_from(index, step, sheet))
    yield list(islice(lattice.sides.values(), SAMPLE))


def evidence_around(lattice: Lattice, sheet: Sheet) -> float:
    return max(evidence_of(lines, lattice) for lines in [*_lists_around(lattice, sheet), sheet.guide.words])


def _is_puzzle(lattice: Lattice, neighbours: Sequence[Lattice], sheet: Sheet) -> bool:
    """Is this a further grid, and not the words of another? A loose part of a grid is refused."""
    near, label = neighbours[0], sheet.label_above(lattice.start)
    if lattice.form is Form.CELLS:
        if (near.share_of_letters and not lattice.share_of_letters) or _is_spelt_out(lattice, near):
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
    if lattice.handicap > 1:
        is_like_near = lattice.size[1] == near.size[1] > 3 and abs(lattice.size[0] - near.size[0]) < 2
        is_clear = _is_written_alike(lattice, near) and not lattice.needs_support and lattice.handicap < 5
        is_large = min(lattice.size) >= _LONG_WORD and not (
            lattice.fault or lattice.sides or lattice.needs_support
        )
        is_sure = (is_like_near and is_clear) or (is_large and _is_written_alike(lattice, near))
        is_sure = is_sure or (lattice.form is Form.SOLID and is_sized(lattice, sheet))
        return is_sure or _has_own_words(lattice, neighbours, sheet)
    return _is_further_rectangle(lattice, near, sheet) or _has_own_words(lattice, neighbours, sheet)


def _is_spelt_out(lattice: Lattice, grid: Lattice) -> bool:
    """Are its rows words of the grid, written with spaces between their letters?"""
    if lattice.is_code or lattice.size[1] == grid.size[1]:
        return False
    return grid.sightings.evidence(lattice.first_rows) >= 2 * CONVINCING


def _is_list(lattice: Lattice, neighbours: Sequence[Lattice], sheet: Sheet) -> bool:
    """Do its heading, its lines being English, or their being in another grid show that it is words?"""
    if _heading(lattice, sheet) == _UNDER_WORDS or lattice.english >= (0.6 if lattice.is_square else 0.5):
        return True
    if lattice.size[1] > 4 and is_day_four("".join(lattice.first_rows)):
        return False
    if lattice.needs_support and lattice.form is Form.SOLID and not lattice.sides:
        return not _has_own_words(lattice, neighbours, sheet)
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
    if follows and width == near.size[1] > 3 and (is_spaced or is_day_four(text)):
        raise PuzzleError(STRAY_ROWS, sheet.number(row.start))
    return False


def _are_adjacent(one: Lattice, other: Lattice, sheet: Sheet) -> bool:
    between = range(min(one.stop, other.stop), max(one.start, other.start))
    return not any(sheet.lines[index] or index in sheet.labels for index in between)


def _has_own_words(lattice: Lattice, neighbours: Sequence[Lattice], sheet: Sheet) -> bool:
    for lines in _lists_around(lattice, sheet):
        own = evidence_of(lines, lattice)
        if own >= 2 * CONVINCING and all(own > 2 * evidence_of(lines, grid) for grid in neighbours):
            return True
    return False


def _stands_apart(lattice: Lattice, near: Lattice, sheet: Sheet) -> bool:
    """Two blocks with nothing between them are two puzzles only if each has its words."""
    if not _are_adjacent(lattice, near, sheet):
        return True
    if not (_has_own_words(lattice, [near], sheet) and _has_own_words(near, [lattice], sheet)):
        raise PuzzleError(STRAY_ROWS, sheet.number(max(lattice.start, near.start)))
    return True
