"""Values that are assigned in code, such as the Weekly Challenge's `@chars = (...)`."""

from __future__ import annotations

import re
from typing import NamedTuple

from solvers.model.deadline import Deadline
from solvers.model.errors import PuzzleError, quoted


class Assignment(NamedTuple):
    name: str  # in small letters
    lists: list[str]  # what stands within each innermost pair of brackets, or else the value itself
    lines: list[int]  # where each of those starts
    last_line: int
    depth: int  # 0 for a string, 1 for a list, 2 for a list of lists


_ASSIGNMENT = re.compile(
    r"(?:\bInput: {0,9})?(?:\b(?:my|let|var|const|val|char|String|string)(?:\[\])* )?(?<![\w-])[@$]?"
    r"(?:(?P<name>[A-Za-z_]\w{0,40})(?:\[\w{0,9}\]){0,2} {0,9}:?=\s{0,99}(?:new \w+(?:\[,?\])+ ?)?(?=[\[({])"
    r"|(?P<rows>(?i:grid|board|letters|puzzle)) {0,9}= {0,9}(?=[\"'])"
    r"|(?P<text>(?i:str|target|words?)) {0,9}=(?:\s{0,99}(?=[\"'])| {0,9}))"
)
_BRACKET = re.compile(r"[\[\](){}]")
_NEXT_ROW = re.compile(r"[\s,]{0,99}\[")
_INNERMOST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
_STRING = re.compile(r"\"[^\"\n]*\"|'[^'\n]*'|.*")
_BETWEEN_ROWS = re.compile(r"[\s,;\[\](){}]+")
_COMMENT = re.compile(r"(?<=[,\[\]{}]) +(?:#|//) [^\n'\"\]]*$", re.MULTILINE)
_LONG_STRING = re.compile(r"^ *(?:\w+ )?(\w+) *= *(\"\"\"|'''|`)\\?(.*?)\2;?", re.MULTILINE | re.DOTALL)
_QW = re.compile(r"\bqw ?(\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|<[^<>]*>|([/|!'\"]).*?\2)", re.DOTALL)
_PANEL_INPUT = re.compile(r"^ *Input *$", re.MULTILINE)
_PANEL_RESULT = re.compile(
    r"^ *(Output|Expected)\b:?(\s{1,99})(true|false|\[.*\]) *$", re.MULTILINE | re.IGNORECASE
)
_MAY_BE_CODE = re.compile(r"=\s{0,99}(?:[\[({\"'`]|qw|new )")
_BARE_WORD = re.compile(r"(?:str|words?) {0,9}=", re.IGNORECASE)


def take_assignments(text: str, deadline: Deadline) -> tuple[list[Assignment], str]:
    """The assignments, and the text with their lines emptied. Raises PuzzleError."""
    if "=" not in text or not (_MAY_BE_CODE.search(text) or _BARE_WORD.search(text)):
        return [], text
    text = _COMMENT.sub("", text.replace("‘", "'").replace("’", "'"))
    text = _LONG_STRING.sub(r"\1: \3", text)  # such a string holds lines like those of any file
    text = _QW.sub(lambda qw: "(" + re.sub(r"(\S+)", r"\1,", qw[1][1:-1]) + ")", text)
    assignments, rest, done, line = [], [], 0, 1
    while match := _ASSIGNMENT.search(text, done):
        deadline.check()
        line += text.count("\n", done, match.start())
        end = _end_of_value(text, match.end(), line)
        name = (match["name"] or match["rows"] or match["text"]).lower()
        assignments.append(_assignment(name, text[match.end() : end], line + match[0].count("\n")))
        breaks = text.count("\n", match.start(), end)
        rest += [text[done : match.start()], "\n" * breaks]
        done, line = end, line + breaks
    return assignments, _without_panel("".join([*rest, text[done:]]))


def _end_of_value(text: str, start: int, line: int) -> int:
    if not text.startswith(("[", "(", "{"), start):
        string = _STRING.match(text, start)
        return string.end() if string else start
    depth = 0
    for bracket in _BRACKET.finditer(text, start):
        depth += 1 if bracket[0] in "[({" else -1
        if depth == 0 and not _NEXT_ROW.match(text, bracket.end()):  # rows may lack an outer bracket
            return bracket.end()
    raise PuzzleError("a bracket that opens here is never closed", line)


def _assignment(name: str, code: str, line: int) -> Assignment:
    last_line = line + code.count("\n")
    if code.startswith("((") and _INNERMOST.fullmatch(code[1:-1]):  # (qw/AB CD/)
        code = code[1:-1]
    if not code.startswith(("[", "(", "{")):
        return Assignment(name, [code], [line], last_line, 0)
    lists, lines, done = [], [], 0
    for row in _INNERMOST.finditer(code):
        line += code.count("\n", done, row.start())
        lists.append(row[1])
        lines.append(line)
        done, line = row.end(), line + row[0].count("\n")
    is_flat = _INNERMOST.fullmatch(code) is not None
    stray = _BETWEEN_ROWS.sub(" ", _INNERMOST.sub("", code)).strip()
    if stray and name in ("board", "grid", "chars", "matrix"):
        cause = f"{quoted(stray)} stands between the rows of the grid; put each row in brackets"
        raise PuzzleError(cause, lines[0] if lines else line)
    return Assignment(name, lists or [""], lines or [line], last_line, 1 if is_flat else 2)


def _without_panel(text: str) -> str:
    """LeetCode's panel sets each value under its label. What it expected beats what a program put out."""
    has_expected = any(result[1].lower() == "expected" for result in _PANEL_RESULT.finditer(text))

    def one_line(result: re.Match[str]) -> str:
        is_beaten = has_expected and result[1].lower() == "output"
        return ("" if is_beaten else f"Output: {result[3]}") + "\n" * result[2].count("\n")

    return _PANEL_RESULT.sub(one_line, _PANEL_INPUT.sub("", text))
