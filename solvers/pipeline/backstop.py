"""The limit on work that does not heed its deadline, such as a plug-in or a library that is stuck."""

from __future__ import annotations

from collections.abc import MutableSequence
from time import monotonic

# The work gets a little more than its --time, and never less than a slow machine needs to get started.
_LEAST_SECONDS, _GRACE_SHARE, _GRACE_SECONDS = 2, 0.1, 0.7
_ITEM, _BEGAN, _SECONDS = range(3)
FIELDS = 3


class Backstop:
    """A worker notes here what it is doing, in memory that it shares with the pool that may stop it."""

    def __init__(self, fields: MutableSequence[float] | None = None) -> None:
        self._fields = [0.0] * FIELDS if fields is None else fields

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
