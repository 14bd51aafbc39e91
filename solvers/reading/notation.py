"""Puzzles written as code: the Weekly Challenge's `@chars = (...)` and LeetCode's `board = [...]`."""

from __future__ import annotations

import re

from solvers.model.errors import PuzzleError, quoted
from solvers.reading.cells import split_cells
from solvers.reading.draft import Draft, second_puzzle
from solvers.reading.lines import MARGIN, unquoted
from solvers.reading.tiles import rectangle, split_tiles
from solvers.reading.words import entries

_ASSIGNMENT = re.compile(
    r"(?:\bInput: {0,9})?(?:\b(?:my|let|var|const) )?(?<![\w-])[@$]?"
    r"(?:(?P<grid>chars|board|grid|matrix) {0,9}=\s{0,99}(?=[\[(])"
    r"|(?:str|words?) {0,9}=(?:\s{0,99}(?=[\[(\"'])| {0,9}))"
)
_BRACKET = re.compile(r"[\[\]()]")
_NEXT_ROW = re.compile(r"[\s,]{0,99}\[")
_INNERMOST = re.compile(r"[\[(]([^\[\]()]*)[\])]")
_STRING = re.compile(r"\"[^\"\n]*\"|'[^'\n]*'|.*")
_BETWEEN_ROWS = re.compile(r"[\s,;\[\]()]+")
_QW = re.compile(r"\bqw ?(\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|<[^<>]*>|([/|!'\"]).*?\2)", re.DOTALL)
_PANEL_INPUT = re.compile(r"^ *Input *$", re.MULTILINE)
_PANEL_RESULT = re.compile(
    r"^ *(Output|Expected)\b:?(\s{1,99})(true|false|\[.*\]) *$", re.MULTILINE | re.IGNORECASE
)


def take_assignments(lines: list[str], draft: Draft) -> list[str]:
    """Read the grid and words that are assigned in code, and give back the lines without them."""
    if not any("=" in line and _ASSIGNMENT.search(line + "[") for line in lines):
        return lines
    text = "\n".join(lines).replace("‘", "'").replace("’", "'")
    text = _QW.sub(lambda qw: "(" + re.sub(r"(\S+)", r"\1,", qw[1][1:-1]) + ")", text)
    rest, done, line = [], 0, 1
    while match := _ASSIGNMENT.search(text, done):
        line += text.count("\n", done, match.start())
        end = _end_of_value(text, match.end(), line)
        if not match["grid"]:
            value = text[match.end() : end].strip("()[] \n")
            draft.add_words(entries(value.replace("\n", ",")), line)
        elif draft.grid:
            raise second_puzzle(line)
        else:
            _read_grid(text[match.end() : end], line + match[0].count("\n"), draft)
            if match["grid"] in ("chars", "board"):
                draft.notation = "code"
        breaks = text.count("\n", match.start(), end)
        rest += [text[done : match.start()], "\n" * breaks]
        done, line = end, line + breaks
    return _without_panel("".join([*rest, text[done:]])).split("\n")


def _without_panel(text: str) -> str:
    """LeetCode's panel sets each value under its label. What it expected beats what a program put out."""
    has_expected = any(result[1].lower() == "expected" for result in _PANEL_RESULT.finditer(text))

    def one_line(result: re.Match[str]) -> str:
        is_beaten = has_expected and result[1].lower() == "output"
        return ("" if is_beaten else f"Output: {result[3]}") + "\n" * result[2].count("\n")

    return _PANEL_RESULT.sub(one_line, _PANEL_INPUT.sub("", text))


def _end_of_value(text: str, start: int, line: int) -> int:
    if not text.startswith(("[", "("), start):
        string = _STRING.match(text, start)
        return string.end() if string else start
    depth = 0
    for bracket in _BRACKET.finditer(text, start):
        depth += 1 if bracket[0] in "[(" else -1
        if depth == 0 and not _NEXT_ROW.match(text, bracket.end()):  # rows may lack an outer bracket
            return bracket.end()
    raise PuzzleError("a bracket that opens here is never closed", line)


def _read_grid(code: str, line: int, draft: Draft) -> None:
    if code.startswith("((") and _INNERMOST.fullmatch(code[1:-1]):  # (qw/AB CD/)
        code = code[1:-1]
    rows, numbers, done = [], [], 0
    for row in _INNERMOST.finditer(code):
        _refuse_stray(code[done : row.start()], line)
        line += code.count("\n", done, row.start())
        rows.append(split_cells(unquoted(" ".join(row[1].split("\n")).strip(MARGIN))))
        numbers.append(line)
        done, line = row.end(), line + row[0].count("\n")
    _refuse_stray(code[done:], line)
    if _INNERMOST.fullmatch(code):  # a flat list, of rows as strings
        strings = entries(" ".join(code[1:-1].split()))
        rows, numbers = list(split_tiles(strings)) if strings else [], numbers * len(strings)
    if not rows:
        raise PuzzleError("the grid has no rows", line)
    draft.grid, draft.row_lines = rectangle(rows, numbers), numbers


def _refuse_stray(code: str, line: int) -> None:
    if stray := _BETWEEN_ROWS.sub(" ", code).strip():
        raise PuzzleError(
            f"{quoted(stray)} stands between the rows of the grid; put each row in brackets", line
        )
