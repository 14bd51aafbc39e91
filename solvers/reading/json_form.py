"""Puzzles in JSON: an object with a grid, words and settings, or a bare array of rows."""

from __future__ import annotations

import re
import unicodedata
from contextlib import suppress
from typing import Any

from solvers.model import limits
from solvers.model.errors import PuzzleError, did_you_mean, quoted
from solvers.model.grid import Grid
from solvers.model.settings import setting_name
from solvers.reading.cells import SEPARATED, Style, board_rows, split_cells, style_of
from solvers.reading.draft import Draft
from solvers.reading.tiles import rectangle, split_tiles
from solvers.reading.words import check_count, entries

_GRID_KEYS = ("grid", "board", "puzzle")
_WORD_KEYS = ("words", "word", "wordstosearchfor")
_OPENING = re.compile(r'\s*(?:\{\s*(?:["\'}]|\w+"?\s*:|$)|\[[\[\s]*(?:["{\]]|$)|\[{9})')
_NOT_BRACKETS = bytes(set(range(256)) - set(b'[]{}"'))
_UNPRINTABLE = re.compile(r"[\0-\x08\n-\x1f\ud800-\udfff]")


def parse_json(lines: list[str]) -> Any:
    """The JSON document on these lines, or None if they hold another form."""
    if not next(filter(None, map(str.lstrip, lines)), "").startswith(("{", "[")):
        return None
    text = "\n".join(lines)
    if not _OPENING.match(text):
        return None
    import json

    _check_depth(text)
    try:  # numbers stay as typed: settings parse their own, and no integer is too long
        return json.loads(text, object_pairs_hook=_object, parse_int=str, parse_float=str, parse_constant=str)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise PuzzleError(
                f"the JSON is broken at column {error.colno}: {error.msg}", error.lineno
            ) from None
        if text.lstrip().startswith("{"):
            raise PuzzleError("a second puzzle, or other text, follows the JSON", error.lineno) from None
        return None  # rows in brackets, one a line, or an array with words below it


def _check_depth(text: str) -> None:
    """Done before parsing, as the parser recurses."""
    marks = text.encode().replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, _NOT_BRACKETS)
    depth = 0
    for bracket in b"".join(marks.replace(b'""', b"").split(b'"')[::2]):  # those outside strings
        depth += 1 if bracket in b"[{" else -1
        if depth > limits.JSON_DEPTH:
            raise PuzzleError(f"the JSON is nested deeper than the limit of {limits.JSON_DEPTH}")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = {}
    for key, value in pairs:
        if key in members:
            raise PuzzleError(f"the JSON has the key {quoted(key)} twice; remove one")
        members[key] = value
    return members


def read_json(document: Any, draft: Draft) -> None:
    for key, value in _members(document, "grid").items():
        name = setting_name(key)
        if name == "puzzle" and isinstance(value, str) and document.keys() & {"grid", "board"}:
            name = "title"
        if value is not None:
            _read_member(name, key, value, draft)
    if draft.grid is None and not draft.needs_no_grid:
        raise PuzzleError("the JSON has no grid; put its rows under 'grid', 'board' or 'puzzle'")


def read_json_words(document: Any, draft: Draft) -> None:
    for key, value in _members(document, "words").items():
        if setting_name(key) not in _WORD_KEYS:
            raise PuzzleError(f"a word file holds only words, but the JSON has {quoted(key)}")
        draft.add_words(_words(value, key))


def _members(document: Any, key_of_bare_array: str) -> dict[str, Any]:
    return document if isinstance(document, dict) else {key_of_bare_array: document}


def _read_member(name: str, key: str, value: Any, draft: Draft) -> None:
    if name in _GRID_KEYS or (
        name in draft.known and draft.known[name].replaces_grid and isinstance(value, list)
    ):
        if draft.grid:
            raise PuzzleError(f"the JSON has a second grid, under {quoted(key)}; keep one")
        draft.grid = _grid(value, key)
    elif name in _WORD_KEYS:
        draft.add_words(_words(value, key))
        if name == "wordstosearchfor":  # Exercism's
            draft.notation = "exercism"
    elif name == "title":
        draft.title = _text(value, key)
    elif name == "expect" and isinstance(value, dict):
        draft.add_setting(key, {_text(field, key): number for field, number in value.items()})
    elif name in draft.known:
        draft.add_setting(key, value if isinstance(value, bool) else _text(value, key))
    else:
        draft.warn(
            f"the key {quoted(key)} is ignored{_suggestion(name, draft) if len(draft.warnings) < 20 else ''}"
        )


def _suggestion(name: str, draft: Draft) -> str:
    advice = did_you_mean(name, [*_GRID_KEYS, "words", "title", *draft.known])
    return f"; {advice}" if advice.endswith("?") else ""


def _grid(value: Any, key: str) -> Grid:
    if isinstance(value, str):
        value = [row for line in value.splitlines() for row in board_rows(line)]
    if not isinstance(value, list) or not value:
        raise PuzzleError(f"the JSON has no grid under {quoted(key)}; write a list of rows")
    numbers = [None] * len(value)
    if all(isinstance(row, list) for row in value):
        return rectangle([_cells(row, key) for row in value], numbers)
    lines = [_text(row, key) for row in value]
    styles = set(map(style_of, lines))
    if styles <= {Style.SOLID, Style.EMPTY, Style.BOARD}:
        return rectangle(split_tiles(lines), numbers)
    if styles <= set(SEPARATED):
        return rectangle(list(map(split_cells, lines)), numbers)
    raise PuzzleError(f"the rows of the grid under {quoted(key)} in the JSON are not letters written alike")


def _cells(row: list[Any], key: str) -> str | list[str]:
    with suppress(TypeError):  # _text says which cell is not a string
        joined = "".join(row)
        if len(joined) == len(row) and all(row) and joined.isascii() and joined.isalpha():
            return joined
    return [_text(cell, key) for cell in row]


def _words(value: Any, key: str) -> list[str]:
    if not isinstance(value, list):
        return entries(_text(value, key))
    check_count(len(value), None)
    return list(filter(None, (_text(word, key) for word in value)))


def _text(value: Any, key: str) -> str:
    """A string, as clean as the text of a file: an escape can spell anything."""
    if not isinstance(value, str):
        raise PuzzleError(f"the JSON has {quoted(str(value))} under {quoted(key)}, where a string belongs")
    if not value.isprintable() and _UNPRINTABLE.search(value):
        raise PuzzleError(f"the JSON has {quoted(value)} under {quoted(key)}, which is not printable text")
    return unicodedata.normalize("NFC", value).strip()
