"""The searches under way, whose tasks share the workers with the files."""

from __future__ import annotations

from collections import deque

from solvers.attempt import Attempt
from solvers.dictionary import Dictionary
from solvers.pipeline.backlog import File
from solvers.solution import Task

# Each search's clock runs while it shares the workers, so too many at once would starve them all.
_MOST_AT_ONCE = 4


class RunningSearch:
    def __init__(self, file: File, attempt: Attempt, dictionary: Dictionary) -> None:
        self.file, self.attempt = file, attempt
        self.search = attempt.begin_search(dictionary)
        self.lost_tasks: list[Task] = []


class Searches:
    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self._waiting: deque[tuple[File, Attempt]] = deque()
        self.running: deque[RunningSearch] = deque()

    def add(self, file: File, attempt: Attempt) -> None:
        self._waiting.append((file, attempt))
        self._admit()

    def remove(self, running: RunningSearch) -> None:
        self.running.remove(running)
        self._admit()

    def _admit(self) -> None:
        if self._waiting and len(self.running) < _MOST_AT_ONCE:
            self.running.append(RunningSearch(*self._waiting.popleft(), self._dictionary))

    def next_task(self) -> tuple[RunningSearch, Task] | None:
        """The searches take turns."""
        for _ in range(len(self.running)):
            running = self.running[0]
            self.running.rotate(-1)
            if task := running.lost_tasks.pop() if running.lost_tasks else running.search.next_task():
                return running, task
        return None
