"""Answer keys, which are passed over."""

from __future__ import annotations

from collections.abc import Sequence

from solvers.model.errors import PuzzleError
from solvers.model.settings import KnownSettings, setting_name
from solvers.reading.labels import Label, Role
from solvers.reading.lattice import Form, Lattice
from solvers.reading.sheet import Sheet

_RECENT = 200  # a key repeats one of the last so many grids


def without_keys(lattices: Sequence[Lattice], sheet: Sheet) -> list[Lattice]:
    """Empties the lines of each key that has a heading, and gives the lattices that are left."""
    has_code = bool(sheet.listed)  # whatever follows its output explains that
    headings = [
        index
        for index, label in sorted(sheet.labels.items())
        if label.role is Role.KEY or (has_code and label.role is Role.OUTPUT)
    ]
    if not headings:
        return list(lattices)
    ahead = sorted(lattices, key=lambda lattice: lattice.start, reverse=True)
    kept: list[Lattice] = []
    end = 0
    for start in sheet.each(headings):
        while ahead and ahead[-1].start < start:
            kept.append(ahead.pop())
        if start < end:
            continue
        if not any(lattice.size[0] > 1 or lattice.size[1] in (16, 25, 36) for lattice in kept[-_RECENT:]):
            sheet.labels[start] = sheet.labels[start]._replace(role=Role.HEADING)
            continue
        while ahead and not _starts_puzzle(ahead[-1], kept[-_RECENT:]):
            ahead.pop()
        end = _empty(start, _top_of(ahead[-1], start, sheet) if ahead else len(sheet.lines), sheet)
    return kept + ahead[::-1]


def _starts_puzzle(lattice: Lattice, earlier: Sequence[Lattice]) -> bool:
    if lattice.is_code:
        return True
    is_grid = lattice.form is Form.CELLS or (min(lattice.size) > 5 and not lattice.needs_support)
    is_full = is_grid and lattice.fault is None and lattice.share_of_letters > 0.95 and lattice.english < 0.5
    return is_full and min(lattice.size) > 2 and not any(map(lattice.repeats, earlier))


def _top_of(grid: Lattice, key: int, sheet: Sheet) -> int:
    """Where the title, the labels and the words above the next puzzle's grid begin."""
    top = grid.start
    for index in range(grid.start - 1, key, -1):
        label, line = sheet.labels.get(index), sheet.lines[index]
        if label and label.role is Role.WORDS:
            return index
        is_lone = line and not sheet.line(index - 1) and index - 1 != key and "(" not in line
        if is_lone or (label and label.role not in (Role.NOTE, Role.KEY)) or index in sheet.listed:
            top = index
        elif (line or label) and not grid.sightings.has_clearly(line):
            break
    return top


def _empty(start: int, stop: int, sheet: Sheet) -> int:
    """A key has labels of its own (`ELF: row 1`), so only words, an output or a true setting end it."""
    for index in sheet.each(range(start + 1, stop)):
        label = sheet.labels.get(index)
        if label and _ends_key(label, sheet.guide.settings()):
            return index
        if label or sheet.lines[index]:
            sheet.labels[index], sheet.lines[index] = Label(Role.IN_KEY, ""), ""
    return stop


def _ends_key(label: Label, known: KnownSettings) -> bool:
    has_number = any(map(str.isdigit, label.value))
    if label.role is Role.OUTPUT:
        return not has_number or label.value in ("0", "1")
    if label.role is Role.WORDS:
        return (
            label.name.lower().startswith(("words", "word ")) and not has_number and "found" not in label.name
        )
    name = setting_name(label.name)
    if label.role is not Role.SETTING or name not in known or (has_number and not label.name.islower()):
        return False
    try:
        known[name].read(label.value)
    except PuzzleError:
        return label.name.islower() and label.value.isalpha()  # a slip, as in `moves: lien`
    return True
