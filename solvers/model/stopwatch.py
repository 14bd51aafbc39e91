"""Times the steps of a file, apart from the set-up that a process does once for all of its files."""

from __future__ import annotations

from _thread import get_ident
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

_seconds_of_setup: dict[int, float] = {}  # for each thread


def seconds_of_setup() -> float:
    """All that this thread has spent so far."""
    return _seconds_of_setup.get(get_ident(), 0.0)


@contextmanager
def setting_up() -> Iterator[None]:
    """For loading code or building a dictionary, which is no cost of the first file to need it."""
    before, started = seconds_of_setup(), perf_counter()
    try:
        yield
    finally:
        _seconds_of_setup[get_ident()] = before + perf_counter() - started
