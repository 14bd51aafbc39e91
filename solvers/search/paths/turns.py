"""Long work as generators, so that searches can take turns.

After each small step a search yields its effort: roughly the microseconds that it took. Efforts are
estimated and never read from a clock, so the same puzzle always gets the same answer.
"""

from __future__ import annotations

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")
Steps = Generator[int, None, T]

_FIRST_TURN = 400
_LONGEST_TURN = 2000


def race(*searches: Steps[T]) -> Steps[T]:
    """The answer of the first search to finish. The next turn goes to whichever has spent least."""
    spent = [0] * len(searches)
    while True:
        behind = spent.index(min(spent))
        search, effort = searches[behind], 0
        turn = min(_FIRST_TURN + spent[behind], _LONGEST_TURN)
        try:
            while effort < turn:
                effort += next(search)
        except StopIteration as finish:
            answer: T = finish.value
            return answer
        spent[behind] += effort
        yield effort
