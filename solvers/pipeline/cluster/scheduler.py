"""The connection to a Dask scheduler. Whatever goes wrong with it is a WorkersError."""

from __future__ import annotations

import asyncio
import logging
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from solvers.model.errors import explain
from solvers.pipeline.workers import WorkersError

SECONDS_TO_ANSWER = 10
TIMEOUTS = TimeoutError, asyncio.TimeoutError  # one class from Python 3.11 on
_SECONDS_TO_CLOSE = 0.5
_OUR_PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"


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
        if not self._checked:
            self._check_python("the scheduler", self._ask("versions", packages=[]))
        threads: dict[str, int] = self._ask("ncores")
        if new := list(threads.keys() - self._checked):
            message = {"op": "versions", "packages": []}
            replies = self._ask("broadcast", msg=message, workers=new, on_error="ignore")
            for worker, versions in replies.items():
                self._check_python(f"the worker {worker}", versions)
                self._checked.add(worker)
        return sum(count for worker, count in threads.items() if worker in self._checked)

    def take_flag(self, name: str) -> bool:
        """Was the Dask event of this name set? It is cleared."""
        was_set: bool = self._ask("event_is_set", name=name)
        self._ask("event_clear", name=name)
        return was_set

    def close(self) -> None:
        with suppress(Exception):  # a scheduler that is gone cannot be told
            self._client.close(timeout=_SECONDS_TO_CLOSE)

    def _check_python(self, who: str, versions: Any) -> None:
        """Work travels as bytecode, which crashes any other Python."""
        theirs = ".".join(versions["host"]["python"].split(".")[:2])
        if theirs != _OUR_PYTHON:
            raise WorkersError(
                f"{who} runs Python {theirs}, and this is Python {_OUR_PYTHON}; use one version throughout"
            )

    def _ask(self, handler: str, **arguments: object) -> Any:
        with self._answering():
            question = getattr(self._client.scheduler, handler)
            return self._client.sync(question, callback_timeout=SECONDS_TO_ANSWER, **arguments)

    @contextmanager
    def _answering(self) -> Iterator[None]:
        try:
            if self._client.status != "running":
                raise ConnectionError
            yield
        except Exception:
            raise WorkersError(f"the Dask scheduler at {self.address} has stopped answering") from None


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
            start(callback_timeout=SECONDS_TO_ANSWER + 1, **options)

        def __del__(self) -> None:
            """Dask's own closes again, and waits long for a scheduler that is silent."""

    connect: Any = Client
    try:
        return connect(address, timeout=SECONDS_TO_ANSWER, set_as_default=False)
    except Exception as error:
        cause = "it is silent" if isinstance(error, TIMEOUTS) else explain(error)
        raise WorkersError(f"no Dask scheduler answers at {address}: {cause}") from None
