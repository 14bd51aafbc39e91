"""Which of the proposed lattices are grids. Each is scored in bits, by its look, its labels and its words."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from math import log2

from solvers.model.errors import at_line
from solvers.model.letters import SQUARE_COUNTS
from solvers.reading.draft import check_puzzle_count
from solvers.reading.evidence import (
    evidence_around,
    is_headed_as_words,
    is_sized,
    lines_from,
)
from solvers.reading.further import is_further_puzzle, is_spelt_out
from solvers.reading.labels import Role
from solvers.reading.lattice import Form, Lattice
from solvers.reading.sheet import Sheet
from solvers.reading.words import entries
from solvers.search.sightings import CONVINCING, SAMPLE

# What each sign adds to a lattice's score, in bits. A word that is found adds about ten.
_HEADED, _SIZED = 60, 30
_FIRST = 4  # so that a tie goes to the first block
_ENGLISH = -2.75  # if all of its rows are English words
_UNDER_INSTRUCTION, _UNDER_WORDS = -1.5, -12
_ROW_BELOW_BLOCK = -10
_BOARD, _EXPECTED_BOARD = 4, 6  # for one row that fills a square
_FAR_FETCHED = 12  # the handicap of lines of all lengths
_CLOSE = 4.5  # a rival this near gets a warning

_PROSE, _MOST_PROSE_LINES = re.compile(r"[a-z]{2}\W+[a-z]+\W+[a-z]{2}"), 15
_LARGE_SIDE = 200
_RIVALS = 30  # a grid is among the first few lattices, however many lists follow


def choose_grids(proposed: Sequence[Lattice], sheet: Sheet) -> list[Lattice]:
    """The best lattice, and each other one that is a puzzle of its own, in order. Raises PuzzleError."""
    lattices = sorted(proposed, key=lambda lattice: lattice.start)
    if prose := _lines_of_prose(sheet):
        doubtful = lattices if prose > _MOST_PROSE_LINES else filter(_is_like_names, lattices)
        accidents = {lattice for lattice in doubtful if not _is_no_accident(lattice, sheet)}
        lattices = [lattice for lattice in lattices if lattice not in accidents]
    sure = list(filter(_is_surely_a_grid, lattices))
    if len(sure) > 1 and is_spelt_out(sure[0], sure[1]):
        del sure[0]
    scores = {sure[0]: 0.0} if sure else _scores(lattices, sheet)
    if not scores:
        return []
    chosen = [best := max(scores, key=scores.__getitem__)]
    others = [lattice for lattice in lattices if lattice is not best]
    for lattice in sorted(others, key=lambda other: (other.form is not Form.CELLS, other.handicap)):
        sheet.guide.deadline.check()
        place = bisect_left(chosen, lattice.start, key=lambda grid: grid.start)
        neighbours = chosen[max(place - 1, 0) : place + 1]
        is_free = not any(_overlap(lattice, grid) for grid in neighbours)
        if is_free and is_further_puzzle(lattice, neighbours, sheet):
            chosen.insert(place, lattice)
            check_puzzle_count(len(chosen))
    if len(chosen) == 1:
        best.warnings += _doubts(best, scores, sheet)
    return chosen


def _is_surely_a_grid(lattice: Lattice) -> bool:
    """No list of words has its letters apart, or so many lines that are so long."""
    is_large = min(lattice.size) > _LARGE_SIDE and not (lattice.needs_support or lattice.fault)
    return (lattice.form is Form.CELLS or is_large) and lattice.share_of_letters > 0


def _lines_of_prose(sheet: Sheet) -> int:
    """In a letter or a program, some lines will be of one length by accident."""
    lines = (sheet.labels[at].text if at in sheet.labels else sheet.lines[at] for at in sheet.unusual[:999])
    starts = (line[:200] for line in lines)
    return sum(_PROSE.search(start) is not None for start in starts if start != start.upper())


def _is_like_names(lattice: Lattice) -> bool:
    """As the greeting of a letter and its signature are."""
    return (
        lattice.size[0] < 3 and lattice.form is not Form.CELLS and all(map(str.istitle, lattice.first_rows))
    )


def _is_no_accident(lattice: Lattice, sheet: Sheet) -> bool:
    sheet.guide.deadline.check()
    if lattice.is_code or lattice.pieces or sheet.guide.takes_any_symbols or is_sized(lattice, sheet):
        return True
    if min(lattice.size) < 3 or lattice.share_of_letters < 0.8 or lattice.english > 0.5:
        return False
    is_board = lattice.fault is None and (lattice.is_square or lattice.form is Form.CELLS)
    is_clear = is_board or min(lattice.size) > 4
    return is_clear or evidence_around(lattice, sheet) >= 2 * CONVINCING


def _overlap(one: Lattice, other: Lattice) -> bool:
    return one.start < other.stop and other.start < one.stop


def _scores(lattices: Sequence[Lattice], sheet: Sheet) -> dict[Lattice, float]:
    """For each lattice that has the support it needs."""
    blocks = [lattice for lattice in lattices if lattice.size[0] > 1][:_RIVALS]
    rivals = blocks + [lattice for lattice in lattices if lattice.size[0] == 1][:_RIVALS]
    # Most files have one rectangle and one ragged list, and need no search for words.
    likely = [each for each in rivals if each.handicap < _FAR_FETCHED]
    is_clear = len(likely) == 1 and (
        len(rivals) == 1 or (min(likely[0].size) > 4 and likely[0].english < 0.3)
    )
    if is_clear and not _is_doubtful(likely[0], sheet):
        return {likely[0]: 0}
    whole = [block for block in blocks if block.form is Form.SOLID and not block.handicap]
    first = next((block.start for block in whole if not is_headed_as_words(block, sheet)), len(sheet.lines))
    scores = {}
    for lattice in rivals:
        sheet.guide.deadline.check()
        support = _labelled(lattice, sheet) + evidence_around(lattice, sheet)
        needed = CONVINCING if lattice.handicap < 2 or lattice.form is Form.ONE_LINE else 2 * CONVINCING
        if (support >= needed and lattice.share_of_letters > 0.8) or not _is_doubtful(lattice, sheet):
            is_first = lattice.start <= first
            place = _FIRST * is_first if lattice.size[0] > 1 else _ROW_BELOW_BLOCK * (not is_first)
            scores[lattice] = support + _look(lattice, sheet) + place + _heading(lattice, sheet)
    return scores


def _doubts(best: Lattice, scores: Mapping[Lattice, float], sheet: Sheet) -> Iterator[str]:
    advice = "put 'Grid:' above the grid to settle it"
    second = max(
        (other for other in scores if not _overlap(other, best)), key=scores.__getitem__, default=None
    )
    is_close = second and scores[best] - scores[second] < _CLOSE and second.fault is None
    if second and is_close and second.english <= best.english and second.size[0] >= best.size[0]:
        cause = f"this could be the grid too, but line {best.start + 1} is read as the grid"
        yield at_line(sheet.number(second.start), f"{cause}; {advice}")
    if is_headed_as_words(best, sheet) and best.form is Form.SOLID:
        yield at_line(
            sheet.number(best.start), f"this block is read as the grid, despite its heading; {advice}"
        )


def _is_doubtful(lattice: Lattice, sheet: Sheet) -> bool:
    """Would it be a mere guess, in a file that shows no other sign of being a puzzle?"""
    is_of_symbols = lattice.share_of_letters < 0.8 and not lattice.is_of_letters_and_blocks
    if lattice.needs_support or (lattice.handicap > 1 and is_of_symbols):
        return True
    if is_headed_as_words(lattice, sheet) and not any(lines_from(lattice.stop, 1, sheet)):
        return True
    if min(lattice.size) > 2 and lattice.fault is None:
        return False
    above, below = list(lines_from(lattice.start - 1, -1, sheet)), list(lines_from(lattice.stop, 1, sheet))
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
