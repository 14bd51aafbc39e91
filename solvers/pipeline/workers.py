"""What a batch needs from a pool or a cluster."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from solvers.pipeline.jobs import Context

Work = Callable[[Context], Any]


class Lost(NamedTuple):
    """In place of the result of work that crashed, or whose worker died."""

    reason: str


class Overrun(NamedTuple):
    """In place of the result of work that was stopped, long after its time was up."""

    item: int
    seconds: float


class WorkersError(RuntimeError):
    """There is nowhere to run the work."""


class Workers(Protocol):
    @property
    def size(self) -> int:
        """How many pieces of work to have out at once."""

    @property
    def queue_size(self) -> int:
        """As many or more, if files should queue where the workers can see them."""
        return self.size

    def take_notice(self) -> str:
        """Anything new that the user should know."""
        return ""

    def start(self, number: int, work: Work, is_urgent: bool = False) -> None:
        """Urgent work goes ahead of any queue."""

    def collect(self, seconds: float) -> list[tuple[int, Any]]:
        """The numbers and results of what has ended, waiting that long at most for the first."""

    def close(self) -> None:
        """Stops whatever is still running."""
