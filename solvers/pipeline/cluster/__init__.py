"""Workers on a Dask cluster. They share no disk with the client, so all that they need travels to them."""

from __future__ import annotations

import pickle
import queue
from collections import deque
from statistics import fmean
from typing import Any, NamedTuple
from uuid import uuid4

from solvers import __version__
from solvers.model.errors import explain
from solvers.model.timing import Deadline
from solvers.pipeline.cluster import scheduler
from solvers.pipeline.cluster.task import DIED, Reply, task_by_value
from solvers.pipeline.jobs import Context
from solvers.pipeline.workers import Lost, Work, Workers, WorkersError

_SECONDS_BETWEEN_COUNTS = 1
# An adaptive cluster grows while each of its threads has more than 5 s of work waiting.
_SECONDS_QUEUED, _MOST_QUEUED, _SECONDS_GUESSED = 10, 500, 1.0


class _Task(NamedTuple):
    work: bytes
    priority: int
    flag: str  # the name of the event that is set while it runs


class Cluster(Workers):
    def __init__(self, address: str, context: Context, seconds_to_wait: float) -> None:
        self._scheduler, self._seconds_to_wait = scheduler.Scheduler(address), seconds_to_wait
        self._function, self._packed_context = task_by_value(), pickle.dumps(context)
        self._shared_context: Any = None
        self._tasks: dict[int, _Task] = {}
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
        self._tasks[number] = _Task(pickle.dumps(work), int(is_urgent), f"gridsolve-{uuid4()}")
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

    def _result_of(self, future: Any, task: _Task) -> object:
        """None if the task must be submitted again."""
        from distributed import KilledWorker

        try:
            version, result, seconds = self._fetch(future)
        except WorkersError:
            raise
        except KilledWorker:  # which Dask also says of tasks that were only waiting on that worker
            self._count_workers()
            return DIED if self._scheduler.take_flag(task.flag) else None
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
        seconds = scheduler.SECONDS_TO_ANSWER
        while True:
            try:
                reply: Reply = future.result(timeout=seconds)
                return reply
            except scheduler.TIMEOUTS:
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
