"""The files that wait for a worker, and the results that wait for earlier ones."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from typing import Generic, TypeVar

from solvers.model.timing import Deadline, Pace
from solvers.pipeline.discovery import Source
from solvers.pipeline.jobs import Job


class File:
    """One input, from its discovery to its record."""

    def __init__(self, number: int, source: Source) -> None:
        self.number, self.source = number, source
        self.job: Job | None = None  # once this process has read it
        self.losses = 0  # how often work on it was lost


class Backlog:
    """Reads ahead only as far as the next chunks. A source of None means that nothing is new just now.

    One version of a path is out at a time, so that the newest is the last to be published.
    """

    def __init__(self, sources: Iterable[Source | None]) -> None:
        self._sources: Iterator[Source | None] | None = iter(sources)
        self._versions: dict[str, list[File]] = {}  # of each unfinished path, oldest first
        self._waiting: deque[File] = deque()
        self.pace = Pace()
        self._discovered = 0

    def is_done(self) -> bool:
        return self._sources is None and not self._versions

    def has_waiting(self) -> bool:
        self._look_ahead(1)
        return bool(self._waiting)

    def holds_one_file(self) -> bool:
        self._look_ahead(2)
        return self._sources is None and self._discovered == 1

    def is_finished(self, file: File) -> bool:
        return file not in self._versions.get(file.source.path, ())

    def has_changed(self, file: File) -> bool:
        """Has a watch found it again?"""
        return any(later.source.name == file.source.name for later in self._versions[file.source.path][1:])

    def take(self, workers: int) -> list[File]:
        """The next chunk. A file that was lost with its worker goes alone, so that the blame is its own."""
        self._look_ahead(self.pace.usual * workers)
        size = self.pace.size(len(self._waiting), workers)
        chunk = [self._waiting.popleft()] if size else []
        while 0 < len(chunk) < size and not (chunk[0].losses or self._waiting[0].losses):
            chunk.append(self._waiting.popleft())
        return chunk

    def put_back(self, files: Sequence[File]) -> None:
        self._waiting.extendleft(reversed(files))

    def finish(self, file: File) -> None:
        if later := self._versions.pop(file.source.path, [])[1:]:
            self._versions[file.source.path] = later
            self._waiting.appendleft(later[0])

    def _look_ahead(self, files: int) -> None:
        while self._sources and len(self._waiting) < files:
            try:
                source = next(self._sources)
            except StopIteration:
                source = self._sources = None
            if source is None:
                return
            file = File(self._discovered, source)
            self._discovered += 1
            if source.path in self._versions:
                self._versions[source.path].append(file)
            else:
                self._versions[source.path] = [file]
                self._waiting.append(file)


Item = TypeVar("Item")


class InOrder(Generic[Item]):
    """Items are numbered from 0. None waits more than `longest_hold` seconds for earlier ones."""

    def __init__(self, longest_hold: float) -> None:
        self._longest_hold = longest_hold
        self._held: list[tuple[int, Deadline, Item]] = []
        self._next = 0

    def add(self, number: int, item: Item) -> None:
        heappush(self._held, (number, Deadline(self._longest_hold), item))

    def release(self, everything: bool = False) -> Iterator[Item]:
        while self._held and (everything or self._held[0][0] <= self._next or self._held[0][1].expired()):
            number, _, item = heappop(self._held)
            self._next = max(self._next, number + 1)
            yield item
