"""Any file as lines, whether it has pages, or is JSON, HTML, or text that may have code in it."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from solvers.formats import pages_of
from solvers.formats.code import Text, json_documents, parts_of_code
from solvers.formats.text import text_of, without_look_alikes
from solvers.model.errors import PuzzleError
from solvers.model.page import Page
from solvers.model.puzzle import Contents, Guide
from solvers.model.timing import lazy
from solvers.reading.cheapest import without_a_grid
from solvers.reading.draft import drafts_of
from solvers.reading.lines import Line, Role, lines_in
from solvers.reading.puzzles import read_lines
from solvers.reading.roles import Roles

_LONGEST_HTML = 2**22
_HTML = re.compile(
    r"(?is)\s*(?:<!--.*?-->\s*|<\?xml[^>]*>\s*){0,9}<(?:!doctype html|html|head|body|meta|table|div|h1|pre)\b"
)
_MAY_BE_VALUES = re.compile(r"\s*(?:[\[{]|//|# )")

_read_pages: Callable[[Sequence[Page], Guide], Contents] = lazy("solvers.reading.books:read_pages")
_text_of_html = lazy("solvers.formats.markup:text_of_html")
_lines_of_json: Callable[..., list[Line]] = lazy("solvers.reading.values:lines_of_json")
_lines_of_assignment = lazy("solvers.reading.values:lines_of_assignment")


def read_any_file(data: bytes, guide: Guide) -> Contents:
    """Raises PuzzleError."""
    if (pages := pages_of(data, guide.deadline, guide.language)) is not None:
        return _read_pages(pages, guide)
    return read_lines(_lines_of(data, guide), guide)[0]


def read_word_file(data: bytes, guide: Guide) -> list[str]:
    """The words as typed. With no grid to ask, only what names its role is left out. Raises PuzzleError."""
    roles = Roles(_lines_of(data, guide, "words"), guide._replace(holds_only_words=True))
    [draft] = drafts_of(without_a_grid(roles))
    for each in draft.told:
        if each.role is Role.SETTING or (each.line.member and each.line.member.role is Role.GRID):
            cause = "a word file holds only words; put grids and settings in the puzzle's file"
            raise PuzzleError(cause, each.line.number)
    draft.take_words()
    return draft.words


def _lines_of(data: bytes, guide: Guide, name: str = "grid") -> list[Line]:
    """A JSON value that has no name of its own gets this one."""
    text = text_of(data)
    if len(text) < _LONGEST_HTML and _HTML.match(text, 0, 9999):
        return lines_in(without_look_alikes(_text_of_html(text)), None)
    if "=" not in text and not _MAY_BE_VALUES.match(text):
        return lines_in(text)
    if documents := json_documents(text, guide.deadline):
        return _lines_of_json(documents, name, guide)
    lines: list[Line] = []
    for part in parts_of_code(text, guide.deadline):
        lines += lines_in(*part) if isinstance(part, Text) else _lines_of_assignment(part, guide)
    return lines
