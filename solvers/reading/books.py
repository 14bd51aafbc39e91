"""The puzzles on the pages of a spreadsheet, a document, a PDF or a picture."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from solvers.model.errors import NoGridError, OutOfTimeError, PuzzleError
from solvers.model.grid import Grid
from solvers.model.letters import unbroken
from solvers.model.page import Page, Piece, SourcePieces
from solvers.model.puzzle import Contents, Guide, Puzzle, Unreadable
from solvers.reading.draft import Draft
from solvers.reading.lines import LISTS, Line, Role
from solvers.reading.pages import are_halves, columns_of, line_of_lattice
from solvers.reading.puzzles import read_lines
from solvers.search.sightings import Sightings, plain

_MOST_PROBLEMS = 6
_LONGEST_WORKSHEET = 1500  # characters
_SURE_WORD, _SURE_LIST = 4, 3  # letters, and words: so many are not in a grid by chance


class _Column(NamedTuple):
    """A page, or a part of one that has a grid of its own."""

    page: Page
    lines: list[Line]


def read_pages(pages: Sequence[Page], guide: Guide) -> Contents:
    """Raises PuzzleError. A refusal ends with what the pages warn of, which may be its true cause."""
    try:
        return _read_typed_or_pictured(pages, guide)
    except PuzzleError as error:
        error.args = (_with_warnings(str(error), pages),)
        raise


def _with_warnings(cause: str, pages: Sequence[Page]) -> str:
    return "; ".join(dict.fromkeys([cause, *(warning for page in pages for warning in page.warnings)]))


def _read_typed_or_pictured(pages: Sequence[Page], guide: Guide) -> Contents:
    columns = [_Column(page, lines) for page in pages for lines in columns_of(page, guide.deadline)]
    for column, overleaf in pairwise(columns):
        if overleaf.page is not column.page and not column.page.review:
            _take_rest_of_grid(column.lines, overleaf.lines)
    try:
        typed = _read(columns, guide, [])
    except NoGridError:
        typed = None
    problems: list[str] = []
    seen = list(_with_pictures(columns, typed is not None, guide, problems))
    if typed and len(seen) == len(columns):
        return typed._replace(warnings=[*problems[:_MOST_PROBLEMS], *typed.warnings])
    try:
        return _read(seen, guide, problems[:_MOST_PROBLEMS])
    except NoGridError:
        raise NoGridError(problems[0] if problems else "there is no grid of letters in the file") from None


def _take_rest_of_grid(lines: list[Line], overleaf: list[Line]) -> None:
    """A grid may run over the foot of its page, with a footer or a header between its halves."""
    for upper in range(max(len(lines) - 3, 0), len(lines)):
        for lower in range(min(len(overleaf), 3 - (len(lines) - 1 - upper))):
            top, bottom = lines[upper].table, overleaf[lower].table
            if top and bottom and are_halves(top.pieces, bottom.pieces):
                lines[upper] = line_of_lattice([*top.pieces, *bottom.pieces])
                del overleaf[lower]
                return


def _with_pictures(
    columns: Sequence[_Column], has_grid: bool, guide: Guide, problems: list[str]
) -> Iterator[_Column]:
    """A page with no text is read as a picture. So is one with little, if no page has a grid."""
    most_text = 0 if has_grid else _LONGEST_WORKSHEET
    for column in columns:
        yield column
        page, lines = column
        if not page.as_picture or sum(len(line.text) for line in lines) > most_text:
            continue
        try:
            picture = page.as_picture(guide.language)._replace(name=page.name, number=page.number)
        except OutOfTimeError:
            raise
        except PuzzleError as error:
            matters = len(columns) == 1 or not isinstance(error, NoGridError)
            if matters and (problem := f"{page.name}: {error}") not in problems:
                problems.append(problem)
            continue
        for seen in columns_of(picture, guide.deadline):
            grids = [line for line in seen if line.table]
            if _has_words(lines, grids) or _has_words(columns[0].lines, grids):  # typed words are surer
                yield _Column(picture, grids)
            elif not (has_grid and column is columns[0]) or _has_words(seen, grids):  # a cover has ornaments
                yield _Column(picture, seen)


def _has_words(lines: Sequence[Line], grids: Sequence[Line]) -> bool:
    words = [word for line in lines for word in line.text.replace(",", " ").split()]
    words = [word for word in words if len(word) >= _SURE_WORD]
    searched = (Sightings(Grid.from_transcribed(line.table.rows)) for line in grids if line.table)
    found = (sum(grid.bends(word) == 0 for word in words) for grid in searched)
    return max(found, default=0) >= min(_SURE_LIST, max(len(words), 1))


def _read(columns: Sequence[_Column], guide: Guide, warnings: Sequence[str]) -> Contents:
    for number, column in enumerate(columns):
        for line in column.lines:
            line.page = number
    lines = [line for column in columns for line in column.lines]
    contents, drafts = read_lines(lines, guide, [column.page.name for column in columns])
    puzzles = [
        _with_source(puzzle, draft, columns[draft.page].page)
        for puzzle, draft in zip(contents.puzzles, drafts, strict=True)
    ]
    return Contents(puzzles, [*warnings, *contents.warnings])


def _with_source(puzzle: Puzzle | Unreadable, draft: Draft, page: Page) -> Puzzle | Unreadable:
    if isinstance(puzzle, Unreadable):
        return puzzle._replace(error=_with_warnings(puzzle.error, [page]), page=page.number)
    pieces = [piece for each in draft.of(*LISTS) for piece in each.line.pieces] if page.review else []
    stated = {each.label.name: each.label.value for each in draft.of(Role.SETTING)}
    table = draft.grid and draft.grid.lines[0].table
    source = SourcePieces(page, table.pieces if table else (), list(_pieces_of(puzzle.words, pieces)), stated)
    if puzzle.grid and not table and puzzle.grid.runs_right_to_left():  # its rows are in reading order
        puzzle = puzzle._replace(grid=Grid.from_rows([row[::-1] for row in puzzle.grid.rows()]))
    return puzzle._replace(source=source, warnings=[*page.warnings, *puzzle.warnings], page=page.number)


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
