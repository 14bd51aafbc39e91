"""Times the steps of a file, apart from the set-up that a process does once for all of its files."""

from __future__ import annotations

from _thread import get_ident
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import Literal

from solvers.model.record import Seconds

_seconds_of_setup: dict[int, float] = {}  # for each thread


def _setup_so_far() -> float:
    return _seconds_of_setup.get(get_ident(), 0.0)


@contextmanager
def setting_up() -> Iterator[None]:
    """For loading code or building a dictionary, which is no cost of the first file to need it."""
    before, started = _setup_so_far(), perf_counter()
    try:
        yield
    finally:
        _seconds_of_setup[get_ident()] = before + perf_counter() - started


@contextmanager
def timing(seconds: Seconds, step: Literal["read", "parse", "solve"]) -> Iterator[None]:
    """Adds the time that passes to that step, less any set-up, which is added up apart."""
    before, started = _setup_so_far(), perf_counter()
    try:
        yield
    finally:
        setup = _setup_so_far() - before
        seconds[step] = round(seconds[step] + perf_counter() - started - setup, 6)
        seconds["setup"] = round(seconds.get("setup", 0) + setup, 6)


def total(seconds: Seconds) -> float:
    return seconds["read"] + seconds["parse"] + seconds["solve"] + seconds.get("setup", 0)
