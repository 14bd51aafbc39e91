"""Times the steps of a file, apart from the set-up that a process does once for all of its files."""

from __future__ import annotations

from _thread import get_ident
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import Literal

from solvers.model.record import Seconds

_seconds_of_setup: dict[int, float] = {}  # for each thread


@contextmanager
def setting_up() -> Iterator[None]:
    """For loading code or building a dictionary, which is no cost of the first file to need it."""
    before, started = _seconds_of_setup.get(get_ident(), 0.0), perf_counter()
    try:
        yield
    finally:
        _seconds_of_setup[get_ident()] = before + perf_counter() - started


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
