"""From a word search's grid and words to its answer."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from string import punctuation

from solvers.kinds.shared_settings import MIN_LENGTH
from solvers.kinds.solution import Question, Solution
from solvers.kinds.wordsearch.answer import Entry, PlacedLine, WordSearchAnswer
from solvers.kinds.wordsearch.settings import DIAGONALS, MATCH_CASE, MOVES, WRAP
from solvers.model.errors import PuzzleError, quoted
from solvers.model.grid import Grid
from solvers.model.letters import SQUARE_COUNTS, WILDCARD, fold, unbroken
from solvers.model.parsers import KIND
from solvers.model.puzzle import Puzzle
from solvers.search.dictionary import lexicon_of
from solvers.search.lexicon import Lexicon
from solvers.search.lines import Line, cells_along, find_lines
from solvers.search.paths import find_paths

_SHORTEST_DICTIONARY_WORD = 4


def grid_of(puzzle: Puzzle) -> Grid:
    """The grid as it is searched."""
    grid = puzzle.required_grid()
    match_case = puzzle.settings[MATCH_CASE]
    return grid if match_case and puzzle.words else grid.folded()


def solve(question: Question) -> Solution[WordSearchAnswer]:
    puzzle, settings, deadline = question.puzzle, question.settings, question.deadline
    grid, in_force = grid_of(puzzle), settings.in_force(MOVES, DIAGONALS, WRAP, MATCH_CASE)
    spellings = [_spelling(word, settings[MATCH_CASE]) for word in puzzle.words]
    if spellings:
        lexicon, shortest = Lexicon(spellings), 1
    elif settings[MOVES] == "path":
        raise PuzzleError(
            "there are no words to trace; list some, or use kind: boggle for every dictionary word"
        )
    else:
        lexicon, shortest = lexicon_of(question.dictionary), settings[MIN_LENGTH] or _SHORTEST_DICTIONARY_WORD
        in_force |= {
            MATCH_CASE.name: False,
            MIN_LENGTH.name: shortest,
            "dictionary": question.dictionary.name,
        }

    lines: dict[str, list[Line]] = {}
    decided = True
    if settings[MOVES] != "path":
        lines, decided = find_lines(lexicon, grid, settings[WRAP], shortest, deadline)
    if not spellings:
        spellings = sorted(lines)
        lexicon = Lexicon(spellings)

    entries: list[Entry] = [{"word": word} for word in puzzle.words or spellings]
    answer: WordSearchAnswer = {"words": entries}
    if settings[MOVES] != "path":
        for entry, spelling in zip(entries, spellings, strict=True):
            entry["lines"] = [_placed(grid, line) for line in lines.get(spelling, ())]
        answer["covered"], answer["leftover"] = _coverage(grid, lines.values())
        if not decided:
            answer["lines_cut_short"] = True
    if settings[MOVES] != "line":
        paths = find_paths(lexicon, grid, settings[DIAGONALS], deadline)
        decided = decided and not paths.undecided
        for entry, spelling in zip(entries, spellings, strict=True):
            path = paths.found.get(spelling)
            entry["traceable"] = None if spelling in paths.undecided else path is not None
            entry["path"] = None if path is None else list(map(grid.cell, path))
    return Solution(answer, grid, in_force, decided=decided, warnings=list(_cautions(puzzle, grid)))


def _spelling(word: str, match_case: bool) -> str:
    if not (spelling := unbroken(word if match_case else fold(word))):
        raise PuzzleError(f"the word {quoted(word)} has no letters")
    return spelling


def _placed(grid: Grid, line: Line) -> PlacedLine:
    end = cells_along(grid, line)[-1]
    return {"start": grid.cell(line.first), "end": grid.cell(end), "direction": line.direction}


def _coverage(grid: Grid, lines_of_words: Iterable[Sequence[Line]]) -> tuple[int, str]:
    symbols = grid.symbols()
    is_left = bytearray([True]) * len(symbols)
    for lines in lines_of_words:
        for line in lines:
            for cell in cells_along(grid, line):
                is_left[cell] = False
    leftover = "".join(compress(symbols, is_left)).translate(str.maketrans(dict(grid.stand_ins)))
    return is_left.count(False), leftover


def _cautions(puzzle: Puzzle, grid: Grid) -> Iterator[str]:
    """Where the answer is right but probably not what was meant."""
    typed = "".join(puzzle.words)
    for mark in punctuation:
        if mark in typed and unbroken(mark) not in ("", WILDCARD) and mark not in grid.text:
            word = next(word for word in puzzle.words if mark in word)
            yield f"{quoted(word)} cannot be found, as no cell holds {mark!r}"
    if grid.height == 1 and grid.width in SQUARE_COUNTS and KIND not in puzzle.settings:
        yield "this is solved as a word search of one row; if it is a board with claims, add kind: boggle"
    if puzzle.words and puzzle.states(MIN_LENGTH):
        yield "min-length is ignored, as it applies to a word search only when no words are given"
    if puzzle.settings[MATCH_CASE] and not puzzle.words:
        yield "match-case is ignored, as dictionary words have no case"
    if puzzle.settings[WRAP] != "none" and puzzle.settings[MOVES] == "path":
        yield "wrap is ignored, as bending paths do not wrap"
