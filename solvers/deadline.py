"""The time that a solver has left."""

from time import monotonic


class Deadline:
    def __init__(self, seconds: float = float("inf")) -> None:
        self._end = monotonic() + seconds

    def left(self) -> float:
        return self._end - monotonic()

    def expired(self) -> bool:
        return monotonic() >= self._end
