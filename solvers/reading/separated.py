"""The lattices whose cells are parted by spaces, commas, tabs or bars."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice, pairwise
from math import gcd

from solvers.model.errors import at_line
from solvers.model.letters import GAP
from solvers.reading.lattice import Form, Lattice, counts_up, has_shape, without_end_mark
from solvers.reading.one_line import rows_on_line
from solvers.reading.rows import MARGIN, Row, is_number, is_single, row_of
from solvers.reading.sheet import Sheet
from solvers.reading.tiles import Rows

_RULE = re.compile(r"[|+┼╋╬]")
_MOST_PLACES = 10_000_000

Run = dict[int, Row]  # by line


def separated_lattices(sheet: Sheet) -> Iterator[Lattice]:
    rows = {index: row for index in sheet.each(sheet.unusual) if (row := _row_at(sheet, index))}
    for index in [index + step for index in rows for step in (-1, 1) if index + step not in rows]:
        if len(sheet.line(index)) == 1 and (tip := _row_at(sheet, index)):
            rows[index] = tip
    touching = groupby(enumerate(sorted(rows)), lambda pair: pair[1] - pair[0])
    runs = ({index: rows[index] for _, index in group} for _, group in touching)
    for run, warnings in _joined(runs, sheet):
        sheet.guide.deadline.check()
        if lattice := _lattice(run):
            lattice.warnings = warnings
            yield lattice


def _row_at(sheet: Sheet, index: int) -> Row | None:
    line, typed = sheet.lines[index], sheet.typed[index]
    may_hold_rows = ("[" in line or "/" in line) and line.count("[") + line.count("/") > 1
    if not line or (may_hold_rows and rows_on_line(line)):
        return None
    if '"' not in typed:
        return row_of(typed if line in typed else line)
    is_quoted_row = line not in typed or typed.count('"') == 2
    return row_of(line if is_quoted_row and '""' not in typed else typed)


def _joined(runs: Iterator[Run], sheet: Sheet) -> Iterator[tuple[Run, list[str]]]:
    """Rows go on past a table's rule, an empty row of a spreadsheet, or an empty line after each."""
    whole: Run = {}
    warnings: list[str] = []
    step = 0  # from each row to the next, while they stand apart
    for run in runs:
        first, last = next(iter(run)), next(reversed(whole), 0)
        between = range(last + 1, first)
        is_next = whole and len(between) < 4 and not any(sheet.lines[i] or i in sheet.labels for i in between)
        if is_next and len(run) == 1 and (len(whole) == 1 or step == first - last) and _are_alike(whole, run):
            step = first - last
        elif is_next and _goes_on(whole, run, sheet.typed[last + 1 : first]):
            if not _RULE.search(sheet.typed[last + 1]):
                warnings.append(at_line(sheet.number(last + 1), "this empty row of the grid is left out"))
        else:
            if whole:
                yield whole, warnings
            whole, warnings, step = {}, [], 0
        whole |= run
    if whole:
        yield whole, warnings


def _width(run: Run) -> int:
    return len(next(reversed(run.values())).cells)


def _are_alike(upper: Run, lower: Run) -> bool:
    return min(_width(upper), _width(lower)) > 1


def _goes_on(upper: Run, lower: Run, between: Sequence[str]) -> bool:
    is_ruled = all(map(_RULE.search, between))
    is_empty_row = (
        len(between) == 1 and not between[0].strip(MARGIN) and next(iter(lower.values())).has_fields
    )
    is_shaped = len({len(row.cells) for row in islice(lower.values(), 9)}) > 2
    is_as_wide = _width(upper) == _width(lower) or (is_ruled and len(upper) == 1) or is_shaped
    are_two_squares = len(upper) == _width(upper) and len(lower) == _width(lower)
    return (is_ruled or is_empty_row) and is_as_wide and not are_two_squares


