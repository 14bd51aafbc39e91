"""Boggle: the words on a board, a player's claims, and the best board that some dice can roll."""

from solvers.boggle.showing import describe, headline, picture
from solvers.boggle.solving import solve

__all__ = ["describe", "headline", "picture", "solve"]
