"""From the lines of a file to its puzzles, unless it is cheaper as no puzzle at all."""

from __future__ import annotations

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import inf

from solvers.model import limits
from solvers.model.errors import NoGridError, PuzzleError
from solvers.model.puzzle import Contents, Guide, Unreadable
from solvers.model.settings import setting_name
from solvers.reading.account import account_for
from solvers.reading.bits import Bits
from solvers.reading.cheapest import Reading, cheapest, without_a_grid
from solvers.reading.draft import ADVICE, Draft, drafts_of
from solvers.reading.grids import propose_grids
from solvers.reading.labels import ABOUT_A_KEY
from solvers.reading.lines import LISTS, Line, Role
from solvers.reading.roles import Roles
from solvers.reading.words import SAMPLE

_PROMISES = (Role.GRID_HEADING, Role.WORDS_HEADING, Role.HEADED_WORDS, Role.SETTING)
_MOST_NOTES = 3  # in a file of settings that needs a grid; with more, it is some other text
_LONGEST_HEADING = 60


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Readings are many and long-lived, and have no cycles. Seeking those takes a fifth of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_collector_paused()
def read_lines(
    lines: Sequence[Line], guide: Guide, pages: Sequence[str] = ()
) -> tuple[Contents, list[Draft]]:
    """The puzzles, and the draft of each. `pages` has the name of each page. Raises PuzzleError."""
    roles = Roles(lines, guide)
    proposals = propose_grids(roles)
    readings = cheapest(roles, proposals) if proposals else []
    if not readings or _bits_of_no_puzzle(roles) < readings[0].bits + _bits_of_strays(readings[0]):
        return _without_a_grid(roles, readings)
    drafts = drafts_of(readings[0])
    if len(drafts) > limits.PUZZLES:
        raise PuzzleError(f"the file has over {limits.PUZZLES:,} puzzles, which is the limit")
    for draft in drafts:
        draft.read(len(drafts))
    kept = _without_keys(drafts, lines)
    _note_copies(drafts, pages)
    _share(kept)
    warnings, ignored = account_for(drafts, readings, pages)
    is_collection = len(kept) > 1
    puzzles = [
        Unreadable(each.title, str(each.error)) if each.error and is_collection else each.puzzle()
        for each in kept
    ]
    return Contents(puzzles, warnings, ignored), kept


# No puzzle at all


def _bits_of_no_puzzle(roles: Roles) -> float:
    """Every line is a label, a note, or an entry of some list."""
    if roles.rows:
        return inf
    guide = roles.guide
    has_promise = any(label and label.is_promise and label.role in _PROMISES for label in roles.labels)
    is_expected = has_promise or guide.is_kind_given or bool(guide.words)
    bits = 0.0 if _needs_no_grid(roles) else Bits.NO_PUZZLE + Bits.EXPECTED_PUZZLE * is_expected
    for at in guide.deadline.each(range(len(roles.lines))):
        prices = roles.of(at, None)
        if Role.NOTE in prices:
            bits += min(prices[Role.NOTE] + Bits.NEXT_NOTE, prices.get(Role.WORDS, inf))
    return bits


def _needs_no_grid(roles: Roles) -> bool:
    names = {setting_name(label.name) for label in roles.labels if label and label.role is Role.SETTING}
    known = roles.guide.settings() if names else {}
    return any(setting.replaces_grid for name, setting in known.items() if name in names)


def _bits_of_strays(reading: Reading) -> float:
    """For its notes, and for the lines of a key or of an unheaded list that have nothing in the grid."""
    notes = words = keys = 0
    for each in reading.steps():
        line, saves_nothing = each.roles.lines[each.at], each.bits >= (each.before or each).bits
        notes += each.role is Role.NOTE and not (line.member and line.number is None)
        words += each.context.last is each.role is Role.WORDS and saves_nothing
        keys += each.role is Role.KEY and saves_nothing
    strays = min(Bits.STRAY_NOTE * notes + Bits.STRAY_WORD * words, Bits.MOST_FOR_STRAYS)
    return strays + Bits.PROSE * notes + (Bits.PROSE + Bits.NEXT_NOTE) * keys


