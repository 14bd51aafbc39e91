"""Day 4's answer, for people."""

from __future__ import annotations

from collections.abc import Iterator

from solvers.kinds.kind import Solution
from solvers.kinds.xmas import CROSS_WORD, LINE_WORD, XmasAnswer
from solvers.model.timing import lazy

_describe_matches = lazy("solvers.kinds.xmas.matches:describe")
draw = lazy("solvers.kinds.xmas.matches:draw")


def headline(answer: XmasAnswer) -> str:
    return f"part 1: {answer['part1']}, part 2: {answer['part2']}".replace("None", "undecided")


def describe(solution: Solution[XmasAnswer]) -> Iterator[str]:
    yield from map(str.capitalize, headline(solution.answer).split(", "))
    if matches := solution.answer.get("matches"):
        line_word, cross_word = (str(solution.settings[setting.name]) for setting in (LINE_WORD, CROSS_WORD))
        yield from _describe_matches(solution.grid, matches, line_word, cross_word)
