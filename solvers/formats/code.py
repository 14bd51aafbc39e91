"""The values in JSON and in code: strings, lists and objects, as Python, Perl, Java and others write them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from solvers.model import limits
from solvers.model.errors import PuzzleError, quoted
from solvers.model.timing import Deadline

Value = str | bool | None | list["Value"] | dict[str, "Value"]  # a number stays as it was typed


class Items(list[Value]):
    """A list in code."""

    line: int | None = None  # where it opens


class Assignment(NamedTuple):
    name: str
    value: Value
    line: int


class Text(NamedTuple):
    """What stands between assignments."""

    text: str
    line: int


_JSON = re.compile(
    r"(?:(?://|# ).*\n)*(?=\s*(?:"  # after any comments, there opens
    r"\{\s*(?:[\"'](?!.[\"'] ?,)|\}|\w+\"?\s*:|$|//)"  # an object, and no row such as {'A', 'B'}
    r"|\[[\[\s]*(?:[\"{\]]|$)|\[{9}))"  # or an array, and no heading such as [words]
)
_BETWEEN_DOCUMENTS = re.compile(r"[\s,;]*")
_NOT_BRACKETS = bytes(set(range(256)) - set(b'[]{}"'))
_ASSIGNMENT = re.compile(
    r"(?:\bInput:?\s{1,9})?(?:\b(?:my|let|var|const|val|char|String|string)(?:\[\])* )?(?<![\w-])[@$]?"
    r"(?:(?P<list>[A-Za-z_]\w{0,40})(?:\[\w{0,9}\]){0,2}"
    r" {0,9}:?=\s{0,99}(?:new \w+(?:\[,?\])+ ?)?(?=[\[({]|qw\W)"
    r"|(?P<text>(?i:grid|board|letters|puzzle|title|str|target|words?))"
    r" {0,9}=\s{0,99}(?=[\"'‘](?![\"']{2}))"
    r"|(?P<word>(?i:str|target|word)) {0,9}= {0,9}(?=\w+[; ]*$))"
    r"|^ *(?P<result>(?i:output|expected))\b:?\s{1,99}(?=(?i:true|false|\[.*\]) *$)",
    re.MULTILINE,
)
_MAY_BE_CODE = re.compile(r"=\s{0,99}(?:[\[({\"'‘]|qw|new )|(?i:str|target|word) {0,9}=")
_TOKEN = re.compile(
    r"(?:[\s,;]|(?:#|//) [^\n'\"\]]*$|//.*$)*"  # separators and comments
    r"""(?:(?P<string>"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|‘[^’\n]*’)"""
    r"|qw ?(?P<words>\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|<[^<>]*>|(?P<mark>[/|!'\"])[\s\S]*?(?P=mark))"
    r"|(?P<opening>[\[({])|(?P<closing>[\])}])|(?P<colon>:)|(?P<bare>[^\n,;:\[\](){}]+))",
    re.MULTILINE,
)
_NEXT_ROW = re.compile(r"[\s,]{0,99}\[")
_CALL = re.compile(r"(?:\.\w+\([^()\n]*\))+")  # such as .split()
_CONSTANTS = {"true": True, "false": False, "null": None, "None": None, "True": True, "False": False}


def json_documents(text: str, deadline: Deadline) -> list[Value]:
    """One, or one a line; none if the text has another form. Raises PuzzleError."""
    if not (opening := _JSON.match(text)):
        return []
    from json import JSONDecodeError, JSONDecoder

    _check_depth(text)
    decoder = JSONDecoder(object_pairs_hook=_object, parse_int=str, parse_float=str, parse_constant=str)
    documents: list[Value] = []
    start = opening.end()
    while (gap := _BETWEEN_DOCUMENTS.match(text, start)) and gap.end() < len(text):
        deadline.check()
        if documents and not (isinstance(documents[0], dict) and text[gap.end()] == "{"):
            return []  # rows in brackets, one a line, or a value with text below it
        try:
            document, start = decoder.raw_decode(text, gap.end())
        except JSONDecodeError as error:  # it may be written as in Python or JavaScript
            try:
                document, start = _value_at(text, gap.end(), None, deadline)
            except PuzzleError:
                deadline.check()
                cause = f"the JSON is broken at column {error.colno}: {error.msg}"
                raise PuzzleError(cause, error.lineno) from None
        documents.append(document)
    return documents


def _check_depth(text: str) -> None:
    """Done before parsing, as the parser recurses."""
    marks = text.encode().replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, _NOT_BRACKETS)
    depth = 0
    for bracket in b"".join(marks.replace(b'""', b"").split(b'"')[::2]):  # those outside strings
        depth += 1 if bracket in b"[{" else -1
        if depth > limits.JSON_DEPTH:
            raise _too_deep()


