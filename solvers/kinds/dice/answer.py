"""The answer of a search for the best board."""

from typing import TypedDict

from solvers.kinds.boggle.answer import BoggleAnswer, ScoredBoard


class _WhenAsked(TypedDict, total=False):
    dice: list[list[int]]  # not with `dice: any`
    top: list[ScoredBoard]
    runs: list[int]
    mean: float


class DiceAnswer(BoggleAnswer, _WhenAsked):
    board: list[list[str]]
    boards_scored: int
    converged: bool
