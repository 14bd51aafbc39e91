"""The plug-in through which advent-of-code-data's `aoc` runner calls 2024 day 4."""

from solvers import count_xmas


def solve(year: int, day: int, data: str) -> tuple[int, int] | tuple[None, None]:
    """Both parts; or, for any other day, no answers, which the runner shows as unsolved."""
    return count_xmas(data) if (year, day) == (2024, 4) else (None, None)
