"""Word searches: along straight lines, along bending paths, or both."""

from solvers.wordsearch.showing import describe, headline, picture
from solvers.wordsearch.solving import solve

__all__ = ["describe", "headline", "picture", "solve"]
