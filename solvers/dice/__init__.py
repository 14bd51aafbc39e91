"""The best Boggle board that a set of dice can roll."""

from solvers.dice.search import solve
from solvers.dice.showing import describe, headline, picture

__all__ = ["describe", "headline", "picture", "solve"]
