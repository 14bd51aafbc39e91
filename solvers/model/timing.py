"""The time that work has left, how much of it to hand out at once, and the time that it took."""

from __future__ import annotations

from _thread import get_ident
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib import import_module
from time import monotonic, perf_counter
from types import ModuleType
from typing import Any, Literal, TypeVar

from solvers.model.errors import OutOfTimeError
from solvers.model.record import Seconds

Item = TypeVar("Item")

TASK_SECONDS = 0.1  # so that other work gets its turn, and Ctrl-C loses little
_MOST_GROWTH = 10  # from one chunk to the next, as a few quick items prove little
_MOST_SHRINKING = 30  # a smaller chunk takes longer to send than to do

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


class Pace:
    """Sizes the chunks in which work is shared out, so that each takes about TASK_SECONDS.

    >>> pace = Pace()
    >>> pace.learn(done=30, seconds=0.05)
    >>> pace.size(waiting=1000), pace.size(waiting=9)
    (60, 5)
    """

    def __init__(self, first: int = 1) -> None:
        self.usual = first

    def size(self, waiting: int, workers: int = 2) -> int:
        """Chunks shrink at the end, so that the workers finish together."""
        return min(self.usual, waiting, max(-(-waiting // workers), self.usual // _MOST_SHRINKING))

    def learn(self, done: int, seconds: float) -> None:
        self.usual = max(int(done * TASK_SECONDS / max(seconds, TASK_SECONDS / _MOST_GROWTH)), 1)


# Set-up, which a process does once for all of its files, is timed apart from the steps of each.

_seconds_of_setup: dict[int, float] = {}  # for each thread


@contextmanager
def setting_up() -> Iterator[None]:
    """For loading code or building a dictionary, which is no cost of the first file to need it."""
    before, started = _seconds_of_setup.get(get_ident(), 0.0), perf_counter()
    try:
        yield
    finally:
        _seconds_of_setup[get_ident()] = before + perf_counter() - started


@cache
def _module(name: str) -> ModuleType:
    with setting_up():
        return import_module(name)


def imported(reference: str) -> Any:
    """What `module:name` names, or a whole module. Day 4 is mostly start-up, so it imports only what it uses.

    >>> imported("math:sqrt")(9), imported("math").pi > 3
    (3.0, True)
    """
    module, _, name = reference.partition(":")
    return getattr(_module(module), name) if name else _module(module)


def lazy(reference: str) -> Callable[..., Any]:
    """A function that is loaded when it is first called."""
    module, _, name = reference.partition(":")
    return lambda *arguments: getattr(_module(module), name)(*arguments)


class Stopwatch:
    """Runs from its making, and adds each lap to a step of a record's seconds."""

    def __init__(self, seconds: Seconds) -> None:
        self._seconds = seconds
        self._setup, self._started = _seconds_of_setup.get(get_ident(), 0.0), perf_counter()

    def lap(self, step: Literal["read", "parse", "solve"]) -> None:
        seconds, setup, now = self._seconds, _seconds_of_setup.get(get_ident(), 0.0), perf_counter()
        seconds[step] = round(seconds[step] + now - self._started - (setup - self._setup), 6)
        if setup != self._setup:
            seconds["setup"] = round(seconds["setup"] + setup - self._setup, 6)
        self._setup, self._started = setup, now


def total(seconds: Seconds) -> float:
    return seconds["read"] + seconds["parse"] + seconds["solve"] + seconds["setup"]
