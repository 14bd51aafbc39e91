"""What a batch needs from a pool or a cluster."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from solvers.pipeline.jobs import Context

Work = Callable[[Context], Any]


class Lost(NamedTuple):
    """In place of the result of work that crashed, or whose worker died."""

    reason: str


class WorkersError(RuntimeError):
    """There is nowhere to run the work."""


class Workers(Protocol):
    @property
    def size(self) -> int:
        """How many pieces of work to have out at once."""

    def start(self, ticket: int, work: Work) -> None: ...

    def collect(self, seconds: float) -> list[tuple[int, Any]]:
        """The tickets and results of what has ended, waiting that long at most for the first."""

    def close(self) -> None:
        """Stops whatever is still running."""
