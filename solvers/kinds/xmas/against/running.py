"""Runs the user's solver once, and leaves nothing of it behind."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from time import perf_counter
from typing import NamedTuple

from solvers.model.display import duration
from solvers.model.errors import explain, quoted
from solvers.model.settings import Command
from solvers.model.timing import Deadline

_MOST_MEGABYTES = 16
_SECONDS_BETWEEN_CHECKS = 0.02


class SolverError(Exception):
    """The message says what the user's solver did in place of answering."""


class Run(NamedTuple):
    printed: str
    seconds: float


def run(command: Command, grid: str, seconds: float) -> Run:
    """Files stand in for pipes, which a child of the solver could hold open for ever. Raises SolverError."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        given, output, errors = (Path(folder, name) for name in ("input.txt", "output", "errors"))
        given.write_bytes(grid.encode())
        arguments = [argument.replace("{}", str(given)) for argument in command.arguments]
        with given.open("rb") as stdin, output.open("wb") as stdout, errors.open("wb") as stderr:
            started = perf_counter()
            try:
                process = subprocess.Popen(
                    arguments, stdin=stdin, stdout=stdout, stderr=stderr, start_new_session=True
                )
            except FileNotFoundError:
                raise SolverError(f"was not found: there is no program {quoted(arguments[0])}") from None
            except OSError as error:
                raise SolverError(f"cannot be started: {explain(error)}") from None
            _wait(process, seconds, [stdout.fileno(), stderr.fileno()])
            seconds = perf_counter() - started
        if code := process.returncode:
            how = f"was killed by signal {-code}" if code < 0 else f"exited with {code}"
            last = errors.read_text("utf-8", "replace").strip().rpartition("\n")[2]
            raise SolverError(f"crashed: it {how}" + f", saying {quoted(last, 200)}" * bool(last))
        return Run(output.read_text("utf-8", "replace"), seconds)


def _wait(process: subprocess.Popen[bytes], seconds: float, outputs: list[int]) -> None:
    """A thread waits, as `Popen.wait` with a timeout polls, and would blur the solver's time."""
    deadline, waiter = Deadline(seconds), Thread(target=process.wait, daemon=True)
    try:
        waiter.start()
        while waiter.is_alive():
            waiter.join(_SECONDS_BETWEEN_CHECKS)
            if any(os.fstat(output).st_size > _MOST_MEGABYTES * 2**20 for output in outputs):
                raise SolverError(f"was stopped, as it printed more than {_MOST_MEGABYTES} MB")
            if waiter.is_alive() and deadline.expired():
                raise SolverError(f"hangs: it was stopped after {duration(seconds)}; --time sets the limit")
    finally:
        with suppress(OSError):  # all of its processes have ended already
            if sys.platform == "win32":
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGKILL)
        process.wait()
