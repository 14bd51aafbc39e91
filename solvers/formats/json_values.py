"""The documents in a JSON file: one, or one a line."""

from __future__ import annotations

import re
from contextlib import suppress

from solvers.model import limits
from solvers.model.deadline import Deadline
from solvers.model.errors import PuzzleError, quoted

Value = str | bool | None | list["Value"] | dict[str, "Value"]  # a number stays as it was typed

_OPENING = re.compile(r'\s*(?:\{\s*(?:["\'](?!.["\'] ?,)|\}|\w+"?\s*:|$)|\[[\[\s]*(?:["{\]]|$)|\[{9})')
_COMMENTS = re.compile(r"(?:(?://|# ).*\n)+(?=\s*\[?\s*\{)")
_BETWEEN_DOCUMENTS = re.compile(r"[\s,;]*")
_LOOSE = re.compile(
    r""""[^"\n]*"|'(?P<text>[^'"\n]*)'|\b(?P<name>\w{1,99})(?= ?:)|,(?=\s{0,99}[\]}])|//.*|True|False|None"""
)
_CONSTANTS = {"True": "true", "False": "false", "None": "null"}
_NOT_BRACKETS = bytes(set(range(256)) - set(b'[]{}"'))


def json_documents(text: str, deadline: Deadline) -> list[Value]:
    """Empty if the text has another form. Raises PuzzleError."""
    comments = _COMMENTS.match(text, 0, 9999)
    start = comments.end() if comments else 0
    if not _OPENING.match(text, start):
        return []
    text = "\n" * text.count("\n", 0, start) + text[start:]
    import json

    _check_depth(text)
    try:
        return _documents(text, deadline)
    except json.JSONDecodeError as error:
        with suppress(json.JSONDecodeError):
            _check_depth(text := _LOOSE.sub(_as_json, text))
            return _documents(text, deadline)
        raise PuzzleError(f"the JSON is broken at column {error.colno}: {error.msg}", error.lineno) from None


def _as_json(loose: re.Match[str]) -> str:
    """An object may be written as in Python or JavaScript."""
    if loose["name"] is not None or loose["text"] is not None:
        return f'"{loose["name"] or loose["text"]}"'
    return _CONSTANTS.get(loose[0], loose[0] if loose[0].startswith('"') else "")


def _documents(text: str, deadline: Deadline) -> list[Value]:
    from json import JSONDecoder

    decoder = JSONDecoder(object_pairs_hook=_object, parse_int=str, parse_float=str, parse_constant=str)
    documents: list[Value] = []
    start = _next_document(text, 0)
    while start < len(text):
        deadline.check()
        if documents and not isinstance(documents[0], dict):
            return []  # rows in brackets, one a line, or an array with words below it
        document, end = decoder.raw_decode(text, start)
        documents.append(document)
        start = _next_document(text, end)
    return documents


def _next_document(text: str, start: int) -> int:
    gap = _BETWEEN_DOCUMENTS.match(text, start)
    return gap.end() if gap else start


def _check_depth(text: str) -> None:
    """Done before parsing, as the parser recurses."""
    marks = text.encode().replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, _NOT_BRACKETS)
    depth = 0
    for bracket in b"".join(marks.replace(b'""', b"").split(b'"')[::2]):  # those outside strings
        depth += 1 if bracket in b"[{" else -1
        if depth > limits.JSON_DEPTH:
            raise PuzzleError(f"the JSON is nested deeper than the limit of {limits.JSON_DEPTH}")


def _object(pairs: list[tuple[str, Value]]) -> dict[str, Value]:
    members = {}
    for key, value in pairs:
        if key in members:
            raise PuzzleError(f"the JSON has the key {quoted(key)} twice; remove one")
        members[key] = value
    return members
