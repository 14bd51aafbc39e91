"""Accounts for every line: warnings for what was passed over or is in doubt, and `--explain` for all."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from solvers.model.display import counted
from solvers.model.errors import at_line, did_you_mean, quoted
from solvers.model.puzzle import Guide
from solvers.model.record import ExplainedLine
from solvers.model.settings import setting_name
from solvers.reading.bits import Bits
from solvers.reading.cheapest import Reading
from solvers.reading.draft import ADVICE, Draft, Told
from solvers.reading.lines import KEYS, LISTS, Line, Role, explained

_MOST_QUOTED, _MOST_KEYS_NAMED, _MOST_PAGES_NAMED = 4, 20, 6


def account_for(
    drafts: Sequence[Draft], readings: Sequence[Reading], pages: Sequence[str]
) -> tuple[list[str], list[int]]:
    """The file's warnings, and the lines that it ignores. Fills in the guide's explanation, if it has one."""
    guide, told = drafts[0].guide, [each for draft in drafts for each in draft.told]
    rivals = list(_close_rival(drafts, readings))
    if guide.explanation is not None:
        guide.explanation[:] = _explanation(drafts, rivals)
    used = {each.line.page for each in told if each.role in (Role.GRID, *LISTS, *KEYS)}
    used_names = {pages[page] for page in used if pages}
    notes = [each.line for each in told if each.role is Role.NOTE]
    unused = [pages[line.page] for line in notes if pages and pages[line.page] not in used_names]
    warnings = [
        *_pages("as answer keys", _pages_of_keys(told, pages)),
        *_pages("for want of a puzzle", unused),
        *_notes([line for line in notes if not pages or pages[line.page] in used_names], guide),
        *_other_columns(told),
        *_repeated_grid(drafts),
        *(f"{rival}; {ADVICE}" for rival in rivals),
    ]
    passed = (each.line for each in told if each.role in (Role.NOTE, Role.COMMENT, *KEYS))
    return warnings, sorted({each.number for line in passed for each in line.unabridged() if each.number})


def _close_rival(drafts: Sequence[Draft], readings: Sequence[Reading]) -> Iterator[str]:
    """In a file of one puzzle. A damaged one must be closer still, as most files are whole."""
    best, grid = readings[:1], drafts[0].grid
    for reading in readings[1:] if len(drafts) == 1 else ():
        other = reading.grid
        assert grid and other
        is_damaged = other.faults or grid.has_stated_size > other.has_stated_size
        is_close = reading.bits - best[0].bits <= (Bits.CLOSE_IF_DAMAGED if is_damaged else Bits.CLOSE)
        if is_close and (other.start, other.stop) != (grid.start, grid.stop):
            start = f" from line {grid.lines[0].number}" if grid.lines[0].number else ""
            rival = f"a grid of {other.height}×{other.width} could start here"
            chosen = f"the {grid.height}×{grid.width}{start} is read as the grid"
            yield at_line(other.lines[0].number, f"{rival}, but {chosen}")
            return


def _pages_of_keys(told: Sequence[Told], pages: Sequence[str]) -> list[str]:
    with_puzzles = {pages[each.line.page] for each in told if pages and each.role is Role.GRID}
    names = (pages[each.line.page] for each in told if pages and each.role in KEYS)
    return [name for name in names if name not in with_puzzles]


def _pages(reason: str, names: Sequence[str]) -> Iterator[str]:
    names = list(filter(None, dict.fromkeys(names)))
    more = f", and {len(names) - _MOST_PAGES_NAMED:,} more" if len(names) > _MOST_PAGES_NAMED else ""
    if names:
        yield f"passed over {reason}: {', '.join(names[:_MOST_PAGES_NAMED])}{more}"


def _notes(notes: Sequence[Line], guide: Guide) -> Iterator[str]:
    keys = {line.member.key: None for line in notes if line.member and line.number is None}
    for key in list(keys)[:_MOST_KEYS_NAMED]:
        names = ["grid", "board", "words", "title", *guide.settings()]
        advice = did_you_mean(setting_name(key), names) if setting_name(key) not in names else ""
        yield f"the key {quoted(key)} is ignored" + (f"; {advice}" if advice.endswith("?") else "")
    if notes := [line for line in notes if line.number or not line.member]:
        shown = list(map(_quoted_line, notes[:_MOST_QUOTED]))
        count = sum(line.count for line in notes)
        more = f", and {count - len(shown):,} more" if count > len(shown) else ""
        yield f"passed over as {'notes' if count > 1 else 'a note'}: {', '.join(shown)}{more}"


def _other_columns(told: Sequence[Told]) -> Iterator[str]:
    if lines := [each for each in told if each.may_lose_words and each.role in LISTS]:
        more = f", and the like on {counted(len(lines) - 1, 'more line')}" if lines[1:] else ""
        cause = f"only one column is taken as words, so {quoted(lines[0].aside)} is passed over{more}"
        yield at_line(lines[0].line.number, cause)


def _quoted_line(line: Line) -> str:
    return quoted(" ".join(line.text[:200].split())) + (f" (line {line.number})" if line.number else "")


def _repeated_grid(drafts: Sequence[Draft]) -> Iterator[str]:
    """The first key that no other warning tells of."""
    with_puzzles = {draft.page for draft in drafts if not draft.is_key}
    for earlier, draft in pairwise([drafts[0], *drafts]):
        is_told = not earlier.is_key and earlier.told and earlier.told[-1].role in KEYS
        if draft.is_key and draft.grid and draft.page in with_puzzles and not is_told:
            cause = "a grid that repeats another is ignored as its answer key"
            yield at_line(draft.grid.lines[0].number, cause)
            return


def _explanation(drafts: Sequence[Draft], rivals: Sequence[str]) -> Iterator[ExplainedLine]:
    for draft in drafts:
        if draft is not drafts[0] and not draft.is_key:
            yield {"line": None, "role": "next puzzle", "text": "", "words": []}
        for each in draft.told:
            yield from explained(each.line, each.role, each.words if each.role in LISTS else ())
    for rival in rivals:
        yield {"line": None, "role": "next best", "text": rival, "words": []}
