"""One run of the search: which climb is next, and when to stop."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from solvers.kernels.forms import Cooling, RankedRoll
from solvers.kinds.dice.climb import Climb, DiceSet, best_boards

_FEWEST_CLIMBS, _CLIMBS_TO_AGREE = 40, 4
_CLIMBS_WITHOUT_GAIN = 20

# Over this many cells, climbs from fresh rolls all end in different places. So only the first few start
# afresh. The others start from one of the best boards, of the climbs that are at least a lag behind them.
_MOST_CELLS_TO_AGREE = 25
_FRESH_CLIMBS, _LAG, _BOARDS_TO_START_FROM = 16, 6, 3

# Times the cells, these are the temperatures between which a board takes its shape. They were found by trial.
_HOT, _WARM, _COLD = 0.43, 0.36, 0.33


def _moves(number: int, cells: int) -> int:
    """The first climbs are short, to give a fair board soon. If many fail to agree, later ones are longer.

    >>> [_moves(number, 16) for number in (0, 2, 4, 39, 40)]
    [25000, 65536, 65536, 65536, 131072]
    """
    usual = min(max(cells**4, 5000), 400_000)
    return min(25_000 * 4 ** min(number // 2, 9), usual * (1 + number // _FEWEST_CLIMBS))


class Run:
    """Climbs are judged in the order of their numbers, whichever ends first, so that a run that converges
    gives the same boards on any number of workers."""

    def __init__(self, dice_set: DiceSet, seed: str) -> None:
        self._dice_set, self._seed, self._cells = dice_set, seed, len(dice_set.faces)
        self._started = self._without_gain = 0
        self._paused: dict[int, Climb] = {}
        self._finished: dict[int, Climb] = {}
        self._ends: list[RankedRoll] = []  # the best board of each climb that has been judged
        self._leaders: Sequence[RankedRoll] = ()  # of those climbs
        self._best_met: Sequence[RankedRoll] = ()  # by any climb
        self.converged = False

    def _start(self, number: int) -> Climb | None:
        """None if it must wait for earlier climbs."""
        rng, cells = Random(f"{self._seed}/{number}"), self._cells
        if cells <= _MOST_CELLS_TO_AGREE or number < _FRESH_CLIMBS:
            hot, moves, roll = _HOT, _moves(number, cells), self._dice_set.rolled(rng)
        elif number - _LAG <= len(self._ends):
            choices = best_boards(self._ends[: number - _LAG], _BOARDS_TO_START_FROM, self._dice_set)
            hot, moves, roll = _WARM, _moves(_FRESH_CLIMBS, cells) // 2, rng.choice(choices)[1]
        else:
            return None
        return Climb.start(Cooling(rng.getrandbits(63), moves, hot / cells, _COLD / cells), roll)

    def next_climb(self) -> tuple[int, Climb] | None:
        if self._paused:
            number = min(self._paused)
            return number, self._paused.pop(number)
        if not (climb := self._start(self._started)):
            return None
        self._started += 1
        return self._started - 1, climb

    def accept(self, number: int, climb: Climb) -> None:
        self._best_met = self._with_best_of(climb, self._best_met)
        (self._finished if climb.is_finished else self._paused)[number] = climb
        while not self.converged and len(self._ends) in self._finished:
            self._judge(self._finished.pop(len(self._ends)))

    def _with_best_of(self, climb: Climb, boards: Sequence[RankedRoll]) -> Sequence[RankedRoll]:
        return best_boards([*boards, *climb.best], self._dice_set.boards_wanted, self._dice_set)

    def _judge(self, climb: Climb) -> None:
        before, self._leaders = self._leaders, self._with_best_of(climb, self._leaders)
        self._ends.append(climb.best[0])
        has_gained = [rank for rank, _ in before] != [rank for rank, _ in self._leaders]
        self._without_gain = 0 if has_gained else self._without_gain + 1
        self.converged = (
            len(self._ends) >= _FEWEST_CLIMBS
            and self._without_gain >= _CLIMBS_WITHOUT_GAIN
            and sum(rank == self._leaders[0][0] for rank, _ in self._ends) >= _CLIMBS_TO_AGREE
        )

    def best(self) -> Sequence[RankedRoll]:
        """Nothing, until a task has come back."""
        return self._leaders if self.converged else self._best_met
