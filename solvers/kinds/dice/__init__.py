"""The best Boggle board that a set of dice can roll."""

from solvers.kinds.dice.search import solve
from solvers.kinds.dice.showing import describe, headline, picture

__all__ = ["describe", "headline", "picture", "solve"]
