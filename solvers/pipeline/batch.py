"""Keeps the workers busy until every file has its record, whatever becomes of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from solvers.attempt import Attempt, Record
from solvers.pipeline import jobs
from solvers.pipeline.backlog import Backlog, File
from solvers.pipeline.discovery import Source
from solvers.pipeline.jobs import Context, Job
from solvers.pipeline.ordering import InOrder
from solvers.pipeline.searches import RunningSearch, Searches
from solvers.pipeline.workers import Lost, Work, Workers
from solvers.solution import Task

_MOST_LOSSES = 4  # in a row; fewer may be bad luck
_BUSY_TICK, _IDLE_TICK = 0.02, 0.1
_MOST_BYTES_A_CHUNK = 4 * 2**20


class Finished(NamedTuple):
    source: Source
    record: Record
    job: Job | None  # for a stream, which cannot be read again


class Progress(NamedTuple):
    searches: Sequence[tuple[str, str]]  # each one's input, and how it is going


class Batch:
    """`remote` workers cannot reach this disk, so their files are read and published here."""

    def __init__(
        self, context: Context, open_workers: Callable[[], Workers], remote: bool, patience: float
    ) -> None:
        self.context = context
        self._open_workers, self._remote = open_workers, remote
        self._workers: Workers | None = None
        self._backlog = Backlog(())
        self._searches = Searches(context.request.dictionary)
        self._finished: InOrder[Finished] = InOrder(patience)
        self._tickets = count()
        self._out: dict[int, Callable[[Any], None]] = {}  # what to do with each result to come
        self._unfinished: dict[
            str, list[File]
        ] = {}  # by path: the one being solved, then any that wait for it

    def run(self, sources: Iterable[Source | None]) -> Iterator[Finished | Progress]:
        self._backlog = Backlog(sources)
        if not self._remote and self._backlog.holds_one_file():  # starting a pool costs more than most files
            chunk = self._next_chunk(workers=1)
            self._chunk_ended(chunk, self._work_on(chunk)(self.context))
        while self._unfinished or not self._backlog.is_exhausted:
            workers = self._workers = self._workers or self._open_workers()
            self._hand_out(workers)
            yield from self._finished.release()
            running = self._searches.running
            yield Progress([(one.file.source.name, one.search.progress()) for one in running])
            if self._unfinished or not self._backlog.is_exhausted:
                for ticket, result in workers.collect(_BUSY_TICK if self._unfinished else _IDLE_TICK):
                    self._out.pop(ticket)(result)
            for over in [one for one in running if one.search.is_over()]:
                self._end_search(over)
        yield from self._finished.release(everything=True)

    def abandon(self) -> Iterator[Finished]:
        """After an interruption: what was finished, and the best so far of each search."""
        self.close()
        for running in list(self._searches.running):
            self._end_search(running, interrupted=True)
        return self._finished.release(everything=True)

    def close(self) -> None:
        if self._workers:
            self._workers.close()
        self._workers = None

    def _hand_out(self, workers: Workers) -> None:
        """Files come first, but searches keep half the workers, as their clocks are running."""
        while len(self._out) < workers.size:
            ticket = next(self._tickets)
            turn = self._searches.next_task() if ticket % 2 else None
            if not turn and (chunk := self._next_chunk(workers.size)):
                self._out[ticket] = partial(self._chunk_ended, chunk)
                workers.start(ticket, self._work_on(chunk))
            elif turn := turn or self._searches.next_task():
                self._out[ticket] = partial(self._task_ended, *turn)
                workers.start(ticket, partial(_do_task, turn[1]))
            else:
                return

    def _next_chunk(self, workers: int) -> list[File]:
        chunk: list[File] = []
        size = 0
        while not chunk and (files := self._backlog.take(workers)):
            for taken, file in enumerate(files, 1):
                if self._claim(file) and self._is_ready(file):
                    chunk.append(file)
                    if (size := size + (len(file.job.data) if file.job else 0)) > _MOST_BYTES_A_CHUNK:
                        self._backlog.put_back(files[taken:])
                        break
        return chunk

    def _claim(self, file: File) -> bool:
        """One version of a path is solved at a time, so that the newest is the last to be published."""
        line = self._unfinished.setdefault(file.source.path, [file])
        if line[0] is file:
            return True
        line.append(file)
        for running in list(self._searches.running):
            if running.file is line[0] and running.file.source == file.source:  # it has changed
                self._end_search(running, interrupted=True)
        return False

    def _is_ready(self, file: File) -> bool:
        """Reads a file that a worker could not. That may settle it."""
        if file.job or not (self._remote or file.source.is_stream):
            return True
        loaded = jobs.load(file.source, self.context)
        if isinstance(loaded, Job):
            file.job = loaded
        else:
            self._settle(file, loaded)
        return file.job is not None

    @staticmethod
    def _work_on(chunk: Sequence[File]) -> Work:
        return partial(jobs.work_through, [file.job or file.source for file in chunk])

    def _chunk_ended(self, chunk: Sequence[File], results: list[Attempt | Record] | Lost) -> None:
        if isinstance(results, Lost):
            self._backlog.put_back([file for file in chunk if self._may_retry(file, results)])
            return
        for file, result in zip(chunk, results, strict=False):
            self._settle(file, result)
        self._backlog.put_back(chunk[len(results) :])
        self._backlog.pace(len(results), len(chunk))

    def _task_ended(self, running: RunningSearch, task: Task, result: Any) -> None:
        if running not in self._searches.running:
            return
        if not isinstance(result, Lost):
            running.file.losses = 0
            running.search.accept(result)
        elif self._may_retry(running.file, result):
            running.lost_tasks.append(task)
        else:
            self._searches.remove(running)

    def _may_retry(self, file: File, lost: Lost) -> bool:
        file.losses += 1
        if file.losses >= _MOST_LOSSES:
            self._settle(
                file, jobs.refused(file.source, "failed", f"tried {file.losses} times, but {lost.reason}")
            )
        return file.losses < _MOST_LOSSES

    def _end_search(self, running: RunningSearch, interrupted: bool = False) -> None:
        self._searches.remove(running)
        running.attempt.end_search(interrupted)
        self._settle(running.file, running.attempt)

    def _settle(self, file: File, result: Attempt | Record) -> None:
        if isinstance(result, Attempt):
            if result.search:
                self._searches.add(file, result)
                return
            result = jobs.publish(file.source, result, self.context)
        self._backlog.put_back(self._unfinished.pop(file.source.path)[1:])
        self._finished.add(
            file.number, Finished(file.source, result, file.job if file.source.is_stream else None)
        )


def _do_task(task: Task, context: Context) -> Any:
    return task(context.request.dictionary)
