"""The puzzles on the pages of a spreadsheet, a document, a PDF or a picture."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from solvers.model.errors import NoGridError, OutOfTimeError, PuzzleError
from solvers.model.letters import GAP, unbroken
from solvers.model.page import Page, Piece, Source
from solvers.model.puzzle import Contents, Guide, Puzzle, Unreadable
from solvers.reading.draft import check_puzzle_count
from solvers.reading.evidence import (
    evidence_of,
)
from solvers.reading.labels import Role
from solvers.reading.lattice import Lattice
from solvers.reading.parts import Part, parts_of
from solvers.reading.sheet import Sheet
from solvers.reading.sheets import Reading, read_sheet
from solvers.search.sightings import CONVINCING, plain

_MOST_NAMES = 6
_LONGEST_CAPTION, _LONGEST_WORKSHEET = 300, 1500  # characters
_FARTHEST_LIST = 9  # pages from its grid


def read_pages(pages: Sequence[Page], guide: Guide) -> Contents:
    """Raises PuzzleError."""
    parts = [part for page in pages for part in parts_of(page, guide)]
    for part, overleaf in pairwise(parts):
        if overleaf.page is not part.page:
            part.take_rest_of_grid(overleaf)
    parts, problems = _with_pictures(parts, guide)
    groups, keys, others = _grouped(parts, guide)
    if not groups and len(parts) < 4 and any(part.grids for part in parts):
        groups, others = [parts], []
    if not groups:
        causes = [
            *problems,
            *(part.damage for part in parts if part.damage),
            *(warning for page in pages for warning in page.warnings),
        ]
        raise NoGridError(causes[0] if causes else "there is no grid of letters in the file")
    puzzles: list[Puzzle | Unreadable] = []
    warnings = list(dict.fromkeys(problems))[:_MOST_NAMES]
    for group in groups:
        try:
            reading = _read(group, guide)
        except PuzzleError as error:
            if len(groups) == 1 or isinstance(error, OutOfTimeError):
                raise
            puzzles.append(Unreadable(_grid_part(group).page.name, str(error)))
            continue
        own = list(_with_sources(reading, group))
        if len(groups) > 1 and isinstance(own[0], Puzzle):  # each page's notes stay with its puzzle
            own[0] = own[0]._replace(warnings=[*own[0].warnings, *reading.contents.warnings])
        else:
            warnings += reading.contents.warnings
        puzzles += own
    check_puzzle_count(len(puzzles))
    read = {part.page.name for group in groups for part in group}
    warnings += _passed_over(keys, "as answer keys")
    warnings += _passed_over([part for part in others if part.page.name not in read], "for want of a puzzle")
    return Contents(puzzles, warnings)


def _with_pictures(parts: Sequence[Part], guide: Guide) -> tuple[list[Part], list[str]]:
    """Reads as a picture each page without text, or with little if none has a grid; and says what failed."""
    has_grid = any(part.grids for part in parts)
    most_text = 0 if has_grid else _LONGEST_WORKSHEET
    seen, problems = [], []
    for part in parts:
        seen.append(part)
        if not part.page.as_picture or part.grids or sum(map(len, part.lines)) > most_text:
            continue
        try:
            pictured = list(parts_of(part.page.as_picture()._replace(name=part.page.name), guide))
        except OutOfTimeError:
            raise
        except PuzzleError as error:
            if len(parts) == 1 or not isinstance(error, NoGridError):
                problems.append(f"{part.page.name}: {error}")
            continue
        for own in pictured:
            is_ornament = has_grid and part is parts[0] and not _has_words(own, own.grids)  # on a cover
            if _has_words(part, own.grids) or _has_words(parts[0], own.grids):  # typed words are surer
                seen.append(Part(own.page, (), [grid.pieces for grid in own.grids if grid.pieces], guide))
            elif not is_ornament:
                seen.append(own)
    return seen, problems


def _grouped(parts: Sequence[Part], guide: Guide) -> tuple[list[list[Part]], list[Part], list[Part]]:
    """Each part that has grids, with those that hold their words; then the answer keys; then the rest."""
    groups: dict[Part, list[Part]] = {}
    earlier: list[Lattice] = []
    keys, loose, others = [], [], []
    for at, part in enumerate(parts):
        guide.deadline.check()
        if earlier and _is_key(part, earlier):
            keys.append(part)
        elif _has_puzzle(part):
            groups[part] = [part]
            earlier += part.grids
        else:
            loose.append(at)
    for at in loose:
        guide.deadline.check()
        if owner := _owner(parts, at, groups):
            groups[owner].append(parts[at])
        else:
            others.append(parts[at])
    order = {part: at for at, part in enumerate(parts)}
    return [sorted(group, key=order.__getitem__) for group in groups.values()], keys, others


def _has_puzzle(part: Part) -> bool:
    """Amid other pages, a small or broken lattice is a table or a figure, unless it has words."""
    is_whole = any(min(grid.size) > 3 and not any(GAP in row for row in grid.rows) for grid in part.grids)
    is_alone = sum(map(len, part.lines)) < _LONGEST_CAPTION and all(grid.fault is None for grid in part.grids)
    return (
        is_whole
        or _has_words(part, part.grids)
        or (bool(part.grids) and is_alone and part.grids[0].is_square)
    )


def _is_key(part: Part, earlier: Sequence[Lattice]) -> bool:
    if part.grids and all(any(map(grid.repeats, earlier)) for grid in part.grids):
        return True
    if any(GAP in row for grid in part.grids for row in grid.rows) and _has_words(part, earlier[-1:]):
        return True  # it shows nothing but the words of the last puzzle
    is_puzzle = part.grids and part.grids[0].share_of_letters > 0.95 and _has_words(part, part.grids)
    return part.is_headed_as_key and not is_puzzle


def _has_words(part: Part, grids: Sequence[Lattice]) -> bool:
    return _evidence(part, grids) >= CONVINCING


def _evidence(part: Part, grids: Sequence[Lattice]) -> float:
    """For the words on a part, which may come after a title and instructions."""
    lines = list(filter(None, part.lines))
    starts = range(0, min(len(lines), 12), 3)
    return max((evidence_of(lines[start:], grid) for grid in grids for start in starts), default=0)


def _owner(parts: Sequence[Part], at: int, with_grids: Collection[Part]) -> Part | None:
    """The part whose words are on this one: the nearest with a grid on either side, if it has none itself."""
    sides = (range(at, max(at - _FARTHEST_LIST, -1), -1), range(at, min(at + _FARTHEST_LIST, len(parts))))
    nearest = [next((other for other in side if parts[other] in with_grids), None) for side in sides]
    scores = {
        parts[other]: _evidence(parts[at], parts[other].grids)
        for other in nearest
        if other is not None and (abs(other - at) == 1 or not _has_words(parts[other], parts[other].grids))
    }
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] >= CONVINCING else None


def _grid_part(group: Sequence[Part]) -> Part:
    return next((part for part in group if part.grids), group[0])


def _read(group: Sequence[Part], guide: Guide) -> Reading:
    lines: list[str] = []
    lattices = []
    for part in group:
        for own in part.lattices:
            lattices.append(lattice := Lattice(own.rows, [len(lines) + at for at in own.lines], own.form))
            lattice.pieces = own.pieces
        lines += part.lines
    sheet = Sheet(lines, guide, is_numbered=False)
    sheet.given = lattices
    return read_sheet(sheet)


def _with_sources(reading: Reading, group: Sequence[Part]) -> Iterator[Puzzle | Unreadable]:
    page, lines = _grid_part(group).page, [line for part in group for line in part.pieces]
    for puzzle, layout in zip(reading.contents.puzzles, reading.layouts, strict=True):
        if isinstance(puzzle, Puzzle):
            pieces = [piece for index in layout.word_lines for piece in lines[index]] if page.review else []
            stated = {
                label.name: label.value for label in layout.labels.values() if label.role is Role.SETTING
            }
            cells = layout.lattice.pieces if layout.lattice else ()
            source = Source(page, cells, list(_pieces_of(puzzle.words, pieces)), stated)
            puzzle = puzzle._replace(source=source, warnings=[*page.warnings, *puzzle.warnings])
        yield puzzle


def _pieces_of(words: Sequence[str], pieces: Sequence[Piece]) -> Iterator[list[Piece]]:
    """The pieces that each word was read from. Both are in the order of the page."""
    texts, start = [plain(unbroken(piece.text)) for piece in pieces], 0
    for word in words if pieces else ():
        own = []
        for part in word.split():
            wanted = plain(unbroken(part))
            at = next((at for at in range(start, len(pieces)) if wanted in texts[at]), None)
            if at is not None:
                own.append(pieces[start := at])
                texts[at] = texts[at].replace(wanted, "", 1)
        yield own


def _passed_over(parts: Sequence[Part], reason: str) -> list[str]:
    names = list(dict.fromkeys(part.page.name for part in parts if any(part.lines) or part.lattices))
    more = f", and {len(names) - _MOST_NAMES:,} more" if len(names) > _MOST_NAMES else ""
    return [f"passed over {reason}: {', '.join(names[:_MOST_NAMES])}{more}"] if any(names) else []
