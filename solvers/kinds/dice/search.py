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
from solvers.kinds.dice.climb import Climb, Table
from solvers.kinds.dice.run import Run
from solvers.kinds.dice.sets import dice_of
from solvers.kinds.dice.settings import RUNS, SEED
from solvers.kinds.solution import Question, Search, Solution
from solvers.model.deadline import Deadline
from solvers.model.grid import Grid
from solvers.search.dictionary import Dictionary

_LEG_SECONDS = 0.1  # so that other files get their turn, and Ctrl-C loses little
_LAST_LEGS_SECONDS = 0.03  # how long legs that were cut short by the deadline get to come back
_LISTING_SECONDS = 1.0  # only boards of very few letters, with a list made to match, need it


class Leg(NamedTuple):
    run: int
    number: int
    climb: Climb
    boards_scored: int = 0


def _climb_leg(table: Table, leg: Leg, seconds: float, dictionary: Dictionary) -> Leg:
    return Leg(leg.run, leg.number, *leg.climb.go_on(table, dictionary, seconds))


class BestBoardSearch(Search[DiceAnswer, Leg]):
    """The runs come one after another, each with an equal share of the time that is left."""

    def __init__(self, question: Question) -> None:
        dice, settings = dice_of(question.puzzle), question.settings
        side = isqrt(len(dice))
        self._table = Table.lay(dice, Rules.of(settings, (side, side)), question.dictionary)
        self._seed = settings[SEED] if SEED in settings else SystemRandom().randrange(10**9)
        self._runs_asked = settings[RUNS]
        self._runs: list[Run] = []
        self._legs_out = self._boards_scored = 0

    def begin(self, dictionary: Dictionary, deadline: Deadline) -> None:
        self._dictionary, self._deadline = dictionary, deadline
        self._begin_run()

    @property
    def _runs_to_come(self) -> int:
        return (self._runs_asked or 1) - len(self._runs)

    def _begin_run(self) -> None:
        self._run_deadline = self._deadline.after(
            (self._deadline.left() - _LAST_LEGS_SECONDS) / self._runs_to_come
        )
        self._runs.append(Run(self._table, f"{self._seed}/{len(self._runs)}"))
        self._legs_out = 0

    def _run_is_over(self) -> bool:
        grace = _LAST_LEGS_SECONDS if self._legs_out else 0
        return self._runs[-1].converged or self._run_deadline.left() + grace <= 0

    def is_over(self) -> bool:
        while self._run_is_over():
            if not self._runs_to_come:
                return True
            self._begin_run()
        return False

    def next_task(self) -> Callable[[Dictionary], Leg] | None:
        if self.is_over() or self._run_deadline.expired():
            return None
        self._legs_out += 1
        leg = Leg(len(self._runs), *self._runs[-1].next_climb())
        return partial(_climb_leg, self._table, leg, min(_LEG_SECONDS, self._run_deadline.left()))

    def accept(self, result: Leg) -> None:
        self._boards_scored += result.boards_scored
        if result.run == len(self._runs):
            self._legs_out -= 1
            self._runs[-1].accept(result.number, result.climb)

    def progress(self) -> str:
        run = f"run {len(self._runs)} of {self._runs_asked}, " if self._runs_asked else ""
        return (
            f"{run}best so far {self._runs[-1].best().best[0]} points, {self._boards_scored:,} boards scored"
        )

    def solution(self) -> Solution[DiceAnswer]:
        climbs = [run.best().ranked(self._table, self._dictionary) for run in self._runs]
        winner = max(climbs, key=lambda climb: climb.best)
        tiles, dice = winner.best_roll
        board = Grid.from_rows(list(sliced([self._table.tiles[tile] for tile in tiles], self._table.side)))
        listing = Deadline(max(self._deadline.left(), _LISTING_SECONDS))
        listed = solve_board(board, self._table.rules, self._dictionary, listing)
        answer: DiceAnswer = {
            "score": listed.answer["score"],
            "words": listed.answer["words"],
            "board": as_printed(board).rows(),
            "dice": list(sliced(list(dice), self._table.side)),
            "boards_scored": self._boards_scored,
            "converged": all(run.converged for run in self._runs),
        }
        settings = {**listed.settings, SEED.name: self._seed}
        if self._runs_asked:
            answer["runs"] = [answer["score"] if climb is winner else climb.best[0] for climb in climbs]
            answer["mean"] = fmean(answer["runs"])
            settings[RUNS.name] = self._runs_asked
        return Solution(answer, board, settings, decided=listed.decided)
