"""From a word search's grid and words to its answer."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress
from string import punctuation

from solvers.deadline import Deadline
from solvers.dictionary import Dictionary, lexicon_of
from solvers.errors import PuzzleError, quoted
from solvers.grid import Grid
from solvers.letters import SQUARE_COUNTS, WILDCARD, fold, unbroken
from solvers.lexicon import Lexicon
from solvers.paths import find_paths
from solvers.puzzle import Puzzle
from solvers.solution import Answer, Solution
from solvers.wordsearch.lines import Line, cells_along, find_lines

_DEFAULTS = {"moves": "both", "diagonals": False, "wrap": "none", "match-case": False}
_SHORTEST_DICTIONARY_WORD = 4


def solve(puzzle: Puzzle, dictionary: Dictionary, deadline: Deadline) -> Solution:
    settings = {name: puzzle.settings.get(name, default) for name, default in _DEFAULTS.items()}
    moves, wrap = settings["moves"], str(settings["wrap"])
    keeps_case = settings["match-case"] = settings["match-case"] and bool(puzzle.words)
    grid = puzzle.required_grid() if keeps_case else puzzle.required_grid().folded()

    if puzzle.words:
        words = puzzle.words
        spellings = [unbroken(word if keeps_case else fold(word)) for word in words]
        if "" in spellings:
            raise PuzzleError(f"the word {quoted(words[spellings.index('')])} has no letters")
        lexicon = Lexicon(spellings)
        lines, decided = ({}, True) if moves == "path" else find_lines(lexicon, grid, wrap, 1, deadline)
    elif moves == "path":
        raise PuzzleError(
            "there are no words to trace; list some, or use kind: boggle for every dictionary word"
        )
    else:
        shortest = puzzle.settings.get("min-length", _SHORTEST_DICTIONARY_WORD)
        settings |= {"min-length": shortest, "dictionary": dictionary.name}
        lines, decided = find_lines(lexicon_of(dictionary), grid, wrap, shortest, deadline)
        words = spellings = sorted(lines)
        lexicon = Lexicon(spellings)

    entries: list[Answer] = [{"word": word} for word in words]
    answer: Answer = {"words": entries}
    if moves != "path":
        for entry, spelling in zip(entries, spellings, strict=True):
            entry["lines"] = [_placed(grid, line) for line in lines.get(spelling, ())]
        answer |= _coverage(grid, lines.values()) | ({} if decided else {"lines_cut_short": True})
    if moves != "line":
        paths = find_paths(lexicon, grid, bool(settings["diagonals"]), deadline)
        decided = decided and not paths.undecided
        for entry, spelling in zip(entries, spellings, strict=True):
            path = paths.found.get(spelling)
            entry["traceable"] = None if spelling in paths.undecided else path is not None
            entry["path"] = path and list(map(grid.cell, path))
    return Solution(answer, grid, settings, decided, list(_cautions(puzzle, grid, settings)))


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


def _cautions(puzzle: Puzzle, grid: Grid, settings: Mapping[str, object]) -> Iterator[str]:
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
