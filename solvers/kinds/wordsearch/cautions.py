"""Warnings for an answer that is right, but probably not what was meant."""

from __future__ import annotations

from collections.abc import Iterator
from string import punctuation

from solvers.kinds.shared_settings import DICTIONARY_SETTINGS, LINE_DIRECTIONS
from solvers.kinds.solution import Solution
from solvers.kinds.wordsearch.answer import WordSearchAnswer, is_found, only_bends
from solvers.kinds.wordsearch.settings import MATCH_CASE, MOVES, ONCE, WRAP
from solvers.model.display import counted
from solvers.model.errors import quoted
from solvers.model.letters import SQUARE_COUNTS, WILDCARD, unbroken
from solvers.model.puzzle import Puzzle
from solvers.model.settings import EXPECT, KIND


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
