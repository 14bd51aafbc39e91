"""Day 4's answer."""

from typing import TypedDict

from solvers.model.record import Cell, PlacedLine


class Matches(TypedDict):
    lines: list[PlacedLine]
    crosses: list[Cell]  # their centres


class _WithMatches(TypedDict, total=False):
    matches: Matches


class XmasAnswer(_WithMatches):
    part1: int | None  # None if time ran out
    part2: int | None
