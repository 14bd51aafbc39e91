"""Boggle: the words on a board, and a player's claims."""

from solvers.boggle.showing import describe, headline, picture
from solvers.boggle.solving import solve

__all__ = ["describe", "headline", "picture", "solve"]
