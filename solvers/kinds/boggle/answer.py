"""The answer for a Boggle board."""

from typing import TypedDict

from solvers.model.record import Cell


class ScoredWord(TypedDict):
    word: str
    points: int
    path: list[Cell]


class ScoredBoard(TypedDict):
    board: list[list[str]]
    score: int


class Claim(TypedDict):
    """A word that a player says is on the board."""

    word: str
    points: int
    refused: str | None


class _WithClaims(TypedDict, total=False):
    claims: list[Claim]
    claimed: int


class BoggleAnswer(_WithClaims):
    score: int
    words: list[ScoredWord]
