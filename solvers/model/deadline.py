"""The time that a solver has left."""

from time import monotonic


class Deadline:
    def __init__(self, seconds: float = float("inf")) -> None:
        self._end = monotonic() + seconds

    def left(self) -> float:
        return self._end - monotonic()

    def expired(self) -> bool:
        return monotonic() >= self._end


def never() -> bool:
    """In place of `Deadline.expired`, for work that must run to its end."""
    return False
