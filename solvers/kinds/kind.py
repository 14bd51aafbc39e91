"""A kind of puzzle: what its solver is given, what that gives back, and all else there is to know of it."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from solvers.model.display import MarkedGrid
from solvers.model.grid import Grid
from solvers.model.puzzle import Contents, Guide, Puzzle
from solvers.model.record import Mismatch, Problem
from solvers.model.settings import Setting, Settings
from solvers.model.timing import Deadline, lazy
from solvers.search.dictionary import Dictionary

Answer = TypeVar("Answer", bound=Mapping[str, object])
TaskResult = TypeVar("TaskResult")


class Question:
    """A puzzle that is ready to solve. A plug-in reads its `text` or `rows`, its `words` and `settings`."""

    def __init__(self, puzzle: Puzzle, dictionary: Dictionary, deadline: Deadline) -> None:
        self.puzzle, self.dictionary, self.deadline = puzzle, dictionary, deadline
        self.words, self.settings = puzzle.words, puzzle.settings

    @cached_property
    def rows(self) -> list[list[str]]:
        """The rows of tiles, as typed. For a raw kind, the characters of each line."""
        text = self.puzzle.text
        return self.puzzle.required_grid().rows() if text is None else list(map(list, text.splitlines()))

    @property
    def text(self) -> str:
        """The file's text, without its settings."""
        if self.puzzle.text is None:
            raise AttributeError("only a Kind with raw=True gets the text")
        return self.puzzle.text


class Solution(Generic[Answer]):
    """An answer, and what the record and the text need beside it."""

    def __init__(
        self,
        answer: Answer,
        grid: Grid,
        settings: Mapping[str, object],
        *,
        decided: bool = True,
        warnings: Sequence[str] = (),
        mismatches: Sequence[Mismatch] = (),
        problems: Sequence[Problem] = (),
        record_fields: Mapping[str, object] = {},
        remarks: Sequence[str] = (),
        failure: str = "",
    ) -> None:
        self.answer = answer
        self.grid = grid  # as it was solved
        self.settings = settings  # all that were in force, defaults included
        self.decided = decided  # if not, the answer holds what was known when time ran out
        self.warnings, self.mismatches = warnings, mismatches
        self.problems = problems  # they put the mismatches in words, and may tell of more
        self.record_fields = record_fields  # for the record itself, beside the answer
        self.remarks = remarks  # lines about those fields, for the text
        self.failure = failure  # why the file counts as failed, although it has this answer


class Search(ABC, Generic[Answer, TaskResult]):
    """A solution that many workers work out together, in short tasks that can be pickled.

    The search itself can be pickled until it has begun.
    """

    progress_key = ""  # if its progress is worth keeping: a digest of all that the progress depends on

    def saved_progress(self) -> bytes:
        return b""

    def resume(self, progress: bytes) -> None:
        """Takes what a search with the same key has saved, before it begins."""

    @abstractmethod
    def begin(self, dictionary: Dictionary, deadline: Deadline) -> None: ...

    @abstractmethod
    def next_task(self) -> Callable[[Dictionary], TaskResult] | None:
        """More work, if there is any to give out now."""

    @abstractmethod
    def accept(self, result: TaskResult) -> None:
        """Takes what one of its tasks gave."""

    @abstractmethod
    def is_over(self) -> bool: ...

    @abstractmethod
    def progress(self) -> str: ...

    @abstractmethod
    def solution(self) -> Solution[Answer]:
        """The best so far."""

    def solved_here(self, dictionary: Dictionary, deadline: Deadline) -> Solution[Answer]:
        """Does all of the search in this process."""
        self.begin(dictionary, deadline)
        while not self.is_over():
            if task := self.next_task():
                self.accept(task(dictionary))
        return self.solution()


AnySearch = Search[Any, Any]


def field_of(answer: Mapping[str, object], field: str, expected: object = None) -> object:
    """What `expect:` compares: a field of the answer, or the length of a list that no text is expected of.

    >>> field_of({"total": 7}, "total"), field_of({"cells": [3, 4]}, "cells")
    (7, 2)
    """
    value = next((value for name, value in answer.items() if name.lower() == field), None)
    if not isinstance(value, list):
        return value
    return _with_commas(value) if isinstance(expected, str) else len(value)


def _with_commas(items: Iterable[object]) -> str:
    """As Advent of Code wants a list typed in."""
    return ",".join(map(str, items))


