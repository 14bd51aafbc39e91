"""What is amiss in a solved word search: the faults that its maker asks about, and likely slips."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from functools import cached_property
from hashlib import sha256
from string import punctuation
from typing import Any

from solvers.kinds.common import DICTIONARY_SETTINGS, LINE_DIRECTIONS
from solvers.kinds.kind import Question, Solution
from solvers.kinds.wordsearch import (
    FORBID,
    MATCH_CASE,
    MOVES,
    ONCE,
    WRAP,
    Entry,
    WordSearchAnswer,
    is_found,
    only_bends,
)
from solvers.kinds.wordsearch.spelling import other_spellings
from solvers.model.display import counted
from solvers.model.errors import PuzzleError, explain, quoted
from solvers.model.grid import Grid
from solvers.model.letters import SQUARE_COUNTS, WILDCARD, fold, unbroken
from solvers.model.puzzle import Guide, Puzzle
from solvers.model.record import Mismatch
from solvers.model.settings import EXPECT, KIND
from solvers.model.textfiles import read_limited
from solvers.model.timing import Deadline, setting_up
from solvers.reading import read_words
from solvers.search.lexicon import Lexicon
from solvers.search.lines import find_lines, placed

# A maker's checks: each word is hidden once, and no forbidden word is hidden at all


def vet(question: Question, solution: Solution[WordSearchAnswer]) -> None:
    """Adds a mismatch for each word at fault."""
    settings, answer = question.settings, solution.answer
    mismatches: list[Mismatch] = []
    if settings[ONCE] and question.words and settings[MOVES] != "path":
        fewest = 0 if "lines_cut_short" in answer else 1
        mismatches += _mismatches((e for e in answer["words"] if not fewest <= len(e["lines"]) <= 1), 1)
    forbidden: ForbiddenList | None = settings[FORBID]
    if forbidden:
        answer["forbidden"], finished = forbidden.found_in(solution.grid, settings[WRAP], question.deadline)
        mismatches += _mismatches(answer["forbidden"], 0)
        solution.decided &= finished
        solution.settings = {**solution.settings, FORBID.name: os.path.basename(forbidden)}
    solution.mismatches = mismatches


def _mismatches(entries: Iterable[Entry], lines: int) -> list[Mismatch]:
    return [
        {"field": f"lines of {entry['word']}", "expected": lines, "got": len(entry["lines"])}
        for entry in entries
    ]


class ForbiddenList:
    """The file is read at once, and travels to workers as its words. Raises PuzzleError."""

    def __init__(self, path: str, words: str | None = None) -> None:
        try:
            self._path, self._text = path, _words_of(read_limited(path)) if words is None else words
        except OSError as error:
            raise PuzzleError(f"cannot read it: {explain(error)}") from None
        if not any(map(str.isalpha, self._text)):
            raise PuzzleError("it holds no words")

    def __fspath__(self) -> str:
        return self._path

    def __repr__(self) -> str:
        """It goes into each record's key, so an edit of the list has every puzzle checked again."""
        return f"<ForbiddenList {sha256(self._text.encode()).hexdigest()}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return ForbiddenList, (self._path, self._text)

    def found_in(self, grid: Grid, wrap: str, deadline: Deadline) -> tuple[list[Entry], bool]:
        """The words that are on a line, in any direction and case; and whether time sufficed."""
        grid = grid.folded()
        lines, finished = find_lines(self._lexicon, grid, wrap, 1, deadline)
        entries: list[Entry] = [
            {"word": word, "lines": [placed(grid, line) for line in lines[word]]} for word in sorted(lines)
        ]
        others = other_spellings(self._accented, set("".join(grid.tiles().values())))
        if word_of := {other: word for word in others for other in others[word] if other not in lines}:
            lines, finished = find_lines(Lexicon(list(word_of), str), grid, wrap, 1, deadline)
            entries += [
                {"word": word_of[other], "as": other, "lines": [placed(grid, line) for line in lines[other]]}
                for other in sorted(lines)
            ]
        return entries, finished

    @cached_property
    def _lexicon(self) -> Lexicon:
        with setting_up():
            return Lexicon(self._text.split("\n"), str)

    @cached_property
    def _accented(self) -> list[str]:
        return [] if self._text.isascii() else [word for word in self._lexicon.words if not word.isascii()]


def _words_of(data: bytes) -> str:
    """One a line, in capitals. With no grid to ask, spaces part words only in a list of one entry.

    >>> _words_of(b"# rude\\n1. rat, old goat\\n").split(), _words_of(b"rat goat").split()
    (['RAT', 'OLDGOAT'], ['RAT', 'GOAT'])
    """
    entries = read_words(data, Guide(dict))
    return fold("\n".join(filter(None, map(unbroken, entries[0].split() if len(entries) == 1 else entries))))


# Warnings for an answer that is right


def cautions(puzzle: Puzzle, solution: Solution[WordSearchAnswer]) -> Iterator[str]:
    grid, settings, entries = solution.grid, puzzle.settings, solution.answer["words"]
    found = sum(map(is_found, entries))
    # A programming exercise, or a file that says what it expects, may well be about words that are not there.
    may_be_misread = puzzle.how_read and puzzle.notation == "" and EXPECT not in settings
    if may_be_misread and solution.decided and 2 * found < len(entries):
        yield f"only {found:,} of {counted(len(entries), 'word')} found; check the reading: {puzzle.how_read}"
    typed = "".join(puzzle.words)
    for mark in punctuation:
        if mark in typed and unbroken(mark) not in ("", WILDCARD) and mark not in grid.text:
            word = next(word for word in puzzle.words if mark in word)
            yield f"{quoted(word)} cannot be found, as no cell holds {mark!r}"
    if grid.height == 1 and grid.width in SQUARE_COUNTS and KIND not in settings:
        yield "this is solved as a word search of one row; if it is a board with claims, add kind: boggle"
    if LINE_DIRECTIONS in settings and MOVES not in settings and any(map(only_bends, entries)):
        yield "directions does not bind a bending path; to allow straight lines alone, add moves: line"
    yield from _settings_without_effect(puzzle)


def _settings_without_effect(puzzle: Puzzle) -> Iterator[str]:
    settings = puzzle.settings
    if puzzle.words:
        for setting in filter(puzzle.states, DICTIONARY_SETTINGS):
            yield f"{setting.name} is ignored, as it applies to a word search only when no words are given"
    else:
        if settings[MATCH_CASE]:
            yield "match-case is ignored, as dictionary words have no case"
        if settings[ONCE]:
            yield "once is ignored, as no words are listed"
    if settings[MOVES] == "path":
        if settings[WRAP] != "none":
            yield "wrap is ignored, as bending paths do not wrap"
        for line_setting in filter(settings.__contains__, (ONCE, LINE_DIRECTIONS)):
            yield f"{line_setting.name} is ignored, as it applies to straight lines, and moves is path"
