"""The answer for a file of boards."""

from __future__ import annotations

from typing import TypedDict

from solvers.kinds.boggle.answer import ScoredBoard


class NumberedBoard(ScoredBoard):
    index: int  # in `scores`


class BoardsAnswer(TypedDict):
    count: int  # in the file; if time runs out, there are fewer scores
    scores: list[int]
    mean: float
    deviation: float
    lowest: int
    median: float
    top: list[NumberedBoard]