def _fields_in_a_line(answer: Mapping[str, object]) -> str:
    """
    >>> _fields_in_a_line({"total": 7, "cells": [3, 4], "part2": [6, 1]})
    'total: 7, cells: 2, part2: 6,1'
    """

    def in_brief(field: str, value: object) -> object:
        if field in ("part1", "part2") and isinstance(value, list):
            return _with_commas(value)
        return len(value) if isinstance(value, list | dict) else value

    return ", ".join(f"{field}: {in_brief(field, value)}" for field, value in answer.items())


def _a_line_for_each_field(solution: Solution[Answer]) -> Iterable[str]:
    """Text of several lines, such as a drawing, starts below its field."""
    for field, value in solution.answer.items():
        lines = str(value).splitlines()
        yield from [f"{field}:", *lines] if len(lines) > 1 else [f"{field}: {''.join(lines)}"]


def _bare_grid(puzzle: Puzzle, answer: object) -> MarkedGrid:
    return MarkedGrid(puzzle.required_grid(), [])


class Kind(Generic[Answer]):
    """A kind of puzzle. Only `name` and `solve` are required.

    `solve` gives the answer as a dictionary of JSON values. `settings` become lines, flags and keywords.
    `headline` puts an answer in one line, for a batch and its reports. In a plug-in file, a kind claims
    the `files` whose names match a pattern. A `raw` one gets their text, unread. docs/new-kinds.md has more.
    """

    def __init__(
        self,
        name: str,
        solve: Callable[[Question], Answer | Solution[Answer] | Search[Answer, Any]],
        *,
        settings: Sequence[Setting[object]] = (),
        headline: Callable[[Answer], str] = _fields_in_a_line,
        files: str | Iterable[str] = (),
        raw: bool = False,
        # Recognising it
        fits: Callable[[Puzzle], bool] = lambda puzzle: False,
        guess: str = "",
        may_be: Callable[[Puzzle], bool] = lambda puzzle: True,
        read: Callable[[bytes, Guide], Contents | None] | None = None,
        heeds_names: bool = True,
        heeds_folders: bool = True,
        takes_words: bool = True,
        takes_any_symbols: bool = True,
        expects_board: bool = False,
        implied_settings: Callable[[Puzzle], Settings] = lambda puzzle: Settings(),
        # Checking and showing its answer
        measure: Callable[[Answer, str, object], object] = field_of,
        describe: Callable[[Solution[Answer]], Iterable[str]] = _a_line_for_each_field,
        colours: Mapping[str, str] = {},
        draw: Callable[[Puzzle, Answer], MarkedGrid] = _bare_grid,
        is_tabled: bool = False,
    ) -> None:
        self.name, self.solve, self.headline = name, solve, headline
        self.settings = {setting.name: setting for setting in settings}
        self.files = [files] if isinstance(files, str) else list(map(os.fspath, files))
        self.raw = raw
        self.fits = fits  # whether a file that names no kind looks like this one
        self.guess = guess  # the warning, if a bare grid that fits is weak evidence
        self.heeds_names = heeds_names  # its name in that of a file is a hint
        self.heeds_folders = heeds_folders  # and so is its name in that of a folder
        self.may_be = may_be  # for any other puzzle, such a hint is passed over
        self.read = read  # tried before the general reader, on a file that is told to be of this kind
        self.takes_words = takes_words
        self.takes_any_symbols, self.expects_board = takes_any_symbols, expects_board  # see Guide
        self.implied_settings = implied_settings  # by the notation that the file is written in
        self.measure = measure  # the value of a field that `expect:` names
        self.describe = describe  # the lines of the answer's text
        self.colours = colours  # a style of the rich library for each pattern in that text
        self.draw = draw
        self.is_tabled = is_tabled  # a run that has one of these writes puzzles.csv

    def __repr__(self) -> str:
        return f"<Kind {self.name}>"


AnyKind = Kind[Any]


def parts_in(package: str) -> dict[str, Any]:
    """The arguments that a built-in kind has in its `solve` and `show`.

    Most puzzles load a kind only to rule it out, so those are loaded when they are first called.
    """
    shown = {name: lazy(f"{package}.show:{name}") for name in ("headline", "describe", "draw")}
    return {"solve": lazy(f"{package}.solve:solve"), **shown}
