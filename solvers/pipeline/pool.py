"""Worker processes on this machine.

Each worker has a pipe of its own. The standard pools share one, so a worker that is killed takes the others'
work with it, and hangs the pool if it dies halfway through sending a result.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any

from solvers.model.errors import explain
from solvers.pipeline.jobs import Context
from solvers.pipeline.workers import Lost, Work, WorkersError

_SECONDS_TO_TIDY_UP = 0.5


class Pool:
    """Starts workers as they are needed, and replaces those that die."""

    def __init__(self, size: int, context: Context) -> None:
        self.size = size
        self._context = context
        self._processes: dict[Connection, multiprocessing.Process] = {}
        self._tickets: dict[Connection, int] = {}  # of the busy ones

    def start(self, ticket: int, work: Work) -> None:
        pipe = self._idle_worker() or self._start_worker()
        self._tickets[pipe] = ticket
        _send(pipe, work)

    def collect(self, seconds: float) -> list[tuple[int, Any]]:
        if not self._tickets:
            time.sleep(seconds)
            return []
        ready = wait(self._tickets, seconds)
        return [
            (self._tickets.pop(pipe), self._receive(pipe)) for pipe in list(self._tickets) if pipe in ready
        ]

    def close(self) -> None:
        for process in self._processes.values():
            process.terminate()
        end = time.monotonic() + _SECONDS_TO_TIDY_UP
        for pipe in list(self._processes):
            self._remove_worker(pipe, max(end - time.monotonic(), 0))

    def _idle_worker(self) -> Connection | None:
        for pipe in [pipe for pipe in self._processes if pipe not in self._tickets]:
            if self._processes[pipe].is_alive():
                return pipe
            self._remove_worker(pipe, 0)
        return None

    def _start_worker(self) -> Connection:
        """A spawned worker gets the context by its pipe: `start` hangs if it dies amid large arguments."""
        is_forked = multiprocessing.get_start_method() == "fork"
        try:
            ours, theirs = multiprocessing.Pipe()
            arguments = theirs, self._context if is_forked else None
            process = multiprocessing.Process(target=_serve, args=arguments, daemon=True)
            with theirs, _signals_held(is_forked):
                process.start()
                self._processes[ours] = process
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

    def _remove_worker(self, pipe: Connection, seconds: float) -> int | None:
        process = self._processes[pipe]
        process.join(seconds)
        process.kill()
        process.join()
        del self._processes[pipe]
        pipe.close()
        return process.exitcode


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


def _serve(pipe: Connection, context: Context | None) -> None:
    try:
        _listen_for_the_end()
        context = context or pipe.recv()
        while True:
            work = pipe.recv()
            try:
                result = work(context)
            except Exception as error:
                result = Lost(explain(error))
            pipe.send(result)
    finally:
        os._exit(1)  # the parent reports the loss; a traceback here would only be noise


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
