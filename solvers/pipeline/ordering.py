"""Puts results back in the order of their inputs, unless one of them is slow."""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import Generic, TypeVar

from solvers.model.timing import Deadline

Item = TypeVar("Item")


class InOrder(Generic[Item]):
    """Items are numbered from 0. None waits more than `longest_hold` seconds for earlier ones."""

    def __init__(self, longest_hold: float) -> None:
        self._longest_hold = longest_hold
        self._held: list[tuple[int, Deadline, Item]] = []
        self._next = 0

    def add(self, number: int, item: Item) -> None:
        heappush(self._held, (number, Deadline(self._longest_hold), item))

    def release(self, everything: bool = False) -> Iterator[Item]:
        while self._held and (everything or self._held[0][0] <= self._next or self._held[0][1].expired()):
            number, _, item = heappop(self._held)
            self._next = max(self._next, number + 1)
            yield item
