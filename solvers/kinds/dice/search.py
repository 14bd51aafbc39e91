"""The search for the best board: numbered climbs, until they agree or time runs out."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from math import isqrt
from random import SystemRandom
from statistics import fmean
from typing import NamedTuple

from more_itertools import sliced

from solvers.kinds.boggle.board import as_printed
from solvers.kinds.boggle.rules import Rules
from solvers.kinds.boggle.solving import solve_board
from solvers.kinds.dice.answer import DiceAnswer
from solvers.kinds.dice.climb import Climb, DiceSet
from solvers.kinds.dice.run import Run
from solvers.kinds.dice.sets import dice_of
from solvers.kinds.dice.settings import RUNS, SEED
from solvers.kinds.solution import Question, Search, Solution
from solvers.model.deadline import Deadline
from solvers.model.grid import Grid
from solvers.search.dictionary import Dictionary

_TASK_SECONDS = 0.1  # so that other files get their turn, and Ctrl-C loses little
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

    def __init__(self, question: Question) -> None:
        dice, settings = dice_of(question.puzzle), question.settings
        side = isqrt(len(dice))
        self._dice_set = DiceSet.of(dice, Rules.of(settings, (side, side)), question.dictionary)
        self._seed = settings[SEED] if SEED in settings else SystemRandom().randrange(10**9)
        self._runs_asked = settings[RUNS]
        self._runs: list[Run] = []
        self._tasks_out = self._boards_scored = 0

    def begin(self, dictionary: Dictionary, deadline: Deadline) -> None:
        self._dictionary, self._deadline = dictionary, deadline
        self._begin_run()

    @property
    def _runs_to_come(self) -> int:
        return (self._runs_asked or 1) - len(self._runs)

    def _begin_run(self) -> None:
        self._run_deadline = self._deadline.after(
            (self._deadline.left() - _LAST_TASKS_SECONDS) / self._runs_to_come
        )
        self._runs.append(Run(self._dice_set, f"{self._seed}/{len(self._runs)}"))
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
        if self.is_over() or self._run_deadline.expired():
            return None
        self._tasks_out += 1
        task = ClimbTask(len(self._runs), *self._runs[-1].next_climb())
        return partial(_climb_on, self._dice_set, task, min(_TASK_SECONDS, self._run_deadline.left()))

    def accept(self, result: ClimbTask) -> None:
        self._boards_scored += result.boards_scored
        if result.run == len(self._runs):
            self._tasks_out -= 1
            self._runs[-1].accept(result.number, result.climb)

    def progress(self) -> str:
        run = f"run {len(self._runs)} of {self._runs_asked}, " if self._runs_asked else ""
        return (
            f"{run}best so far {self._runs[-1].best().best[0]} points, {self._boards_scored:,} boards scored"
        )

    def solution(self) -> Solution[DiceAnswer]:
        climbs = [run.best().ranked(self._dice_set, self._dictionary) for run in self._runs]
        winner = max(climbs, key=lambda climb: climb.best)
        tiles, dice = winner.best_roll
        board = Grid.from_rows(
            list(sliced([self._dice_set.tiles[tile] for tile in tiles], self._dice_set.side))
        )
        listing = Deadline(max(self._deadline.left(), _LISTING_SECONDS))
        listed = solve_board(board, self._dice_set.rules, self._dictionary, listing)
        answer: DiceAnswer = {
            "score": listed.answer["score"],
            "words": listed.answer["words"],
            "board": as_printed(board).rows(),
            "dice": list(sliced(list(dice), self._dice_set.side)),
            "boards_scored": self._boards_scored,
            "converged": all(run.converged for run in self._runs),
        }
        settings = {**listed.settings, SEED.name: self._seed}
        if self._runs_asked:
            answer["runs"] = [answer["score"] if climb is winner else climb.best[0] for climb in climbs]
            answer["mean"] = fmean(answer["runs"])
            settings[RUNS.name] = self._runs_asked
        return Solution(answer, board, settings, decided=listed.decided)
