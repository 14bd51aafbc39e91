"""A word search's settings."""

from __future__ import annotations

from solvers.kinds.shared_settings import (
    DICTIONARY_SETTINGS,
    LINE_DIRECTIONS,
    DictionaryKeywords,
    LineKeywords,
)
from solvers.kinds.wordsearch.forbidden import ForbiddenList
from solvers.model.puzzle import Puzzle
from solvers.model.settings import EXPECT, Setting, Settings, one_of, switch
from solvers.model.textfiles import FilePath

MOVES = Setting(
    "moves",
    one_of(["line", "path", "both"]),
    "both",
    "straight lines, bending paths or both (default: both)",
    form="line|path|both",
)
DIAGONALS = switch("diagonals", False, "let a bending path step diagonally")
WRAP = Setting(
    "wrap",
    one_of(["none", "rows", "columns", "both"]),
    "none",
    "let lines run off one edge and on at the other",
    form="none|rows|columns|both",
    implied_by={"WRAP": "both", "NO_WRAP": "none"},
)
MATCH_CASE = switch("match-case", False, "tell capitals from small letters")
ONCE = switch("once", False, "fail unless each word is on exactly one line")
FORBID = Setting[ForbiddenList | None](
    "forbid", ForbiddenList, None, "fail if a word of this list is on a line", form="FILE", flag_only=True
)
SETTINGS = (MOVES, DIAGONALS, WRAP, MATCH_CASE, ONCE, FORBID, LINE_DIRECTIONS, *DICTIONARY_SETTINGS)

_IMPLIED_BY_NOTATION: dict[str, dict[str, object]] = {
    "code": {MOVES.name: "path", MATCH_CASE.name: True},
    "exercism": {MOVES.name: "line"},
}


class WordSearchKeywords(DictionaryKeywords, LineKeywords, total=False):
    moves: str | None
    diagonals: bool | str | None
    wrap: str | None
    match_case: bool | str | None
    once: bool | str | None
    forbid: FilePath | None


def implied_settings(puzzle: Puzzle) -> Settings:
    """A programming exercise has its own rules, and its `Output:` line is an expectation."""
    implied = dict(_IMPLIED_BY_NOTATION.get(puzzle.notation, {}))
    if isinstance(puzzle.output, bool):
        implied[EXPECT.name] = {"traceable": puzzle.output}
    elif puzzle.output is not None:
        implied[EXPECT.name] = {"found": sorted(puzzle.output)}
    return Settings(implied)