def _lattice(run: Run) -> Lattice | None:
    start, stop = next(iter(run)), next(reversed(run)) + 1
    sample = [cell for row in list(run.values())[:20] for cell in row.cells[:40]]
    has_letters = any(map(str.isalpha, sample))
    if has_letters:
        run = _without_numbering(run)
        sample = [cell for row in list(run.values())[:20] for cell in row.cells[:40]]
    if not run or max(len(row.cells) for row in run.values()) < 2:
        return None
    if any(len(cell) > 1 and is_number(cell) for cell in sample) and not has_letters:
        return None
    rows = without_end_mark(_on_lattice(list(run.values())))
    sides = {index: "\t".join(filter(None, (row.before, row.after))) for index, row in run.items()}
    has_single_cells = 2 * sum(map(is_single, sample)) > len(sample)
    form = Form.ONE_LINE if len(run) == 1 else Form.CELLS if has_single_cells else Form.SOLID
    lattice = Lattice(rows, list(run), form)
    lattice.is_spaced = True
    lattice.start, lattice.stop = start, stop
    lattice.sides = {index: text for index, text in sides.items() if text}
    lattice.handicap = 0 if has_single_cells else 4  # OX, GO
    lattice.needs_support = len(run) == 1 and bool(lattice.sides)
    return lattice


def _without_numbering(run: Run) -> Run:
    """Drops the numbers of rows and columns. Letters may name one of the two, as on a chessboard."""
    lines = list(run)
    numbers = {index for index in lines[:2] + lines[-1:] if _is_numbering(run[index].cells)}
    if len(lines) > 2 and lines[1] in numbers and all(map(is_number, run[lines[0]].cells)):
        numbers.add(lines[0])  # the tens
    body = {index: row for index, row in run.items() if index not in numbers}
    has_letters_above = bool(body) and counts_up(run[lines[0]].cells) and not numbers
    below_letters = dict(list(body.items())[1:]) if has_letters_above else body
    for rows in (body, below_letters):
        firsts = [row.cells[0] for row in rows.values()]
        if counts_up(firsts) and (is_number(firsts[0]) or numbers or (rows is not body and len(firsts) > 3)):
            body = {i: row._replace(cells=row.cells[1:], places=row.places[1:]) for i, row in rows.items()}
            break
    lasts = [row.cells[-1] for row in body.values() if row.cells]
    if len(lasts) == len(body) and counts_up(lasts) and is_number(lasts[0]):
        body = {i: row._replace(cells=row.cells[:-1], places=row.places[:-1]) for i, row in body.items()}
    return {index: row for index, row in body.items() if row.cells}


def _is_numbering(cells: Sequence[str]) -> bool:
    numbers = cells[1:] if len(cells) > 3 else cells  # the corner may hold anything
    return is_number(numbers[0]) and counts_up(numbers)


def _on_lattice(rows: list[Row]) -> Rows:
    """The cells by their places if the grid has a shape or an empty cell, and else by their order."""
    in_order = [row.cells for row in rows]
    if len(set(map(len, in_order))) == 1 and not any(map(_has_empty_field, rows)):
        return in_order
    left, right = min(row.places[0] for row in rows), max(row.places[-1] for row in rows)
    step = gcd(*(place - left for row in rows for place in row.places)) or 1
    is_typed_by_eye = step < min(map(_step, rows))
    if is_typed_by_eye or len(rows) * (right - left) > _MOST_PLACES:
        return in_order
    placed = [dict(zip(row.places, row.cells, strict=True)) for row in rows]
    with_gaps = [[cells.get(place, GAP) for place in range(left, right + 1, step)] for cells in placed]
    return with_gaps if has_shape(with_gaps) else list(map(_trimmed, with_gaps))


def _has_empty_field(row: Row) -> bool:
    return row.has_fields and row.places[-1] - row.places[0] >= len(row.cells)


def _step(row: Row) -> int:
    return min((b - a for a, b in pairwise(row.places[:99])), default=99)


def _trimmed(row: list[str]) -> list[str]:
    filled = [place for place, cell in enumerate(row) if cell != GAP]
    return row[filled[0] : filled[-1] + 1]
