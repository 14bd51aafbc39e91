"""What is wrong with a solved word search, as its maker sees it: missing, repeated and forbidden words."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from hashlib import sha256
from typing import Any

from solvers.kinds.kind import Question, Solution
from solvers.kinds.wordsearch import (
    FORBID,
    MOVES,
    ONCE,
    WRAP,
    Entry,
    WordSearchAnswer,
    forbidden_in,
    is_found,
    is_undecided,
    only_bends,
)
from solvers.kinds.wordsearch.spelling import other_spellings
from solvers.model.display import first_few, line_place
from solvers.model.errors import PuzzleError, explain
from solvers.model.grid import Grid
from solvers.model.letters import fold, unbroken
from solvers.model.puzzle import Guide, Puzzle
from solvers.model.record import Mismatch, PlacedLine, Problem
from solvers.model.settings import EXPECT
from solvers.model.textfiles import read_limited
from solvers.model.timing import Deadline, setting_up
from solvers.reading import read_words
from solvers.search.lexicon import Lexicon
from solvers.search.lines import cells_of, find_lines, placed

_MOST_WORDS_NAMED, _MOST_PLACES_NAMED = 20, 4


def vet(question: Question, solution: Solution[WordSearchAnswer]) -> None:
    """Adds the problems, and a mismatch for each that `once` or `forbid` makes a fault."""
    puzzle, settings, answer = question.puzzle, question.settings, solution.answer
    mismatches: list[Mismatch] = []
    is_strict = bool(settings[ONCE] and question.words and settings[MOVES] != "path")
    problems = list(_words_off_lines(answer)) if is_strict or expects_every_word(puzzle) else []
    if is_strict:
        fewest = 0 if "lines_cut_short" in answer else 1
        mismatches += _mismatches((e for e in answer["words"] if not fewest <= len(e["lines"]) <= 1), 1)
        repeated = [entry for entry in answer["words"] if len(entry["lines"]) > 1]
        problems += _with_places(repeated, "a repeated word", "{} is hidden more than once: {}")
    if settings[ONCE] and not question.words:
        problems.append({"sort": "no word list", "text": "it lists no words, so none were checked"})
    if settings[ONCE] and puzzle.copies:
        mismatches.append({"field": "copies", "expected": 1, "got": 1 + len(puzzle.copies)})
        places = first_few(puzzle.copies, _MOST_PLACES_NAMED)
        problems.append({"sort": "a repeated grid", "text": f"its grid is printed again {places}"})
    forbidden: ForbiddenList | None = settings[FORBID]
    if forbidden:
        finds, finished = forbidden.found_in(solution.grid, settings[WRAP], question.deadline)
        answer["forbidden"] = list(
            _sorted_out(finds, answer["words"] if question.words else [], solution.grid)
        )
        mismatches += _mismatches(forbidden_in(answer), 0)
        problems += _with_places(forbidden_in(answer), "a forbidden word", "the forbidden word {} lies at {}")
        solution.decided &= finished
        solution.settings = {**solution.settings, FORBID.name: os.path.basename(forbidden)}
    solution.mismatches, solution.problems = mismatches, problems


def expects_every_word(puzzle: Puzzle) -> bool:
    """A programming exercise, or a file that says what it expects, may well have words that are not there."""
    return puzzle.notation == "" and EXPECT not in puzzle.settings


def _mismatches(entries: Iterable[Entry], lines: int) -> list[Mismatch]:
    return [
        {"field": f"lines of {entry['word']}", "expected": lines, "got": len(entry["lines"])}
        for entry in entries
    ]


def _words_off_lines(answer: WordSearchAnswer) -> Iterator[Problem]:
    entries = [entry for entry in answer["words"] if not entry.get("lines")]
    if missing := [e["word"] for e in entries if not (is_found(e) or is_undecided(e, answer))]:
        yield {"sort": "a word not found", "text": f"not found: {first_few(missing, _MOST_WORDS_NAMED)}"}
    if bent := [entry["word"] for entry in filter(only_bends, entries)]:
        text = f"on no line, and found only by bending: {first_few(bent, _MOST_WORDS_NAMED)}"
        yield {"sort": "a word found only by bending", "text": text}


def _with_places(entries: Sequence[Entry], sort: str, sentence: str) -> Iterator[Problem]:
    for entry in entries[:_MOST_WORDS_NAMED]:
        places = first_few(list(map(line_place, entry["lines"])), _MOST_PLACES_NAMED, " and ")
        yield {"sort": sort, "text": sentence.format(entry["word"], places)}
    if len(entries) > _MOST_WORDS_NAMED:
        yield {"sort": sort, "text": f"the answer has {len(entries) - _MOST_WORDS_NAMED:,} more like that"}


def _sorted_out(finds: Sequence[Entry], listed: Sequence[Entry], grid: Grid) -> Iterator[Entry]:
    """The lines of a find that lie within one listed word become an entry of their own, which names it."""
    # For each step from a cell to the next: the most cells that a listed word goes on for, and that word.
    reach: dict[tuple[int, ...], tuple[int, str]] = {}
    for entry in listed if finds else ():
        for line in entry.get("lines", ()):
            cells = cells_of(grid, line)
            for way in cells, cells[::-1]:
                for at in range(len(way)):
                    step = tuple(way[at : at + 2])
                    reach[step] = max(reach.get(step, (0, "")), (len(way) - at, entry["word"]))
    for find in finds:
        by_word: dict[str, list[PlacedLine]] = {}
        for line in find["lines"]:
            cells = cells_of(grid, line)
            length, word = reach.get(tuple(cells[:2]), (0, ""))
            by_word.setdefault(word if length >= len(cells) else "", []).append(line)
        for word, lines in sorted(by_word.items()):
            yield {**find, "lines": lines, "within": word} if word else {**find, "lines": lines}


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
