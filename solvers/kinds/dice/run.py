"""One run of the search: which climb is next, and when to stop."""

from __future__ import annotations

from solvers.kinds.dice.climb import Climb, DiceSet

_FEWEST_CLIMBS = 40
_CLIMBS_TO_AGREE = 4


def _moves(number: int, cells: int) -> int:
    """The first climbs are short, to give a fair board soon. If many fail to agree, later ones are longer.

    >>> [_moves(number, 16) for number in (0, 2, 4, 39, 40)]
    [12000, 24000, 40960, 40960, 81920]
    """
    return min(12_000 << min(number // 2, 20), 10 * cells**3 * (1 + number // _FEWEST_CLIMBS))


class Run:
    """Climbs are judged in the order of their numbers, whichever ends first, so that a run that converges
    gives the same board on any number of workers."""

    def __init__(self, dice_set: DiceSet, seed: str) -> None:
        self._dice_set, self._seed = dice_set, seed
        self._started = self._judged = self._agreeing = 0
        self._paused: dict[int, Climb] = {}
        self._finished: dict[int, Climb] = {}
        self._leader = self._best_met = self._start(0)
        self.converged = False

    def _start(self, number: int) -> Climb:
        return Climb.start(
            self._dice_set, f"{self._seed}/{number}", _moves(number, len(self._dice_set.faces))
        )

    def next_climb(self) -> tuple[int, Climb]:
        if self._paused:
            number = min(self._paused)
            return number, self._paused.pop(number)
        self._started += 1
        return self._started - 1, self._start(self._started - 1)

    def accept(self, number: int, climb: Climb) -> None:
        if climb.best > self._best_met.best:
            self._best_met = climb
        (self._finished if climb.is_finished else self._paused)[number] = climb
        while not self.converged and self._judged in self._finished:
            self._judge(self._finished.pop(self._judged))

    def _judge(self, climb: Climb) -> None:
        if climb.best > self._leader.best:
            self._leader, self._agreeing = climb, 0
        self._agreeing += climb.best == self._leader.best
        self._judged += 1
        self.converged = self._judged >= _FEWEST_CLIMBS and self._agreeing >= _CLIMBS_TO_AGREE

    def best(self) -> Climb:
        return self._leader if self.converged else self._best_met
