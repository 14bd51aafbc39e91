"""What a batch needs from a pool or a cluster, and what each worker is given."""

from collections.abc import Callable, MutableSequence
from hashlib import sha256
from time import monotonic
from typing import Any, NamedTuple, Protocol

from solvers import __version__
from solvers.pipeline.store import Store
from solvers.search.dictionary import content_of
from solvers.solving.request import Request

# The work gets a little more than its --time, and never less than a slow machine needs to get started.
_LEAST_SECONDS, _GRACE_SHARE, _GRACE_SECONDS = 2, 0.1, 0.7
_ITEM, _BEGAN, _SECONDS = range(3)
BACKSTOP_FIELDS = 3


class Backstop:
    """The limit on work that does not heed its deadline, such as a plug-in or a library that is stuck.

    A worker notes here what it is doing, in memory that it shares with the pool that may stop it.
    """

    def __init__(self, fields: MutableSequence[float] | None = None) -> None:
        self._fields = [0.0] * BACKSTOP_FIELDS if fields is None else fields

    @property
    def item(self) -> int:
        """Which file of its chunk."""
        return int(self._fields[_ITEM])

    @property
    def seconds(self) -> float:
        return self._fields[_SECONDS]

    def begin(self, seconds: float, item: int = 0) -> None:
        self._fields[_BEGAN] = monotonic()  # first, so that no new limit is ever paired with an old start
        self._fields[_ITEM], self._fields[_SECONDS] = item, seconds

    def allow(self, seconds: float) -> None:
        """The file has turned out to have a time of its own."""
        self._fields[_SECONDS] = seconds

    def end(self) -> None:
        self._fields[_SECONDS] = 0

    def is_overrun(self) -> bool:
        seconds = self.seconds
        limit = max(seconds, _LEAST_SECONDS) * (1 + _GRACE_SHARE) + _GRACE_SECONDS
        return seconds > 0 and monotonic() - self._fields[_BEGAN] > limit


class Context(NamedTuple):
    """What every file of a run shares. It is sent to each worker once."""

    request: Request
    fingerprint: bytes  # of all but the file that an answer depends on
    store: Store
    force: bool
    backstop: Backstop = Backstop()  # each worker of a pool has its own

    @classmethod
    def of(cls, request: Request, store: Store, force: bool) -> "Context":
        settings = sorted(request.settings.by_name.items())
        plugins = sorted({file.source for file in request.kinds.plugins.values()})
        lists = request.words, request.spare_words, request.dictionary.name, request.language
        asked = repr((__version__, settings, lists, plugins))
        return cls(request, sha256(asked.encode() + content_of(request.dictionary)).digest(), store, force)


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
