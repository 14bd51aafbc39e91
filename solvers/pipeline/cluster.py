"""Workers on a Dask cluster. They share no disk with the client, so all that they need travels to them."""

from __future__ import annotations

import logging
import pickle
import queue
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from solvers.deadline import Deadline
from solvers.pipeline.jobs import Context, explain
from solvers.pipeline.workers import Lost, Work, WorkersError
from solvers.version import VERSION

_SECONDS_TO_WAIT = 10  # for the scheduler to answer, and for a worker to be there
_SECONDS_BETWEEN_ROLL_CALLS = 1


class Cluster:
    def __init__(self, address: str, context: Context) -> None:
        try:
            import distributed
        except ImportError:
            raise WorkersError(
                "--scheduler needs Dask; in the project's folder, run `pip install '.[cluster]'`"
            ) from None
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # it logs tracebacks for what we handle
        connect: Any = distributed.Client
        try:
            self._client = connect(address, timeout=_SECONDS_TO_WAIT, set_as_default=False)
        except (OSError, ValueError) as error:
            raise WorkersError(f"no Dask scheduler answers at {address}: {explain(error)}") from None
        self._address, self._task = address, _task_by_value()
        self._running: dict[int, Any] = {}  # Dask cancels a future that nobody holds
        self._ended: queue.SimpleQueue[int] = queue.SimpleQueue()
        self._patience = Deadline(_SECONDS_TO_WAIT)
        self._call_roll()
        # As a task's result, the word lists reach each worker once, and are made again if it dies.
        self._context = self._submit(bytes, pickle.dumps(context))

    def start(self, ticket: int, work: Work) -> None:
        self._running[ticket] = self._submit(self._task, VERSION, self._context, pickle.dumps(work))
        self._running[ticket].add_done_callback(lambda _: self._ended.put(ticket))

    def collect(self, seconds: float) -> list[tuple[int, Any]]:
        if self._next_roll_call.expired():
            self._call_roll()
        try:
            ticket = self._ended.get(timeout=seconds)
        except queue.Empty:
            return []
        try:
            version, result = self._running.pop(ticket).result(timeout=_SECONDS_TO_WAIT)
        except Exception as error:  # KilledWorker, a cancelled future, or the work's own crash
            self._call_roll()
            return [(ticket, Lost(explain(error)))]
        if version != VERSION:
            has = f"gridsolve {version}" if version else "no gridsolve"
            raise WorkersError(
                f"a worker at {self._address} has {has}; install version {VERSION} on every worker"
            )
        return [(ticket, pickle.loads(result))]

    def close(self) -> None:
        with suppress(OSError, TimeoutError):
            self._client.close(timeout=1)

    def _submit(self, function: Callable[..., Any], *arguments: object) -> Any:
        self._check_scheduler()
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return self._client.submit(function, *arguments, pure=False)

    def _check_scheduler(self) -> None:
        if self._client.status != "running":
            raise WorkersError(f"the Dask scheduler at {self._address} has stopped answering")

    def _call_roll(self) -> None:
        """Follows the cluster as it grows and shrinks."""
        self._check_scheduler()
        try:
            threads = sum(self._client.nthreads(callback_timeout=_SECONDS_TO_WAIT).values())
        except Exception:
            raise WorkersError(f"the Dask scheduler at {self._address} has stopped answering") from None
        if threads or not self._running:
            self._patience = Deadline(_SECONDS_TO_WAIT)
        elif self._patience.expired():
            raise WorkersError(f"the cluster has no workers; start some with `dask worker {self._address}`")
        self.size = threads + 1  # one waits its turn while a result travels
        self._next_roll_call = Deadline(_SECONDS_BETWEEN_ROLL_CALLS)


def _task_by_value() -> Callable[[str, bytes, bytes], tuple[str | None, bytes]]:
    """A nested function travels as its code, so it runs, and can say so, where gridsolve is missing."""

    def gridsolve(wanted: str, context: bytes, work: bytes) -> tuple[str | None, bytes]:
        try:
            from solvers.version import VERSION as installed
        except ImportError:
            return None, b""
        if installed != wanted:
            return installed, b""
        from solvers.pipeline.cluster import do_work

        return installed, do_work(context, work)

    return gridsolve


_unpack_once = lru_cache(maxsize=2)(pickle.loads)


def do_work(context: bytes, work: bytes) -> bytes:
    return pickle.dumps(pickle.loads(work)(_unpack_once(context)))
