"""Workers on a Dask cluster. They share no disk with the client, so all that they need travels to them."""

from __future__ import annotations

import asyncio
import logging
import pickle
import queue
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from solvers.model.deadline import Deadline
from solvers.model.errors import explain
from solvers.model.version import VERSION
from solvers.pipeline.jobs import Context
from solvers.pipeline.workers import Lost, Work, WorkersError

_SECONDS_TO_WAIT = 10  # for the scheduler to answer, and for a worker to be there
_SECONDS_BETWEEN_ROLL_CALLS = 1
_SECONDS_TO_TAKE_LEAVE = 0.5
_TIMEOUTS = TimeoutError, asyncio.TimeoutError  # one class from Python 3.11 on


class Cluster:
    def __init__(self, address: str, context: Context) -> None:
        self._address, self._client = address, _connect(address)
        self._task = _task_by_value()
        self._packed_context = pickle.dumps(context)
        self._shared_context: Any = None
        self._running: dict[int, Any] = {}  # Dask cancels a future that nobody holds
        self._ended: queue.SimpleQueue[int] = queue.SimpleQueue()
        self._threads = self._to_go_alone = 0
        self._patience, self._next_roll_call = Deadline(_SECONDS_TO_WAIT), Deadline(0)

    @property
    def size(self) -> int:
        """One waits its turn while a result travels. But when a worker dies, Dask blames all that it held,
        so after a loss work goes alone for a while."""
        return 1 if self._to_go_alone else self._threads + 1

    def start(self, ticket: int, work: Work) -> None:
        # As a task's result, the word lists reach each worker once, and are made again if it dies.
        if self._shared_context is None or self._shared_context.status in ("error", "cancelled"):
            self._shared_context = self._submit(bytes, self._packed_context)
        self._running[ticket] = self._submit(self._task, VERSION, self._shared_context, pickle.dumps(work))
        self._running[ticket].add_done_callback(lambda _: self._ended.put(ticket))

    def collect(self, seconds: float) -> list[tuple[int, Any]]:
        if self._next_roll_call.expired():
            self._call_roll()
        try:
            ticket = self._ended.get(timeout=seconds)
        except queue.Empty:
            return []
        result = self._result_of(self._running[ticket])
        del self._running[ticket]
        return [(ticket, result)]

    def close(self) -> None:
        with suppress(Exception):  # a scheduler that is gone cannot be told
            self._client.close(timeout=_SECONDS_TO_TAKE_LEAVE)

    def _result_of(self, future: Any) -> Any:
        from distributed import KilledWorker

        try:
            version, result = self._fetch(future)
        except WorkersError:
            raise
        except Exception as error:  # KilledWorker, a cancelled future, or the work's own crash
            self._call_roll()
            self._to_go_alone = self._threads + 2
            return Lost("its worker died" if isinstance(error, KilledWorker) else explain(error))
        if version != VERSION:
            has = f"gridsolve {version}" if version else "no gridsolve"
            raise WorkersError(
                f"a worker at {self._address} has {has}; install version {VERSION} on every worker"
            )
        self._to_go_alone = max(self._to_go_alone - 1, 0)
        return pickle.loads(result)

    def _fetch(self, future: Any) -> Any:
        """A large result may be slow to come, and one whose worker has just died is worked out again."""
        seconds = _SECONDS_TO_WAIT
        while True:
            try:
                return future.result(timeout=seconds)
            except _TIMEOUTS:
                if future.status == "error":
                    raise
                self._call_roll()
                seconds *= 2

    def _submit(self, function: Callable[..., Any], *arguments: object) -> Any:
        try:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Sending large graph")
                return self._client.submit(function, *arguments, pure=False)
        except Exception:
            raise self._silence() from None

    def _call_roll(self) -> None:
        """Follows the cluster as it grows and shrinks."""
        if self._client.status != "running":
            raise self._silence()
        try:
            self._threads = sum(self._client.nthreads(callback_timeout=_SECONDS_TO_WAIT).values())
        except Exception:
            raise self._silence() from None
        if self._threads or not self._running:
            self._patience = Deadline(_SECONDS_TO_WAIT)
        elif self._patience.expired():
            raise WorkersError(f"the cluster has no workers; start some with `dask worker {self._address}`")
        self._next_roll_call = Deadline(_SECONDS_BETWEEN_ROLL_CALLS)

    def _silence(self) -> WorkersError:
        return WorkersError(f"the Dask scheduler at {self._address} has stopped answering")


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise WorkersError(
            "--scheduler needs Dask; in the project's folder, run `pip install -e '.[cluster]'`"
        ) from None
    for name in "distributed", "distributed.client", "tornado":  # they log tracebacks for what we handle
        logging.getLogger(name).setLevel(logging.CRITICAL)

    class Client(distributed.Client):
        def start(self, **options: Any) -> None:
            """Dask's own time limit does not cover a port that accepts and then says nothing."""
            start: Any = super().start
            start(callback_timeout=_SECONDS_TO_WAIT + 1, **options)

        def __del__(self) -> None:
            """Dask's own closes again, and waits long for a scheduler that is silent."""

    connect: Any = Client
    try:
        return connect(address, timeout=_SECONDS_TO_WAIT, set_as_default=False)
    except Exception as error:
        cause = "it is silent" if isinstance(error, _TIMEOUTS) else explain(error)
        raise WorkersError(f"no Dask scheduler answers at {address}: {cause}") from None


def _task_by_value() -> Callable[[str, bytes, bytes], tuple[str | None, bytes]]:
    """A nested function travels as its code, so it runs, and can say so, where gridsolve is missing."""

    def gridsolve(wanted: str, context: bytes, work: bytes) -> tuple[str | None, bytes]:
        try:
            from solvers import __version__ as installed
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
