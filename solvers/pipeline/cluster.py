"""Workers on a Dask cluster. They share no disk with the client, so all that they need travels to them."""

from __future__ import annotations

import asyncio
import logging
import pickle
import queue
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from concurrent import futures
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from platform import python_version
from statistics import fmean
from threading import Thread
from time import monotonic, perf_counter
from typing import Any, NamedTuple
from uuid import uuid4

from solvers import __version__
from solvers.model.errors import explain
from solvers.model.timing import Deadline, default_clock, imported
from solvers.pipeline.workers import Context, Lost, Work, Workers, WorkersError

_SECONDS_BETWEEN_COUNTS = 1
# An adaptive cluster grows while each of its threads has more than 5 s of work waiting.
_SECONDS_QUEUED, _MOST_QUEUED, _SECONDS_GUESSED = 10, 500, 1.0


class _Submission(NamedTuple):
    work: bytes
    priority: int
    flag: str  # the name of the event that is set while it runs


class Cluster(Workers):
    def __init__(self, address: str, context: Context, seconds_to_wait: float) -> None:
        self._scheduler, self._seconds_to_wait = Scheduler(address), seconds_to_wait
        self._function, self._packed_context = _task_by_value(), pickle.dumps(context)
        self._shared_context: Any = None
        self._tasks: dict[int, _Submission] = {}
        self._futures: dict[int, Any] = {}  # of the tasks that have been submitted
        self._ended: queue.SimpleQueue[int] = queue.SimpleQueue()
        self._threads = self._to_go_alone = 0
        self._seconds_taken = deque([_SECONDS_GUESSED], maxlen=20)  # by the latest tasks
        self._next_count = Deadline(0)
        self._wait: Deadline | None = None  # while there is work and no worker
        self._notice = ""

    @property
    def size(self) -> int:
        """One waits its turn while a result travels. A death may be the fault of any thread of its worker,
        so after one, work goes alone for a while."""
        return 1 if self._to_go_alone else self._threads + 1

    @property
    def queue_size(self) -> int:
        queued = min(self._threads * _SECONDS_QUEUED / max(fmean(self._seconds_taken), 0.1), _MOST_QUEUED)
        return 1 if self._to_go_alone else self.size + int(queued)

    def take_notice(self) -> str:
        notice, self._notice = self._notice, ""
        return notice

    def start(self, number: int, work: Work, is_urgent: bool = False) -> None:
        self._tasks[number] = _Submission(pickle.dumps(work), int(is_urgent), f"gridsolve-{uuid4()}")
        self._submit_tasks()

    def collect(self, seconds: float) -> list[tuple[int, Any]]:
        if self._next_count.expired():
            self._count_workers()
            if self._tasks:
                self._submit_tasks()
        try:
            number = self._ended.get(timeout=seconds)
        except queue.Empty:
            return []
        result = self._result_of(self._futures[number], self._tasks[number])
        del self._futures[number]
        if result is None:
            self._submit_tasks()
            return []
        if isinstance(result, Lost):
            self._to_go_alone = self._threads + 2
        del self._tasks[number]
        return [(number, result)]

    def close(self) -> None:
        self._scheduler.close()

    def _submit_tasks(self) -> None:
        """Tasks wait here for a worker whose Python has been checked. The context, which any Python can take,
        is submitted at once, so that an adaptive cluster starts its first worker."""
        # As a task's result, the word lists reach each worker once, and are made again if it dies.
        if self._shared_context is None or self._shared_context.status in ("error", "cancelled"):
            self._shared_context = self._scheduler.submit(bytes, self._packed_context)
        for number in sorted(self._tasks.keys() - self._futures.keys()) if self._threads else ():
            work, priority, flag = self._tasks[number]
            arguments = __version__, flag, self._shared_context, work
            self._futures[number] = self._scheduler.submit(self._function, *arguments, priority=priority)
            self._futures[number].add_done_callback(lambda _, number=number: self._ended.put(number))

    def _result_of(self, future: Any, task: _Submission) -> object:
        """None if the task must be submitted again."""
        try:
            version, result, seconds = self._fetch(future)
        except WorkersError:
            raise
        except imported("distributed:KilledWorker"):  # which is also said of tasks that only waited there
            self._count_workers()
            return _DIED if self._scheduler.take_flag(task.flag) else None
        except Exception as error:  # a cancelled future, or the work's own crash
            self._count_workers()
            return Lost(explain(error))
        if version != __version__:
            has = f"gridsolve {version}" if version else "no gridsolve"
            advice = f"install version {__version__} on every worker"
            raise WorkersError(f"a worker at {self._scheduler.address} has {has}; {advice}")
        self._to_go_alone = max(self._to_go_alone - 1, 0)
        self._seconds_taken.append(seconds)
        return pickle.loads(result)

    def _fetch(self, future: Any) -> Reply:
        """A large result may be slow to come, and one whose worker has just died is worked out again."""
        seconds = SECONDS_TO_ANSWER
        while True:
            try:
                reply: Reply = future.result(timeout=seconds)
                return reply
            except _TIMEOUTS:
                if future.status == "error":
                    raise
                self._count_workers()
                seconds *= 2

    def _count_workers(self) -> None:
        """Follows the cluster as it grows and shrinks."""
        self._threads, self._next_count = self._scheduler.count_threads(), Deadline(_SECONDS_BETWEEN_COUNTS)
        advice = f"start some with `dask worker {self._scheduler.address}`"
        if self._threads or not self._tasks:
            self._wait = None
        elif self._wait is None:
            self._wait = Deadline(self._seconds_to_wait)
            self._notice = f"Waiting up to {self._seconds_to_wait:g} s for the cluster to have a worker."
        elif self._wait.expired():
            raise WorkersError(f"the cluster has no workers; {advice}, or give a longer --wait")


