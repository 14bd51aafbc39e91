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

from solvers.pipeline.jobs import Context, explain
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
        idle = (
            pipe
            for pipe, process in self._processes.items()
            if pipe not in self._tickets and process.is_alive()
        )
        pipe = next(idle, None) or self._hire()
        self._tickets[pipe] = ticket
        with suppress(OSError):  # the worker has just died, which `collect` reports
            pipe.send(work)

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
            self._bury(pipe, max(end - time.monotonic(), 0))

    def _hire(self) -> Connection:
        try:
            ours, theirs = multiprocessing.Pipe()
            process = multiprocessing.Process(target=_serve, args=(theirs, self._context), daemon=True)
            with theirs, _interrupts_held():
                process.start()
                self._processes[ours] = process
        except OSError as error:
            raise WorkersError(f"cannot start a worker process: {explain(error)}; try a smaller -j") from None
        return ours

    def _receive(self, pipe: Connection) -> Any:
        try:
            return pipe.recv()
        except (EOFError, OSError):
            code = self._bury(pipe, _SECONDS_TO_TIDY_UP) or 0
            return Lost(
                f"its worker was killed by signal {-code}" if code < 0 else f"its worker exited with {code}"
            )

    def _bury(self, pipe: Connection, seconds: float) -> int | None:
        process = self._processes.pop(pipe)
        process.join(seconds)
        process.kill()
        process.join()
        pipe.close()
        return process.exitcode


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A new worker inherits this, so Ctrl-C cannot reach it before it has chosen to ignore it."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection, context: Context) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # unwinding removes a half-written file
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            work = pipe.recv()
            try:
                result = work(context)
            except Exception as error:
                result = Lost(explain(error))
            pipe.send(result)


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
