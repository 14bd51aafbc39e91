"""Solves each upload as a batch of one file, on a pool that it borrows.

So a request has a batch's time limit and its recovery from a dead worker, and yet waits for no other request.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import lru_cache, partial
from threading import Lock
from typing import Any, NamedTuple

from solvers.kinds import settings_of_files
from solvers.model.errors import PuzzleError, did_you_mean, quoted
from solvers.model.record import as_json
from solvers.model.settings import EXPLAIN, setting_name
from solvers.pipeline.batch import Batch, Finished
from solvers.pipeline.discovery import Protected, Source
from solvers.pipeline.pool import Pool, usable_cores
from solvers.pipeline.store import NoStore
from solvers.pipeline.workers import Context, Lost, Overrun, Work, Workers, WorkersError
from solvers.serving.view import Carried, view_of
from solvers.solving.preparing import Loaded
from solvers.solving.request import Request, make_request

_MOST_AT_ONCE, _MOST_IDLE_POOLS = 16, 3
_TICK = 0.05
_WORD, _LANGUAGE = "word", "language"
_SAMPLE = b'{"grid": ["SNOW", "ELFX", "TOYS"], "words": ["ELF"]}'


class Asked(NamedTuple):
    """What one request asks, beyond the server's own flags."""

    settings: Mapping[str, str] = {}
    words: Sequence[str] = ()
    language: str = ""
    is_for_page: bool = False
    carried: Carried | None = None  # if it is a correction, whose words are its own

    @classmethod
    def of(cls, parameters: Sequence[tuple[str, str]], flags: Request) -> Asked:
        """A request may say only what a puzzle's file may, so it can name no file. Raises PuzzleError."""
        named = [(setting_name(name), value) for name, value in parameters]
        allowed = [*settings_of_files(*flags.kinds.own()), EXPLAIN.name, _WORD, _LANGUAGE]
        for name, _ in named:
            if name not in allowed:
                raise PuzzleError(f"a request cannot set {quoted(name)}; {did_you_mean(name, allowed)}")
        settings = {name: value for name, value in named if name not in (_WORD, _LANGUAGE)}
        return cls(
            settings, [value for name, value in named if name == _WORD], dict(named).get(_LANGUAGE, "")
        )

    def request(self, flags: Request) -> Request:
        """Raises PuzzleError."""
        own = make_request(self.settings, self.words, kinds=flags.kinds)
        request = flags._replace(settings=flags.settings | own.settings, keeps_pictures=self.is_for_page)
        if self.words or self.carried:
            request = request._replace(words=own.words, spare_words=())
        if self.language:
            other = _in_language(self.language)
            request = request._replace(dictionary=other.dictionary, language=other.language)
        return request


@lru_cache(4)
def _in_language(language: str) -> Request:
    """Kept, as a dictionary takes longer to build than to use."""
    return make_request({}, language=language)


def _as_asked(asked: Asked, work: Work, context: Context) -> Any:
    return work(context._replace(request=asked.request(context.request)))


class Upload:
    """One request's file, and how its solving is going."""

    def __init__(self, name: str, data: bytes, asked: Asked) -> None:
        self.source = Source(name, os.path.join(os.sep, name), is_stream=True, upload=data)
        self.asked = asked
        self.progress = ""
        self.is_stopped = False


class _Borrowed(Workers):
    """A pool, while it works for one request."""

    def __init__(self, pool: Pool, asked: Asked, share: Callable[[], int]) -> None:
        self._pool, self._asked, self._share = pool, asked, share

    @property
    def size(self) -> int:
        return self._share()

    def start(self, number: int, work: Work, is_urgent: bool = False) -> None:
        self._pool.start(number, partial(_as_asked, self._asked, work))

    def collect(self, seconds: float) -> list[tuple[int, Any]]:
        return self._pool.collect(seconds)

    def close(self) -> None:
        self._pool.rest()


class Solver:
    def __init__(self, flags: Request, jobs: int | None, is_ending: Callable[[], bool]) -> None:
        self.flags, self._cores, self._is_ending = flags, jobs or usable_cores(), is_ending
        self._store = NoStore(os.devnull, Protected(frozenset(), ()))
        self._threads = ThreadPoolExecutor(_MOST_AT_ONCE)
        self._lock, self._idle, self._busy = Lock(), list[Pool](), 0

    def submit(self, upload: Upload) -> Future[str]:
        """The reply as JSON: the record, or what the page shows. It may raise PuzzleError or WorkersError."""
        return self._threads.submit(self._reply_to, upload)

    def warm_up(self) -> None:
        """So that the first puzzle does not wait for a worker to start."""
        self.submit(Upload("sample", _SAMPLE, Asked(is_for_page=True)))

    def close(self) -> None:
        self._is_ending = lambda: True
        self._threads.shutdown(cancel_futures=True)
        for pool in self._idle:
            pool.close()

    def _reply_to(self, upload: Upload) -> str:
        context = Context.of(upload.asked.request(self.flags), self._store, force=True)
        with self._borrowed(upload.asked) as workers:
            finished = self._solved(upload, context, workers)
            if not upload.asked.is_for_page:
                return as_json(finished.record)
            file = finished.job.file if finished.job else Loaded(b"")
            return self._viewed(partial(view_of, finished.record, file, upload.asked.carried), workers)

    @contextmanager
    def _borrowed(self, asked: Asked) -> Iterator[Workers]:
        """The pool that was used last, whose worker has the most loaded. Requests share the cores equally."""
        with self._lock:
            self._busy += 1
            pool = (
                self._idle.pop() if self._idle else Pool(1, Context.of(self.flags, self._store, force=True))
            )
        try:
            yield _Borrowed(pool, asked, lambda: max(self._cores // self._busy, 1))
        finally:
            pool.rest()
            with self._lock:
                self._busy -= 1
                self._idle.append(pool)
                spare = self._idle.pop(0) if len(self._idle) > _MOST_IDLE_POOLS else None
            if spare:
                spare.close()

    def _solved(self, upload: Upload, context: Context, workers: Workers) -> Finished:
        """A search that is stopped gives its best so far."""
        batch = Batch(context, lambda: workers, remote=True, longest_hold=0)
        with closing(batch):
            for event in batch.run([upload.source]):
                if isinstance(event, Finished):
                    return event
                upload.progress = "".join(state for _, state in event.searches)
                if upload.is_stopped or self._is_ending():
                    break
            for finished in batch.abandon():
                return finished
        raise PuzzleError("it was stopped before there was any answer")

    def _viewed(self, view: Work, workers: Workers) -> str:
        workers.start(0, view)
        while not self._is_ending():
            for _, result in workers.collect(_TICK):
                if isinstance(result, Lost | Overrun):
                    cause = result.reason if isinstance(result, Lost) else "it took too long"
                    raise WorkersError(f"the answer could not be drawn: {cause}")
                return str(result)
        raise WorkersError("the server is stopping")