def _too_deep() -> PuzzleError:
    return PuzzleError(f"brackets are nested deeper than the limit of {limits.JSON_DEPTH}")


def _object(pairs: list[tuple[str, Value]]) -> dict[str, Value]:
    members = {}
    for key, value in pairs:
        if key in members:
            raise PuzzleError(f"the JSON has the key {quoted(key)} twice; remove one")
        members[key] = value
    return members


def parts_of_code(text: str, deadline: Deadline) -> Iterator[Assignment | Text]:
    """The assignments, and the text between them. Raises PuzzleError."""
    done, line = 0, 1
    is_code = _MAY_BE_CODE.search(text)
    while is_code and (match := _ASSIGNMENT.search(text, done)):
        value_line = line + text.count("\n", done, match.end())
        try:
            value, end = _value_at(text, match.end(), value_line, deadline)
        except PuzzleError:
            deadline.check()
            if re.fullmatch("(?i)grid|board|chars|matrix|words", match["list"] or ""):
                raise
            break  # it only looked like code
        yield Text(text[done : match.start()], line)
        line, done = value_line, end
        if _NEXT_ROW.match(text, done) and isinstance(value, list):  # rows may lack an outer bracket
            value = [value]
            while gap := _NEXT_ROW.match(text, done):
                row_line = line + text.count("\n", match.end(), gap.end())
                row, done = _value_at(text, gap.end() - 1, row_line, deadline)
                value.append(row)
        yield Assignment(match[match.lastgroup or 0], value, line)
        done = call.end() if (call := _CALL.match(text, done)) else done
        line += text.count("\n", match.end(), done)
    yield Text(text[done:], line)


def _value_at(text: str, start: int, line: int | None, deadline: Deadline) -> tuple[Value, int]:
    """A value, and where it ends. Any bracket holds a list, or an object if there are colons in it."""
    open_lists: list[tuple[Items, list[int]]] = []  # each with the places of its keys
    first_line = line
    while token := _TOKEN.match(text, start):
        line = line and line + text.count("\n", start, token.end())
        start, sort = token.end(), token.lastgroup
        if sort == "opening":
            deadline.check()
            open_lists.append((items := Items(), []))
            items.line = line
            if len(open_lists) > limits.JSON_DEPTH:
                raise _too_deep()
            continue
        if sort == "colon" and open_lists:
            open_lists[-1][1].append(len(open_lists[-1][0]) - 1)
            continue
        value = _closed(*open_lists.pop()) if sort == "closing" and open_lists else _simple(token, line)
        if not open_lists:
            return value, start
        items, keys = open_lists[-1]
        follows_a_key = keys[-1:] == [len(items) - 1]
        items.append(_CONSTANTS.get(str(value), value) if follows_a_key and sort == "bare" else value)
    raise PuzzleError("a bracket that opens here is never closed", first_line)


def _closed(items: Items, keys: list[int]) -> Value:
    if keys and keys == list(range(0, len(items) - 1, 2)):
        return {str(items[at]): items[at + 1] for at in keys}
    return items[0] if len(items) == 1 and isinstance(items[0], _QuotedWords) else items


class _QuotedWords(Items):
    """Perl's qw/AB CD/, which brackets around it do not nest."""


def _simple(token: re.Match[str], line: int | None) -> Value:
    if token["words"]:
        words = _QuotedWords(token["words"][1:-1].split())
        words.line = line
        return words
    if not (string := token["string"]):
        return token[token.lastgroup or 0].strip()
    if "\\" in string:
        from json import loads

        with suppress(ValueError):
            return str(loads(f'"{string[1:-1]}"'))
    return string[1:-1]
