"""The search for the best board: its runs of climbs, until they converge or time runs out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from random import Random, SystemRandom
from typing import NamedTuple

from more_itertools import flatten, sliced

from solvers.kernels.forms import Rank, RankedRoll, Roll
from solvers.kinds.boggle import TOP, BoggleAnswer
from solvers.kinds.boggle.rules import as_printed
from solvers.kinds.boggle.show import in_points
from solvers.kinds.boggle.solve import dictionary_cautions, solve_board
from solvers.kinds.dice import ANY, DICE, RUNS, SEED, DiceAnswer
from solvers.kinds.dice.climbs import Climb, DiceSet, Run, best_boards, rank_of
from solvers.kinds.kind import Search, Solution
from solvers.model.settings import Settings
from solvers.model.timing import TASK_SECONDS, Deadline
from solvers.search.dictionary import Dictionary, lines_of

_LAST_TASKS_SECONDS = 0.03  # how long tasks that were cut short by the deadline get to come back
_LISTING_SECONDS = 1.0  # only boards of very few letters, with a list made to match, need it


class ClimbTask(NamedTuple):
    run: int
    number: int
    climb: Climb
    boards_scored: int = 0


def _climb_on(dice_set: DiceSet, task: ClimbTask, seconds: float, dictionary: Dictionary) -> ClimbTask:
    return ClimbTask(task.run, task.number, *task.climb.go_on(dice_set, dictionary, seconds))


class BestBoardSearch(Search[DiceAnswer, ClimbTask]):
    """The runs come one after another, each with an equal share of the time that is left."""

    def __init__(self, dice_set: DiceSet, settings: Settings) -> None:
        self.dice_set, self._settings = dice_set, settings
        self._seed = settings[SEED] if SEED in settings else SystemRandom().randrange(10**9)
        self._runs_asked = settings[RUNS]
        self._runs: list[Run] = []
        self._tasks_out = self._boards_scored = 0

    def begin(self, dictionary: Dictionary, deadline: Deadline) -> None:
        self._dictionary, self._deadline = dictionary, deadline
        self._begin_run()
        lines_of(dictionary, self.dice_set.rules.list_rules)  # the solution needs them, when time is up

    @property
    def _runs_to_come(self) -> int:
        return (self._runs_asked or 1) - len(self._runs)

    def _begin_run(self) -> None:
        self._run_deadline = self._deadline.after(
            (self._deadline.left() - _LAST_TASKS_SECONDS) / self._runs_to_come
        )
        self._runs.append(Run(self.dice_set, f"{self._seed}/{len(self._runs)}"))
        self._tasks_out = 0

    def _run_is_over(self) -> bool:
        grace = _LAST_TASKS_SECONDS if self._tasks_out else 0
        return self._runs[-1].converged or self._run_deadline.left() + grace <= 0

    def is_over(self) -> bool:
        while self._run_is_over():
            if not self._runs_to_come:
                return True
            self._begin_run()
        return False

    def next_task(self) -> Callable[[Dictionary], ClimbTask] | None:
        if self.is_over() or self._run_deadline.expired() or not (climb := self._runs[-1].next_climb()):
            return None
        self._tasks_out += 1
        task = ClimbTask(len(self._runs), *climb)
        return partial(_climb_on, self.dice_set, task, min(TASK_SECONDS, self._run_deadline.left()))

    def accept(self, result: ClimbTask) -> None:
        self._boards_scored += result.boards_scored
        if result.run == len(self._runs):
            self._tasks_out -= 1
            self._runs[-1].accept(result.number, result.climb)

    def progress(self) -> str:
        run = f"run {len(self._runs)} of {self._runs_asked}, " if self._runs_asked else ""
        points = max((rank[0] for each in self._runs for rank, _ in each.best()), default=0)
        return f"{run}best so far {in_points(points)}, {self._boards_scored:,} boards scored"

    def _solved(self, roll: Roll) -> Solution[BoggleAnswer]:
        listing = Deadline(max(self._deadline.left(), _LISTING_SECONDS))
        return solve_board(self.dice_set.board(roll), self.dice_set.rules, self._dictionary, listing)

    def _best_of(self, run: Run, number: int) -> Sequence[RankedRoll]:
        """A run that got no time has just a roll of the dice."""
        if best := run.best():
            return best
        roll = self.dice_set.rolled(Random(f"{self._seed}/{number}"))
        return [(rank_of(self._solved(roll).answer), roll)]

    def _best_of_runs(self) -> list[Sequence[RankedRoll]]:
        return [self._best_of(run, number) for number, run in enumerate(self._runs)]

    def best(self) -> list[RankedRoll]:
        return list(flatten(self._best_of_runs()))

    def solution(self, found_otherwise: Sequence[RankedRoll] = ()) -> Solution[DiceAnswer]:
        dice_set, given, of_runs = self.dice_set, self._settings, self._best_of_runs()
        top = best_boards([*flatten(of_runs), *found_otherwise], dice_set.boards_wanted, dice_set)
        rank, roll = top[0]
        listed, ends = self._solved(roll), [end for run in self._runs for end, _ in run.ends]
        answer: DiceAnswer = {
            "score": listed.answer["score"],
            "words": listed.answer["words"],
            "board": as_printed(listed.grid).rows(),
            "boards_scored": self._boards_scored,
            "converged": all(run.converged for run in self._runs),
            "climbs": len(ends),
            "climbs_agreed": sum(end[0] == rank[0] for end in ends),
        }

        def score(other: Rank) -> int:
            """A rank falls short if its board outgrew the scorer."""
            return answer["score"] if other == rank else other[0]

        if given[DICE] != ANY:
            answer["dice"] = list(sliced(list(roll[1]), dice_set.size[1]))
        if TOP in given:
            answer["top"] = [
                {"board": as_printed(dice_set.board(roll)).rows(), "score": score(rank)} for rank, roll in top
            ]
        if self._runs_asked:
            answer["runs"] = [score(best[0][0]) for best in of_runs]
            answer["mean"] = sum(answer["runs"]) / len(of_runs)
        settings = {
            **listed.settings,
            SEED.name: self._seed,
            **self._settings.given(RUNS, TOP),
        }
        cautions = dictionary_cautions(
            listed.grid,
            dice_set.rules,
            self._dictionary,
            given,
            Deadline(self._deadline.left() + _LISTING_SECONDS / 4),
        )
        return Solution(answer, listed.grid, settings, decided=listed.decided, warnings=list(cautions))
