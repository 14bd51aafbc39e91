"""From a word search's grid and words to its answer."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from string import punctuation

from solvers.kinds.solution import Answer, Solution
from solvers.model.deadline import Deadline
from solvers.model.errors import PuzzleError, quoted
from solvers.model.grid import Grid
from solvers.model.letters import SQUARE_COUNTS, WILDCARD, fold, unbroken
from solvers.model.puzzle import Puzzle
from solvers.model.settings import Settings
from solvers.search.dictionary import Dictionary, lexicon_of
from solvers.search.lexicon import Lexicon
from solvers.search.lines import Line, cells_along, find_lines
from solvers.search.paths import find_paths

_DEFAULTS = {"moves": "both", "diagonals": False, "wrap": "none", "match-case": False}
_SHORTEST_DICTIONARY_WORD = 4


def solve(puzzle: Puzzle, dictionary: Dictionary, deadline: Deadline) -> Solution:
    settings = _settings_in_force(puzzle, dictionary)
    grid = puzzle.required_grid() if settings["match-case"] else puzzle.required_grid().folded()
    spellings = [_spelling(word, settings["match-case"]) for word in puzzle.words]
    lexicon = Lexicon(spellings) if spellings else lexicon_of(dictionary)

    lines: dict[str, list[Line]] = {}
    decided = True
    if settings["moves"] != "path":
        lines, decided = find_lines(lexicon, grid, settings["wrap"], settings.get("min-length", 1), deadline)
    if not spellings:
        spellings = sorted(lines)
        lexicon = Lexicon(spellings)

    entries: list[Answer] = [{"word": word} for word in puzzle.words or spellings]
    answer: Answer = {"words": entries}
    if settings["moves"] != "path":
        for entry, spelling in zip(entries, spellings, strict=True):
            entry["lines"] = [_placed(grid, line) for line in lines.get(spelling, ())]
        answer |= _coverage(grid, lines.values()) | ({} if decided else {"lines_cut_short": True})
    if settings["moves"] != "line":
        paths = find_paths(lexicon, grid, settings["diagonals"], deadline)
        decided = decided and not paths.undecided
        for entry, spelling in zip(entries, spellings, strict=True):
            path = paths.found.get(spelling)
            entry["traceable"] = None if spelling in paths.undecided else path is not None
            entry["path"] = path and list(map(grid.cell, path))
    return Solution(answer, grid, settings, decided, list(_cautions(puzzle, grid, settings)))


def _settings_in_force(puzzle: Puzzle, dictionary: Dictionary) -> Settings:
    settings = {name: puzzle.settings.get(name, default) for name, default in _DEFAULTS.items()}
    if puzzle.words:
        return settings
    if settings["moves"] == "path":
        raise PuzzleError(
            "there are no words to trace; list some, or use kind: boggle for every dictionary word"
        )
    shortest = puzzle.settings.get("min-length", _SHORTEST_DICTIONARY_WORD)
    return settings | {"match-case": False, "min-length": shortest, "dictionary": dictionary.name}


def _spelling(word: str, match_case: bool) -> str:
    if not (spelling := unbroken(word if match_case else fold(word))):
        raise PuzzleError(f"the word {quoted(word)} has no letters")
    return spelling


def _placed(grid: Grid, line: Line) -> Answer:
    end = cells_along(grid, line)[-1]
    return {"start": grid.cell(line.first), "end": grid.cell(end), "direction": line.direction}


def _coverage(grid: Grid, lines_of_words: Iterable[Sequence[Line]]) -> Answer:
    symbols = grid.symbols()
    is_left = bytearray([True]) * len(symbols)
    for lines in lines_of_words:
        for line in lines:
            for cell in cells_along(grid, line):
                is_left[cell] = False
    leftover = "".join(compress(symbols, is_left)).translate(str.maketrans(dict(grid.stand_ins)))
    return {"covered": is_left.count(False), "leftover": leftover}


def _cautions(puzzle: Puzzle, grid: Grid, settings: Settings) -> Iterator[str]:
    """Where the answer is right but probably not what was meant."""
    typed = "".join(puzzle.words)
    for mark in punctuation:
        if mark in typed and unbroken(mark) not in ("", WILDCARD) and mark not in grid.text:
            word = next(word for word in puzzle.words if mark in word)
            yield f"{quoted(word)} cannot be found, as no cell holds {mark!r}"
    if grid.height == 1 and grid.width in SQUARE_COUNTS and "kind" not in puzzle.settings:
        yield "this is solved as a word search of one row; if it is a board with claims, add kind: boggle"
    if puzzle.words and "min-length" in puzzle.setting_lines:
        yield "min-length is ignored, as it applies to a word search only when no words are given"
    if puzzle.settings.get("match-case") and not puzzle.words:
        yield "match-case is ignored, as dictionary words have no case"
    if settings["wrap"] != "none" and settings["moves"] == "path":
        yield "wrap is ignored, as bending paths do not wrap"
