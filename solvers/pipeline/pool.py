"""Worker processes on this machine.

Each worker has a pipe of its own. The standard pools share one, so a worker that is killed takes the others'
work with it, and hangs the pool if it dies halfway through sending a result.
"""

from __future__ import annotations

import mmap
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator, MutableSequence, Sequence
from contextlib import contextmanager, suppress
from math import ceil
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any, NamedTuple

from solvers.model.errors import explain
from solvers.pipeline.workers import (
    BACKSTOP_FIELDS,
    Backstop,
    Context,
    Lost,
    Overrun,
    Work,
    Workers,
    WorkersError,
)

_SECONDS_TO_TIDY_UP, _SECONDS_AFTER_AN_OVERRUN = 0.5, 0.1
_MOST_ON_WINDOWS = 61  # where `wait` takes at most 63 handles


def open_pool(size: int | None, context: Context) -> Workers:
    size = size or usable_cores()
    if multiprocessing.current_process().daemon:  # which may have no children
        return ThisProcess(context)
    return Pool(min(size, _MOST_ON_WINDOWS) if sys.platform == "win32" else size, context)


class ThisProcess(Workers):
    """Does the work at once, and so without the backstop."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._ended: list[tuple[int, Any]] = []

    @property
    def size(self) -> int:
        return 1

    def start(self, number: int, work: Work, is_urgent: bool = False) -> None:
        self._ended.append((number, _result_of(work, self._context)))

    def collect(self, seconds: float) -> list[tuple[int, Any]]:
        ended, self._ended = self._ended, []
        return ended

    def close(self) -> None:
        pass


class _Worker(NamedTuple):
    process: BaseProcess
    backstop: Backstop


class Pool(Workers):
    """Starts workers as they are needed, and replaces those that die or overrun."""

    def __init__(self, size: int, context: Context) -> None:
        self._size, self._context = size, context
        self._workers: dict[Connection, _Worker] = {}
        self._numbers: dict[Connection, int] = {}  # of the work that the busy ones have

    @property
    def size(self) -> int:
        return self._size

    def start(self, number: int, work: Work, is_urgent: bool = False) -> None:
        pipe = self._idle_worker() or self._start_worker()
        self._numbers[pipe] = number
        _send(pipe, work)

    def collect(self, seconds: float) -> list[tuple[int, Any]]:
        if not self._numbers:
            time.sleep(seconds)
            return []
        ready, ended = wait(self._numbers, seconds), []
        for pipe in list(self._numbers):
            if pipe in ready:
                ended.append((self._numbers.pop(pipe), self._receive(pipe)))
            elif self._workers[pipe].backstop.is_overrun():
                ended.append((self._numbers.pop(pipe), self._stop_overrun(pipe)))
        return ended

    def close(self) -> None:
        self._stop(list(self._workers))

    def rest(self) -> None:
        """Stops whatever is running, and keeps one idle worker for later."""
        kept = self._idle_worker()
        self._stop([pipe for pipe in self._workers if pipe is not kept])
        self._numbers.clear()

    def _stop(self, pipes: Sequence[Connection]) -> None:
        for pipe in pipes:
            self._workers[pipe].process.terminate()
        end = time.monotonic() + _SECONDS_TO_TIDY_UP
        for pipe in pipes:
            self._remove_worker(pipe, max(end - time.monotonic(), 0))

    def _idle_worker(self) -> Connection | None:
        for pipe in [pipe for pipe in self._workers if pipe not in self._numbers]:
            if self._workers[pipe].process.is_alive():
                return pipe
            self._remove_worker(pipe, 0)
        return None

    def _start_worker(self) -> Connection:
        """A spawned worker gets the context by its pipe: `start` hangs if it dies amid large arguments."""
        try:
            with _start_method() as is_forked:
                starter: Any = multiprocessing.get_context("fork" if is_forked else "spawn")
                (ours, theirs), shared = multiprocessing.Pipe(), _shared_fields(is_forked)
                arguments = theirs, shared, self._context if is_forked else None
                process = starter.Process(target=_serve, args=arguments, daemon=True)
                with theirs, _signals_held(is_forked):
                    process.start()
                    self._workers[ours] = _Worker(process, Backstop(shared))
        except (OSError, EOFError) as error:
            raise WorkersError(f"cannot start a worker process: {explain(error)}; try a smaller -j") from None
        if not is_forked:
            _send(ours, self._context)
        return ours

    def _receive(self, pipe: Connection) -> Any:
        try:
            return pipe.recv()
        except (EOFError, OSError):
            code = self._remove_worker(pipe, _SECONDS_TO_TIDY_UP) or 0
            return Lost(
                f"its worker was killed by signal {-code}" if code < 0 else f"its worker exited with {code}"
            )

    def _stop_overrun(self, pipe: Connection) -> Overrun:
        worker = self._workers[pipe]
        overrun = Overrun(worker.backstop.item, worker.backstop.seconds)
        worker.process.terminate()
        self._remove_worker(pipe, _SECONDS_AFTER_AN_OVERRUN)
        return overrun

    def _remove_worker(self, pipe: Connection, seconds: float) -> int | None:
        process = self._workers[pipe].process
        process.join(seconds)
        process.kill()
        process.join()
        del self._workers[pipe]
        pipe.close()
        return process.exitcode


@contextmanager
def _start_method() -> Iterator[bool]:
    """Does the calling program fork? If it has not chosen yet, it still can afterwards.

    Its fork server is never used, as that would pass our signal mask on to the program's own processes.
    """
    chosen = multiprocessing.get_start_method(allow_none=True)
    try:
        yield multiprocessing.get_start_method() == "fork"
    finally:
        multiprocessing.set_start_method(chosen, force=True)


def _shared_fields(is_forked: bool) -> Any:
    """A fork inherits bare memory, which needs no file and so no free disk."""
    if is_forked:
        return memoryview(mmap.mmap(-1, BACKSTOP_FIELDS * 8)).cast("d")
    return multiprocessing.get_context("spawn").RawArray("d", BACKSTOP_FIELDS)


def _send(pipe: Connection, message: object) -> None:
    with suppress(OSError):  # the worker has just died, which `collect` reports
        pipe.send(message)


@contextmanager
def _signals_held(is_forked: bool) -> Iterator[None]:
    """A new worker inherits this, so no signal reaches it before it has set its own handlers."""
    if sys.platform == "win32":
        yield
        return
    if not is_forked:
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # starting it lets the signals through again
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGTERM])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection, shared: MutableSequence[float], context: Context | None) -> None:
    try:
        _listen_for_the_end()
        sys.stdout = sys.stderr  # what a plug-in prints must not mix with the answers
        context = (context or pipe.recv())._replace(backstop=Backstop(shared))
        while True:
            result = _result_of(pipe.recv(), context)
            context.backstop.end()
            pipe.send(result)
    finally:
        os._exit(1)  # the parent reports the loss; a traceback here would only be noise


def _result_of(work: Work, context: Context) -> object:
    try:
        return work(context)
    except Exception as error:
        return Lost(explain(error))


def _listen_for_the_end() -> None:
    threading.Thread(target=_die_with_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    signal.signal(signal.SIGTERM, _unwind)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])


def _unwind(*_: object) -> None:
    """Unwinding removes a half-written file, so a second signal must not cut it short."""
    signal.signal(signal.SIGTERM, lambda *_: None)
    raise KeyboardInterrupt


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(_SECONDS_TO_TIDY_UP)
    os._exit(1)


# How many workers this process can keep busy


def usable_cores(root: Path = Path("/")) -> int:
    """A container often sees every core of its host, and has a quota for only a few."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([cores, *(ceil(quota) for quota in _quotas(root) if quota > 0)])


def _quotas(root: Path) -> Iterator[float]:
    """In cores, of this process's control groups and of those above them."""
    for group in _groups(root):
        with suppress(OSError, ValueError):  # version 2, where "max" means that there is none
            quota, period = map(int, (group / "cpu.max").read_text().split())
            yield quota / period
        with suppress(OSError, ValueError):  # version 1, where -1 does
            yield int((group / "cpu.cfs_quota_us").read_text()) / int(
                (group / "cpu.cfs_period_us").read_text()
            )


def _groups(root: Path) -> Iterator[Path]:
    with suppress(OSError, ValueError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or "cpu" in controllers.split(","):
                own = Path(path.lstrip("/"))
                yield from (root / "sys/fs/cgroup" / controllers / group for group in (own, *own.parents))
