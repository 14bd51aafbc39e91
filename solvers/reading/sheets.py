"""The steps of reading: take the labels, propose lattices, choose the grids, and lay out each puzzle."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solvers.model import limits
from solvers.model.errors import NoGridError, OutOfTimeError, PuzzleError, at_line, quoted
from solvers.model.puzzle import Contents, Puzzle, Unreadable
from solvers.reading.division import divide
from solvers.reading.draft import Draft
from solvers.reading.evidence import (
    is_sized,
    stated_size,
)
from solvers.reading.keys import without_keys
from solvers.reading.labels import Role, take_labels
from solvers.reading.lattice import Form, Lattice
from solvers.reading.layout import Layout
from solvers.reading.lists import Line
from solvers.reading.one_line import foldings, one_line_lattices
from solvers.reading.ranking import choose_grids
from solvers.reading.separated import separated_lattices
from solvers.reading.sheet import Sheet
from solvers.reading.solid import solid_lattices
from solvers.reading.words import as_found
from solvers.search.sightings import CONVINCING

_NOTES_QUOTED = 4
_KEY_DISTANCE = 200  # puzzles


class Reading(NamedTuple):
    contents: Contents
    layouts: Sequence[Layout]  # one for each puzzle


def read_sheet(sheet: Sheet) -> Reading:
    """Raises PuzzleError."""
    take_labels(sheet)
    grids = choose_grids(without_keys(_proposals(sheet), sheet), sheet)
    labelled = sorted({*sheet.labels, *sheet.listed})
    if not grids:
        layout = Layout(range(len(sheet.lines)), None, sheet, labelled)
        return Reading(_contents([_without_grid(layout)], [layout], []), [layout])
    layouts = [Layout(*part, sheet, labelled) for part in zip(divide(grids, sheet), grids, strict=True)]
    if len(layouts) == 1:
        layouts[0].read()
        return Reading(
            _contents([layouts[0].draft.finish(grids[0], sheet.is_numbered)], layouts, []), layouts
        )
    errors = {layout: _error_in(layout, len(layouts)) for layout in layouts}
    kept, keys = _apart_from_keys(layouts)
    if len(kept) == 1 and (error := errors[kept[0]]):
        raise error
    _share(kept)
    puzzles = [
        Unreadable(each.draft.title, str(errors[each]))
        if errors[each]
        else each.draft.finish(each.lattice, sheet.is_numbered)
        for each in kept
    ]
    return Reading(_contents(puzzles, kept, keys), kept)


def _proposals(sheet: Sheet) -> list[Lattice]:
    lattices = list(sheet.given)
    for lattice in _found(sheet):
        lattices += foldings(lattice, stated_size(lattice, sheet))
        # A lone row that touches other lines is more likely the first row of a damaged grid.
        if lattice.size[0] > 1 or not lattice.needs_support or is_sized(lattice, sheet):
            lattices.append(lattice)
        if len(lattices) > limits.BLOCKS:
            raise PuzzleError(f"the file has over {limits.BLOCKS:,} blocks of letters, which is the limit")
    return lattices


def _found(sheet: Sheet) -> Iterator[Lattice]:
    separated = list(separated_lattices(sheet))
    yield from separated
    # Lines that are surely rows need no other reading.
    hidden = {
        i: sheet.lines[i]
        for each in separated
        if each.form is Form.CELLS
        for i in range(each.start, each.stop)
    }
    for index in hidden:
        sheet.lines[index] = ""
    yield from solid_lattices(sheet)
    yield from one_line_lattices(sheet)
    for index, line in hidden.items():
        sheet.lines[index] = line


def _without_grid(layout: Layout) -> Puzzle:
    sheet = layout.sheet
    first = next((index for index, line in enumerate(sheet.lines) if line), None)
    has_settings = any(label.role is Role.SETTING for label in sheet.labels.values())
    if has_settings:
        layout.read()
    if has_settings and not layout.draft.words:
        return layout.draft.finish(None, sheet.is_numbered)
    if first is not None and first not in sheet.labels:
        cause = f"the file has no grid: no lines from {quoted(sheet.lines[first])} on are rows of one length"
        raise NoGridError(cause, sheet.number(first))
    is_empty = not (sheet.labels or sheet.listed)
    raise NoGridError("the file is empty" if is_empty else "there is no grid in the file")


def _error_in(layout: Layout, puzzle_count: int) -> PuzzleError | None:
    try:
        layout.read(puzzle_count)
    except OutOfTimeError:
        raise
    except PuzzleError as error:
        return error
    return None


def _apart_from_keys(layouts: Sequence[Layout]) -> tuple[list[Layout], list[Layout]]:
    """A grid that shows an earlier one again, with no new words, is its answer key."""
    kept: list[Layout] = []
    keys: list[Layout] = []
    by_letters: dict[str, Layout] = {}
    for layout in layouts:
        layout.sheet.guide.deadline.check()
        lattice = layout.lattice
        assert lattice
        letters, words = "".join(lattice.first_rows).upper(), layout.draft.words
        twin = by_letters.get(letters)
        is_copy = twin and twin.draft.words and set(words) <= set(twin.draft.words)
        recent = kept[:-_KEY_DISTANCE:-1] if lattice.share_of_letters < 0.9 and not twin else ()
        marked = next((other for other in recent if other.lattice and lattice.repeats(other.lattice)), None)
        if marked and not marked.draft.words:
            marked.draft.words = words
        (keys if (is_copy or marked) and not lattice.is_code else kept).append(layout)
        by_letters.setdefault(letters, layout)
    return kept, keys


def _share(layouts: Sequence[Layout]) -> None:
    """Settings above the first title hold for every puzzle, and so does a lone list whose words they have."""
    first, shared = layouts[0], Draft(layouts[0].sheet.guide)
    for index, label in first.labels.items():
        if (
            label.role is Role.SETTING
            and index < first.title_line
            and label.name in first.draft.setting_lines
        ):
            shared.add_setting(label.name, label.value, first.sheet.number(index))
    lists = [layout.draft.words for layout in layouts if layout.draft.words]
    for layout in layouts:
        layout.draft.inherit(shared)
        if len(lists) == 1 and layout.sightings.evidence(as_found(lists[0], layout.sightings)) >= CONVINCING:
            layout.draft.words = lists[0]


def _contents(
    puzzles: Sequence[Puzzle | Unreadable], layouts: Sequence[Layout], keys: Sequence[Layout]
) -> Contents:
    sheet = layouts[0].sheet
    notes = sorted(note for layout in layouts for note in layout.notes)
    warnings = [_passed_over(notes, sheet)] if notes else []
    ignored = {note.place for note in notes}.union(*(layout.quiet for layout in layouts))
    for key in keys:
        ignored.update(index for index in key.lines if sheet.typed[index].strip())
    if keys:
        cause = "a grid that repeats an earlier one is ignored as its answer key"
        warnings.append(at_line(sheet.number(keys[0].top), cause))
    return Contents(puzzles, warnings, [index + 1 for index in sorted(ignored) if sheet.is_numbered])


def _passed_over(notes: Sequence[Line], sheet: Sheet) -> str:
    shown = [
        quoted(" ".join(note.text.split())) + (f" (line {note.place + 1})" if sheet.is_numbered else "")
        for note in notes[:_NOTES_QUOTED]
    ]
    more = f", and {len(notes) - len(shown):,} more" if len(notes) > len(shown) else ""
    return f"passed over as {'notes' if len(notes) > 1 else 'a note'}: {', '.join(shown)}{more}"
