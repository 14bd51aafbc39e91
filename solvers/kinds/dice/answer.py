"""The answer of a search for the best board."""

from __future__ import annotations

from typing import TypedDict

from solvers.kinds.boggle.answer import BoggleAnswer


class _WithRuns(TypedDict, total=False):
    runs: list[int]
    mean: float


class DiceAnswer(BoggleAnswer, _WithRuns):
    board: list[list[str]]
    dice: list[list[int]]
    boards_scored: int
    converged: bool