# The connection. Whatever goes wrong with it is a WorkersError.

SECONDS_TO_ANSWER = 10
_TIMEOUTS = TimeoutError, asyncio.TimeoutError, futures.TimeoutError  # one class from Python 3.11 on
_SECONDS_TO_CLOSE = 0.5


class Scheduler:
    def __init__(self, address: str) -> None:
        self.address, self._client = address, _connect(address)
        self._checked: set[str] = set()

    def submit(self, function: Callable[..., object], *arguments: object, priority: int = 0) -> Any:
        with self._answering(), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return self._client.submit(function, *arguments, pure=False, priority=priority)

    def count_threads(self) -> int:
        """Of the workers that are there now. Each new one has its Python checked first."""
        client = self._client
        if not self._checked:
            _check_python("the scheduler", self._ask(lambda: client.run_on_scheduler(python_version)))
        threads: dict[str, int] = self._ask(client.nthreads)
        if new := list(threads.keys() - self._checked):
            versions = self._ask(lambda: client.run(python_version, workers=new, on_error="ignore"))
            for worker, version in versions.items():
                _check_python(f"the worker {worker}", version)
                self._checked.add(worker)
        return sum(count for worker, count in threads.items() if worker in self._checked)

    def take_flag(self, name: str) -> bool:
        """Was the Dask event of this name set? It is cleared."""
        event = imported("distributed:Event")(name, self._client)
        was_set: bool = self._ask(event.is_set)
        self._ask(event.clear)
        return was_set

    def close(self) -> None:
        with suppress(Exception):  # a scheduler that is gone cannot be told
            self._client.close(timeout=_SECONDS_TO_CLOSE)

    def _ask(self, question: Callable[[], Any]) -> Any:
        with self._answering():
            return _in_time(question, SECONDS_TO_ANSWER)

    @contextmanager
    def _answering(self) -> Iterator[None]:
        try:
            if self._client.status != "running":
                raise ConnectionError
            yield
        except Exception:
            raise WorkersError(f"the Dask scheduler at {self.address} has stopped answering") from None


def _check_python(who: str, version: str) -> None:
    """Work travels as bytecode, which crashes any other Python."""
    theirs, ours = (".".join(each.split(".")[:2]) for each in (version, python_version()))
    if theirs != ours:
        raise WorkersError(
            f"{who} runs Python {theirs}, and this is Python {ours}; use one version throughout"
        )


def _in_time(call: Callable[[], Any], seconds: float) -> Any:
    """Dask's calls wait for ever on a scheduler that is silent, so each is left to a thread."""
    outcome: futures.Future[Any] = futures.Future()

    def make_call() -> None:
        try:
            outcome.set_result(call())
        except BaseException as error:
            outcome.set_exception(error)

    Thread(target=make_call, daemon=True).start()
    return outcome.result(seconds)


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
        def __del__(self) -> None:
            """Dask's own closes again, and waits long for a scheduler that is silent."""

    connect = partial(Client, address, timeout=SECONDS_TO_ANSWER, set_as_default=False)
    try:
        return _in_time(connect, SECONDS_TO_ANSWER + 1)
    except Exception as error:
        cause = "it is silent" if isinstance(error, _TIMEOUTS) else explain(error)
        raise WorkersError(f"no Dask scheduler answers at {address}: {cause}") from None


# What runs on a worker

_DIED = Lost("its worker died")
_PAST_EVERY_DEADLINE = 1e30

# The worker's version of gridsolve, the pickled result, and the seconds that it took.
Reply = tuple[str | None, bytes, float]


def _task_by_value() -> Callable[[str, str, bytes, bytes], Reply]:
    """A nested function travels as its code, so it runs, and can say so, where gridsolve is missing."""

    def gridsolve(wanted: str, flag: str, context: bytes, work: bytes) -> Reply:
        try:
            from solvers import __version__ as installed
        except ImportError:
            return None, b"", 0
        if installed != wanted:
            return installed, b"", 0
        from solvers.pipeline.cluster import do_once

        return installed, *do_once(flag, context, work)

    return gridsolve


_unpack_once = lru_cache(maxsize=2)(pickle.loads)


def do_once(flag: str, context: bytes, work: bytes) -> tuple[bytes, float]:
    """Dask runs a task again when its worker dies, and so does the batch. One of them is enough.

    So a flag on the scheduler is set while the work runs, and a task that finds it set reports the death.
    """
    dask = imported("distributed")
    running, worker = dask.Event(flag), dask.get_worker()
    # Dask cannot stop a thread, and has no public call that tells one of its cancelling. So the task's state
    # is watched: once the client has gone, time is up for all that the work does.
    state = worker.state.tasks[worker.get_current_task()]
    usual = default_clock.set(lambda: _PAST_EVERY_DEADLINE if state.state == "cancelled" else monotonic())
    try:
        if running.is_set():
            return pickle.dumps(_DIED), 0
        running.set()
        started = perf_counter()
        return pickle.dumps(pickle.loads(work)(_unpack_once(context))), perf_counter() - started
    finally:
        default_clock.reset(usual)
        running.clear()
