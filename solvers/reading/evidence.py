"""What speaks for a lattice: its heading, a size that agrees with it, and words that are found in it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import dropwhile, islice, takewhile
from operator import not_

from solvers.reading.labels import Role
from solvers.reading.lattice import Lattice
from solvers.reading.sheet import Sheet
from solvers.reading.words import as_found, entries
from solvers.search.sightings import SAMPLE, english_share


def is_headed_as_words(lattice: Lattice, sheet: Sheet) -> bool:
    label = sheet.heading_of(lattice.start)
    return label is not None and label.plainly_lists_words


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


def evidence_of(lines: Sequence[str], lattice: Lattice) -> float:
    """How strongly these lines, read as words, belong to the lattice. A copy of its rows proves nothing."""
    others = [line for line in lines[:SAMPLE] if line not in lattice.first_rows or english_share([line])]
    listed = [entry for line in others for entry in entries(line[:500])]
    return lattice.sightings.evidence(as_found(listed, lattice.sightings)) if listed else 0


def evidence_around(lattice: Lattice, sheet: Sheet) -> float:
    return max(evidence_of(lines, lattice) for lines in [*lists_around(lattice, sheet), sheet.guide.words])


def lists_around(lattice: Lattice, sheet: Sheet) -> Iterator[Sequence[str]]:
    """The lines that may be its words: the nearest paragraph on each side, that and more, and its sides."""
    for index, step in ((lattice.stop, 1), (lattice.start - 1, -1)):
        lines = map(sheet.line, range(index, index + SAMPLE * step, step))
        yield list(takewhile(bool, dropwhile(not_, lines)))
        yield list(lines_from(index, step, sheet))
    yield list(islice(lattice.sides.values(), SAMPLE))


def lines_from(index: int, step: int, sheet: Sheet) -> Iterator[str]:
    indices = range(index, index + 3 * SAMPLE * step, step)
    return islice(filter(None, (sheet.line(at) or _noted(at, sheet) for at in indices)), SAMPLE // 2)


def _noted(index: int, sheet: Sheet) -> str:
    label = sheet.labels.get(index)
    return (
        label.value if label and label.role is Role.NOTE else ", ".join(sheet.listed.get(index, [])[:SAMPLE])
    )
