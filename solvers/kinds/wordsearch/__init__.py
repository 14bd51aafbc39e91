"""Word searches: along straight lines, along bending paths, or both."""

from solvers.kinds.wordsearch.showing import describe, headline, picture
from solvers.kinds.wordsearch.solving import solve

__all__ = ["describe", "headline", "picture", "solve"]
