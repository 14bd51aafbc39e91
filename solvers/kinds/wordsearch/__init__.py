"""Word searches: along straight lines, along bending paths, or both."""

from typing import Any, TypedDict

from solvers.kinds.common import DICTIONARY_SETTINGS, LINE_DIRECTIONS
from solvers.kinds.kind import Kind, field_of, parts_in
from solvers.model.display import MARKED_GRID_COLOURS
from solvers.model.letters import GAP, graphemes, is_letters
from solvers.model.puzzle import Puzzle
from solvers.model.record import Cell, PlacedLine
from solvers.model.settings import EXPECT, Setting, Settings, one_of, switch
from solvers.model.timing import lazy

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
ONCE = switch("once", False, "fail unless each word and puzzle appears once")
FORBID = Setting[Any](
    "forbid",
    lazy("solvers.kinds.wordsearch.vet:ForbiddenList"),
    None,
    "fail if a word of this list is on a line",
    form="FILE",
    flag_only=True,
)
SETTINGS = (MOVES, DIAGONALS, WRAP, MATCH_CASE, ONCE, FORBID, LINE_DIRECTIONS, *DICTIONARY_SETTINGS)

_IMPLIED_BY_NOTATION: dict[str, dict[str, object]] = {
    "code": {MOVES.name: "path", MATCH_CASE.name: True},
    "exercism": {MOVES.name: "line"},
}


def implied_settings(puzzle: Puzzle) -> Settings:
    """A programming exercise has its own rules, and its `Output:` line is an expectation."""
    implied = dict(_IMPLIED_BY_NOTATION.get(puzzle.notation, {}))
    if isinstance(puzzle.output, bool):
        implied[EXPECT.name] = {"traceable": puzzle.output}
    elif puzzle.output is not None:
        implied[EXPECT.name] = {"found": sorted(puzzle.output)}
    return Settings(implied)


# The answer, whose fields depend on the setting `moves`

# `as` cannot name a field in a class.
_Respelt = TypedDict("_Respelt", {"as": str}, total=False)


class _Places(_Respelt, total=False):
    lines: list[PlacedLine]
    traceable: bool | None  # None if time ran out
    path: list[Cell] | None
    within: str  # for a forbidden word, the listed word whose line holds these lines


class Entry(_Places):
    word: str


class _AboutLines(TypedDict, total=False):
    covered: int
    leftover: str
    lines_cut_short: bool
    forbidden: list[Entry]


class WordSearchAnswer(_AboutLines):
    words: list[Entry]


def is_found(entry: Entry) -> bool:
    return bool(entry.get("lines") or entry.get("traceable"))


def only_bends(entry: Entry) -> bool:
    """Was it sought on lines too, and found only along a path?"""
    return entry.get("lines") == [] and bool(entry.get("traceable"))


def is_undecided(entry: Entry, answer: WordSearchAnswer) -> bool:
    return not is_found(entry) and (entry.get("traceable", False) is None or "lines_cut_short" in answer)


def forbidden_in(answer: WordSearchAnswer) -> list[Entry]:
    """The finds that a new filling could mend."""
    return [entry for entry in answer.get("forbidden", ()) if "within" not in entry]


def measure(answer: WordSearchAnswer, field: str, expected: object) -> object:
    """Besides the answer's own fields, an expectation may name `found` and `traceable`."""
    found = [entry["word"] for entry in filter(is_found, answer["words"])]
    if field == "traceable":
        return len(found) == len(answer["words"])
    if field == "found":
        return sorted(set(found)) if isinstance(expected, list) else len(found)
    return field_of(answer, field)


# The kind

_MOST_DOTS = 0.02  # of the cells; with more, a grid that has no words is a map


def _fits(puzzle: Puzzle) -> bool:
    if puzzle.grid is None:
        return False
    if puzzle.words:
        return True
    text = puzzle.grid.text
    strays = {GAP, "."} if text.count(".") < _MOST_DOTS * len(text) else {GAP}
    return all(map(_is_one_letter, set(puzzle.grid.tiles().values()) - strays))


def _is_one_letter(tile: str) -> bool:
    return is_letters(tile) and len(graphemes(tile)) == 1


WORD_SEARCH = Kind[WordSearchAnswer](
    "wordsearch",
    **parts_in(__name__),
    settings=SETTINGS,
    fits=_fits,
    guess=(
        "no words or kind were given, so this is a guess: a word search for every dictionary word "
        "(for a Boggle board on each line, add --kind boards)"
    ),
    takes_any_symbols=False,
    implied_settings=implied_settings,
    measure=measure,
    is_tabled=True,
    colours={
        **MARKED_GRID_COLOURS,
        r"NOT FOUND$|NOT ON A LINE|^Forbidden words:$": "red",
        r"UNDECIDED: .*|bending:": "yellow",
        r"^Cells are .*": "dim",
    },
)
