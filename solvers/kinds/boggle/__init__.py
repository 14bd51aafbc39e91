"""Boggle: the words on a board, and a player's claims."""

from solvers.kinds.boggle.showing import describe, headline, picture
from solvers.kinds.boggle.solving import solve

__all__ = ["describe", "headline", "picture", "solve"]
