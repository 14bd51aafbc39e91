"""What a kind of puzzle gives back."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, runtime_checkable

if TYPE_CHECKING:
    from solvers.model.deadline import Deadline
    from solvers.model.grid import Grid
    from solvers.model.settings import Settings
    from solvers.search.dictionary import Dictionary

Answer = dict[str, Any]  # as the record holds it


class Solution(NamedTuple):
    answer: Answer
    grid: Grid  # as it was solved
    settings: Settings  # all that were in force, defaults included
    decided: bool = True  # if not, the answer holds what was known when time ran out
    warnings: Sequence[str] = ()


Task = Callable[["Dictionary"], Any]  # short and picklable, so that any worker can take it


@runtime_checkable
class Search(Protocol):
    """A solution that is worked out by many tasks. It can be pickled until it has begun."""

    def begin(self, dictionary: Dictionary, deadline: Deadline) -> None: ...

    def next_task(self) -> Task | None:
        """More work, if there is any to give out now."""

    def accept(self, result: Any) -> None:
        """Takes what one of its tasks gave."""

    def is_over(self) -> bool: ...

    def progress(self) -> str: ...

    def solution(self) -> Solution:
        """The best so far."""


class Mark(NamedTuple):
    """Something found, for drawing: each stroke runs through some cells, as [row, column]."""

    label: str
    note: str
    strokes: Sequence[Sequence[Sequence[int]]]


class Picture(NamedTuple):
    grid: Grid
    marks: Sequence[Mark]
    overlaid: bool = True  # if not, the marks would hide each other, and are shown one at a time