def _without_a_grid(roles: Roles, rivals: Sequence[Reading]) -> tuple[Contents, list[Draft]]:
    """A file of settings alone is a puzzle. Raises NoGridError for any other."""
    has_settings = any(label and label.role is Role.SETTING for label in roles.labels)
    if has_settings or roles.guide.explanation is not None:
        [draft] = drafts_of(without_a_grid(roles))
        is_plain = len(draft.of(Role.NOTE)) <= _MOST_NOTES or _needs_no_grid(roles)
        if is_puzzle := bool(draft.of(Role.SETTING)) and is_plain and not draft.of(*LISTS):
            draft.read(1)
        warnings, ignored = account_for([draft], [], ())
        if is_puzzle:
            return Contents([draft.puzzle()], warnings, ignored), [draft]
    if not roles.lines:
        raise NoGridError("the file is empty")
    if all(line.member and line.number is None for line in roles.lines):
        raise NoGridError("the JSON has no grid; put its rows under 'grid'")
    for line in roles.lines:
        if line.table and line.table.fault:
            raise NoGridError(line.table.fault, line.number)
    if rivals and (grid := rivals[0].grid) and grid.height > 1 + 3 * len(grid.faults):
        cause = "the file reads better as text with no grid, though rows of one length start here"
        raise NoGridError(f"{cause}; {ADVICE}", grid.lines[0].number)
    raise NoGridError("there is no grid in the file: no lines are rows of letters, all of one length")


# Several puzzles


def _without_keys(drafts: Sequence[Draft], lines: Sequence[Line]) -> list[Draft]:
    """A key gives its settings to its puzzle, and its words too if that has none."""
    kept: list[Draft] = []
    grids = [(draft.grid, draft) for draft in drafts if draft.grid]
    owners = {at: draft for grid, draft in grids if not grid.twin for at in range(grid.start, grid.stop)}
    for grid, draft in grids:
        above = [line.text.lower() for line in lines[max(grid.start - 2, 0) : grid.start]]
        is_headed = any(len(text) < _LONGEST_HEADING and ABOUT_A_KEY.search(text) for text in above)
        twin = owners.get(grid.twin.stop - 1) if grid.twin else None
        could_repeat_last = kept and kept[-1].grid and grid.height <= kept[-1].grid.height
        puzzle = twin or (kept[-1] if is_headed and could_repeat_last else None)
        if grid.lines[0].member or not (puzzle and _is_key(draft, puzzle, bool(twin), is_headed)):
            kept.append(draft)
            continue
        draft.is_key, draft.is_headed_as_key = True, is_headed
        if gives_words := twin is not None and not puzzle.words:
            puzzle.words = draft.words
        for each in draft.told:
            if each.role is Role.SETTING:
                puzzle.stated.inherit(draft.stated, each.label.name)
            elif not (gives_words and each.role in LISTS):
                each.role = Role.KEY
    return kept


def _is_key(draft: Draft, puzzle: Draft, is_twin: bool, is_headed: bool) -> bool:
    """It has the puzzle's answers marked; or it is a copy, or is headed as a key, and has no new words."""
    if is_twin and draft.grid and puzzle.grid and draft.grid.texts != puzzle.grid.texts:
        return True
    listed = set(map(str.upper, puzzle.words))
    lists = draft.of(*LISTS)
    lists = [each for each in lists if len(each.words) == 1 or not ABOUT_A_KEY.search(each.line.text.lower())]
    new = [word for each in lists for word in each.words if word.upper() not in listed]
    if is_twin:
        return not new if puzzle.words else is_headed
    return draft.count_found(new) < 3


def _note_copies(drafts: Sequence[Draft], pages: Sequence[str]) -> None:
    """A copy is a key if it lacks the puzzle's list, or if a heading since the last puzzle says so."""
    firsts: dict[str, Draft] = {}
    is_among_keys = False
    for number, draft in enumerate(drafts if len(drafts) > 1 else (), 1):
        is_among_keys = draft.is_key and (is_among_keys or draft.is_headed_as_key)
        if not draft.grid or draft.error or is_among_keys:
            continue
        first = firsts.setdefault(draft.grid.grid.text.upper(), draft)
        if first is not draft and (draft.words or not draft.is_key):
            line = draft.grid.lines[0].number
            page = pages[draft.page] if pages else ""
            first.copies.append(f"on {page}" if page else f"at line {line}" if line else f"as grid {number}")


def _share(drafts: Sequence[Draft]) -> None:
    """What stands above the first title or outside all puzzles holds for each. So may a lone list."""
    first = drafts[0]
    title = next((at for at, each in enumerate(first.above) if each.role is Role.TITLE), None)
    settings = [each.label.name for each in first.above[:title] if each.role is Role.SETTING]
    members = [each for each in first.above if each.line.member and not (each.line.number or each.line.page)]
    outer = [word for each in members for word in each.words]
    lists = [draft.words for draft in drafts if draft.words]
    for draft in drafts:
        for name in settings:
            draft.stated.inherit(first.stated, name)
        has_own = draft.words or draft.of(*LISTS)
        if not has_own and len(lists) == 1 and 3 * draft.count_found(lists[0]) >= len(lists[0][:SAMPLE]):
            draft.words = lists[0]
        draft.words = draft.words or outer
