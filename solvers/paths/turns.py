"""Long work as generators that yield after each small step, so that searches can take turns."""

from __future__ import annotations

from collections.abc import Generator
from itertools import cycle
from typing import TypeVar

T = TypeVar("T")
Steps = Generator[None, None, T]


def race(*rivals: Steps[T], turn: int) -> Steps[T]:
    """The answer of the first rival to finish, when each in turn takes `turn` steps."""
    turns = cycle(rivals)
    while True:
        rival = next(turns)
        try:
            for _ in range(turn):
                next(rival)
        except StopIteration as finish:
            answer: T = finish.value
            return answer
        yield
