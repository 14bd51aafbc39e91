"""Shares out the puzzles of a collection, and the file's time, among the workers."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from solvers.kinds.solution import Search, Solution
from solvers.model.grid import Grid
from solvers.model.puzzle import Puzzle, Unreadable
from solvers.model.timing import Deadline
from solvers.search.dictionary import Dictionary
from solvers.solving.collection.parts import Done, Parts, Unsolved, prepare_part, refused_part, solve_part
from solvers.solving.preparing import Loaded
from solvers.solving.request import Request

_TASK_SECONDS = 0.1
_LAST_TASKS_SECONDS = 0.2  # how long tasks that were cut short by the deadline get to come back
# A puzzle may take this share of the time that is left, so that a hard one leaves some to the others.
_SHARES = 4


class _Task(NamedTuple):
    parts: dict[int, Unsolved]  # by their places in the file
    seconds: float  # that the file has left
    waiting: int  # puzzles that are in no task yet


class _TaskResult(NamedTuple):
    given: list[int]
    done: dict[int, Done]


def _do(task: _Task, dictionary: Dictionary) -> _TaskResult:
    """A task that proves slow is cut short, so that the rest can be shared out again."""
    deadline, pause = Deadline(task.seconds), Deadline(min(_TASK_SECONDS, task.seconds))
    done: dict[int, Done] = {}
    for number, part in task.parts.items():
        shares = min(task.waiting + len(task.parts) - len(done), _SHARES)
        done[number] = solve_part(part, dictionary, deadline.left() / shares)
        if pause.expired():
            break
    return _TaskResult(list(task.parts), done)


class CollectionSearch(Search[Parts, _TaskResult]):
    def __init__(
        self, stated: Sequence[Puzzle | Unreadable], file: Loaded, request: Request, deadline: Deadline
    ) -> None:
        self._parts: list[Unsolved | Done] = []
        for each in stated:
            deadline.check()
            self._parts.append(prepare_part(each, file, request))
        puzzles = {n: part.puzzle for n, part in enumerate(self._parts) if isinstance(part, Unsolved)}
        self.cells = sum(len(puzzle.grid.text) for puzzle in puzzles.values() if puzzle.grid)
        self._waiting = deque(puzzles)
        self._unsolved = self._task_size = len(puzzles)

    def make_a_start(self, dictionary: Dictionary, seconds: float) -> None:
        """One task, in this process. That is all that most collections need."""
        self.accept(_do(self._take(seconds), dictionary))

    def is_all_solved(self) -> bool:
        return not self._unsolved

    def begin(self, dictionary: Dictionary, deadline: Deadline) -> None:
        self._deadline = deadline

    def next_task(self) -> Callable[[Dictionary], _TaskResult] | None:
        if not self._waiting or self._deadline.expired():
            return None
        self._task_size = min(self._task_size, -(-len(self._waiting) // 2))  # so that workers end together
        return partial(_do, self._take(self._deadline.left()))

    def _take(self, seconds: float) -> _Task:
        numbers = [self._waiting.popleft() for _ in range(min(self._task_size, len(self._waiting)))]
        parts = {n: part for n in numbers if isinstance(part := self._parts[n], Unsolved)}
        return _Task(parts, seconds, len(self._waiting))

    def accept(self, result: _TaskResult) -> None:
        for number, done in result.done.items():
            self._parts[number] = done
        self._unsolved -= len(result.done)
        self._waiting.extendleft(reversed(result.given[len(result.done) :]))
        self._task_size = len(result.done) * (2 if len(result.done) == len(result.given) else 1)

    def is_over(self) -> bool:
        grace = _LAST_TASKS_SECONDS if self._unsolved > len(self._waiting) else 0
        return not self._unsolved or self._deadline.left() + grace <= 0

    def progress(self) -> str:
        return f"{len(self._parts) - self._unsolved:,} of {len(self._parts):,} puzzles"

    def solution(self) -> Solution[Parts]:
        parts = [
            part if isinstance(part, Done) else refused_part(part.verdict, "undecided", "it was not reached")
            for part in self._parts
        ]
        return Solution({"parts": parts}, Grid("", 0, {}), {})
