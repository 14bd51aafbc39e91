"""The time that a solver has left."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from time import monotonic
from typing import TypeVar

from solvers.model.errors import OutOfTimeError

Item = TypeVar("Item")

# Whoever runs some work can give all of its deadlines another clock, and so end them early.
default_clock: ContextVar[Callable[[], float] | None] = ContextVar("default_clock", default=None)


class Deadline:
    def __init__(self, seconds: float = float("inf"), clock: Callable[[], float] | None = None) -> None:
        self._clock = clock or default_clock.get() or monotonic
        self._end = self._clock() + seconds

    def left(self) -> float:
        return self._end - self._clock()

    def expired(self) -> bool:
        return self._clock() >= self._end

    def check(self) -> None:
        """For work that has no partial answer to give."""
        if self.expired():
            raise OutOfTimeError

    def each(self, items: Iterable[Item]) -> Iterator[Item]:
        """For a loop that heeds it."""
        for item in items:
            self.check()
            yield item

    def after(self, seconds: float) -> Deadline:
        """Another deadline on the same clock, which may stand still while a search is kept waiting."""
        return Deadline(seconds, self._clock)


def never() -> bool:
    """In place of `Deadline.expired`, for work that must run to its end."""
    return False
