"""The files that wait for a worker, handed out in chunks."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Sequence

from solvers.pipeline.discovery import Source
from solvers.pipeline.jobs import Job

_LARGEST_CHUNK = 128


class File:
    """One input, from its discovery to its record."""

    def __init__(self, number: int, source: Source) -> None:
        self.number, self.source = number, source
        self.job: Job | None = None  # once this process has read it
        self.losses = 0  # how often work on it was lost


class Backlog:
    """Reads ahead only as far as the next chunks. A source of None means that nothing is new just now."""

    def __init__(self, sources: Iterable[Source | None]) -> None:
        self._sources: Iterator[Source | None] | None = iter(sources)
        self._waiting: deque[File] = deque()
        self._chunk_size = 1
        self.discovered = 0

    @property
    def is_exhausted(self) -> bool:
        return self._sources is None and not self._waiting

    def look_ahead(self, files: int) -> None:
        while self._sources and len(self._waiting) < files:
            try:
                source = next(self._sources)
            except StopIteration:
                source = self._sources = None
            if source is None:
                return
            self._waiting.append(File(self.discovered, source))
            self.discovered += 1

    def holds_one_file(self) -> bool:
        self.look_ahead(2)
        return self._sources is None and self.discovered == 1

    def take(self, workers: int) -> list[File]:
        """The next chunk. A file that was lost with its worker goes alone, so that the blame is its own."""
        self.look_ahead(self._chunk_size * workers)
        size = min(self._chunk_size, -(-len(self._waiting) // workers))
        chunk = [self._waiting.popleft()] if size else []
        while 0 < len(chunk) < size and not (chunk[0].losses or self._waiting[0].losses):
            chunk.append(self._waiting.popleft())
        return chunk

    def put_back(self, files: Sequence[File]) -> None:
        self._waiting.extendleft(reversed(files))

    def pace(self, done: int, given: int) -> None:
        """Chunks grow while workers get through them, and shrink when they do not."""
        self._chunk_size = done if done < given else min(max(2 * done, self._chunk_size), _LARGEST_CHUNK)
