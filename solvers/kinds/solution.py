"""What a kind's solver is given, and what it gives back."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from solvers.model.grid import Grid
from solvers.model.puzzle import Puzzle
from solvers.model.record import Mismatch
from solvers.model.timing import Deadline
from solvers.search.dictionary import Dictionary

Answer = TypeVar("Answer", bound=Mapping[str, object])
TaskResult = TypeVar("TaskResult")


class Question:
    """A puzzle that is ready to solve. A plug-in reads its `rows`, `words` and `settings`."""

    def __init__(self, puzzle: Puzzle, dictionary: Dictionary, deadline: Deadline) -> None:
        self.puzzle, self.dictionary, self.deadline = puzzle, dictionary, deadline
        self.words, self.settings = puzzle.words, puzzle.settings

    @cached_property
    def rows(self) -> list[list[str]]:
        """The rows of tiles, as typed."""
        return self.puzzle.required_grid().rows()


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
        record_fields: Mapping[str, object] = {},
        remarks: Sequence[str] = (),
        failure: str = "",
    ) -> None:
        self.answer = answer
        self.grid = grid  # as it was solved
        self.settings = settings  # all that were in force, defaults included
        self.decided = decided  # if not, the answer holds what was known when time ran out
        self.warnings, self.mismatches = warnings, mismatches
        self.record_fields = record_fields  # for the record itself, beside the answer
        self.remarks = remarks  # lines about those fields, for the text
        self.failure = failure  # why the file counts as failed, although it has this answer


class Search(ABC, Generic[Answer, TaskResult]):
    """A solution that many workers work out together, in short tasks that can be pickled.

    The search itself can be pickled until it has begun.
    """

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

    def run_here(self, dictionary: Dictionary) -> None:
        """Does all the tasks of a search that has begun, in this process."""
        while not self.is_over():
            if task := self.next_task():
                self.accept(task(dictionary))


AnySearch = Search[Any, Any]
