"""The released name of the error that refuses a puzzle."""

from solvers.model.errors import PuzzleError

__all__ = ["PuzzleError"]
