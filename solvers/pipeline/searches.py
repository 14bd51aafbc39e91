"""The searches under way, whose tasks share the workers with the files."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from solvers.pipeline.backlog import File
from solvers.pipeline.jobs import Context
from solvers.search.dictionary import Dictionary
from solvers.solving.attempt import PendingSearch

# Each search's clock runs while it shares the workers, so too many at once would starve them all.
_MOST_AT_ONCE = 4

Task = Callable[[Dictionary], object]


class RunningSearch:
    def __init__(self, file: File, pending: PendingSearch, dictionary: Dictionary) -> None:
        self.file, self.search = file, pending.search
        self.begun = pending.begin(dictionary)
        self.lost_turns: list[Turn] = []


class Turn(NamedTuple):
    """Losses count by the task, or many workers killed at once would look like one guilty search."""

    running: RunningSearch
    task: Task
    losses: int = 0


class Searches:
    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self._waiting: deque[tuple[File, PendingSearch]] = deque()
        self.running: list[RunningSearch] = []
        self._turns_given = 0

    def add(self, file: File, pending: PendingSearch) -> None:
        self._waiting.append((file, pending))
        self._admit()

    def remove(self, running: RunningSearch) -> None:
        self.running.remove(running)
        self._admit()

    def progress(self) -> list[tuple[str, str]]:
        return [(running.file.source.name, running.search.progress()) for running in self.running]

    def next_turn(self) -> Turn | None:
        for _ in self.running:
            running = self.running[self._turns_given % len(self.running)]
            self._turns_given += 1
            if running.lost_turns:
                return running.lost_turns.pop()
            if task := running.search.next_task():
                return Turn(running, task)
        return None

    def _admit(self) -> None:
        if self._waiting and len(self.running) < _MOST_AT_ONCE:
            self.running.append(RunningSearch(*self._waiting.popleft(), self._dictionary))


def do_task(task: Task, context: Context) -> object:
    return task(context.request.dictionary)
