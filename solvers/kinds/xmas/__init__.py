"""Advent of Code 2024, day 4: XMAS along straight lines, and MAS in the shape of an X."""

from solvers.kinds.xmas.showing import describe, headline, picture
from solvers.kinds.xmas.solving import solve

__all__ = ["describe", "headline", "picture", "solve"]
