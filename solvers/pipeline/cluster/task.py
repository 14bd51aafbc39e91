"""What runs on a Dask worker."""

from __future__ import annotations

import pickle
from collections.abc import Callable
from functools import lru_cache
from time import monotonic, perf_counter
from typing import Any

from solvers.model.timing import default_clock
from solvers.pipeline.workers import Lost

DIED = Lost("its worker died")
_PAST_EVERY_DEADLINE = 1e30

# The worker's version of gridsolve, the pickled result, and the seconds that it took.
Reply = tuple[str | None, bytes, float]


def task_by_value() -> Callable[[str, str, bytes, bytes], Reply]:
    """A nested function travels as its code, so it runs, and can say so, where gridsolve is missing."""

    def gridsolve(wanted: str, flag: str, context: bytes, work: bytes) -> Reply:
        try:
            from solvers import __version__ as installed
        except ImportError:
            return None, b"", 0
        if installed != wanted:
            return installed, b"", 0
        from solvers.pipeline.cluster.task import do_once

        return installed, *do_once(flag, context, work)

    return gridsolve


_unpack_once = lru_cache(maxsize=2)(pickle.loads)


def do_once(flag: str, context: bytes, work: bytes) -> tuple[bytes, float]:
    """Dask runs a task again when its worker dies, and so does the batch. One of them is enough.

    So a flag on the scheduler is set while the work runs, and a task that finds it set reports the death.
    """
    import distributed

    dask: Any = distributed
    running, worker = dask.Event(flag), dask.get_worker()
    state = worker.state.tasks[worker.get_current_task()]
    # Dask cannot stop a thread. But once the client has gone, time is up for all that the work does.
    usual = default_clock.set(lambda: _PAST_EVERY_DEADLINE if state.state == "cancelled" else monotonic())
    try:
        if running.is_set():
            return pickle.dumps(DIED), 0
        running.set()
        started = perf_counter()
        return pickle.dumps(pickle.loads(work)(_unpack_once(context))), perf_counter() - started
    finally:
        default_clock.reset(usual)
        running.clear()
