"""Warnings for a word search whose answer is right, but may not be what its user meant to ask."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from random import Random
from string import punctuation

from solvers.kinds.common import DICTIONARY_SETTINGS, LINE_DIRECTIONS, MIN_LENGTH, OTHER_LANGUAGE, list_rules
from solvers.kinds.kind import Question, Solution
from solvers.kinds.wordsearch import (
    DIAGONALS,
    MATCH_CASE,
    MOVES,
    ONCE,
    WRAP,
    WordSearchAnswer,
    is_found,
    only_bends,
)
from solvers.kinds.wordsearch.spelling import as_typed
from solvers.kinds.wordsearch.vet import expects_every_word
from solvers.model.display import counted, first_few
from solvers.model.errors import quoted
from solvers.model.grid import Grid
from solvers.model.letters import SQUARE_COUNTS, WILDCARD, unbroken
from solvers.model.puzzle import Puzzle
from solvers.model.settings import KIND
from solvers.search.dictionary import is_bundled, lexicon_of
from solvers.search.lexicon import Lexicon
from solvers.search.lines import find_lines
from solvers.search.paths import find_paths

# A second search is made only where it is quick.
_MOST_CELLS, _MOST_MISSING, _SECONDS_TO_LOOK = 10_000, 200, 0.05
_MOSTLY_STRAIGHT = 4  # words on lines for each that needs diagonals; then those are there by chance
_SHUFFLES, _LONGEST_BY_CHANCE = 4, 4
# Other languages share words with English, so their grids have a few long ones too.
_FEWEST_CELLS, _SHARED_LETTERS_A_CELL, _MOST_SHARED_LETTERS = 36, 0.05, 15


def cautions(question: Question, solution: Solution[WordSearchAnswer]) -> Iterator[str]:
    puzzle, settings = question.puzzle, question.settings
    grid, entries = solution.grid, solution.answer["words"]
    found = sum(map(is_found, entries))
    may_surprise = solution.decided and expects_every_word(puzzle)
    if may_surprise and puzzle.how_read and 2 * found < len(entries):
        yield f"only {found:,} of {counted(len(entries), 'word')} found; check the reading: {puzzle.how_read}"
    if may_surprise and grid.height * grid.width <= _MOST_CELLS:
        yield from (_about_diagonals if puzzle.words else _about_chance)(question, solution)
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


def _about_diagonals(question: Question, solution: Solution[WordSearchAnswer]) -> Iterator[str]:
    settings, entries = question.settings, solution.answer["words"]
    missing = [entry["word"] for entry in entries if not is_found(entry)][:_MOST_MISSING]
    if not missing or DIAGONALS in settings or settings[ONCE] or settings[MOVES] == "line":
        return
    word_of = dict(zip(as_typed(missing, settings[MATCH_CASE]), missing, strict=True))
    deadline = question.deadline.after(min(_SECONDS_TO_LOOK, question.deadline.left()))
    traced = find_paths(Lexicon(list(word_of), letters_of=str), solution.grid, True, deadline).found
    words = [quoted(word) for spelling, word in word_of.items() if spelling in traced]
    if words and sum(bool(entry.get("lines")) for entry in entries) <= _MOSTLY_STRAIGHT * len(words):
        yield (
            f"{first_few(words, 3)} can be traced with diagonal steps; to allow those, add --diagonals, "
            "or --kind boggle to score the words as claims"
        )


def _about_chance(question: Question, solution: Solution[WordSearchAnswer]) -> Iterator[str]:
    """Compares the long words that were found with those in the same letters, shuffled."""
    grid, settings, symbols = solution.grid, question.settings, solution.grid.symbols()
    if not (is_bundled(question.dictionary) and symbols.isascii() and len(symbols) >= _FEWEST_CELLS):
        return
    lexicon, random = lexicon_of(question.dictionary, list_rules(settings)), Random(0)
    shortest = max(settings[MIN_LENGTH] or 0, _LONGEST_BY_CHANCE + 1)

    def evidence(words: Iterable[str]) -> int:
        return sum(max(len(word) - _LONGEST_BY_CHANCE, 0) for word in words)

    def by_chance() -> int:
        letters = "".join(random.sample(symbols, len(symbols)))
        rows = [letters[at : at + grid.width] for at in range(0, len(letters), grid.width)]
        wrap, ways = settings[WRAP], settings[LINE_DIRECTIONS]
        return evidence(find_lines(lexicon, Grid.from_rows(rows), wrap, shortest, question.deadline, ways)[0])

    usual = sum(by_chance() for _ in range(_SHUFFLES)) / _SHUFFLES
    shared = min(_SHARED_LETTERS_A_CELL * len(symbols), _MOST_SHARED_LETTERS)
    if evidence(entry["word"] for entry in solution.answer["words"]) <= usual + 3 * usual**0.5 + shared:
        yield f"this is little more than chance would put in any grid; {OTHER_LANGUAGE}"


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
