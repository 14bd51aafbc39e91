"""The answers in what a solver prints."""

from __future__ import annotations

import re

_NO_ANSWERS = re.compile(
    r"""
    \x1b\[[\d;]*[a-z]                                                   # a colour
    | \b(part|parte|partie|teil|pt|star|task|puzzle|problem|level)[ #._-]{0,3}0?[12]\b
    | \b(day|year|aoc|code)[ #._-]{0,3}\d+([-/]\d+)*\b                  # Day 4, Advent of Code 2024
    | \b(answer|solution|result)[ #]{1,3}[12](?=\ ?[:=]|\ is\b)
    | ^\W{0,3}[12][]:.)](?=\s)                                          # 1: 18
    | (?<![\d.])\d+(\.\d+)?\ ?([nµμum]?s|secs?|(milli|micro|nano)?seconds?)\b
    """,
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_NUMBER = re.compile(r"(?<![\w./\\])-?(\d{1,3}(,\d{3}){1,5}|\d{1,18})(\.0)?(?![\w/]|\.\w)", re.ASCII)


def numbers_in(printed: str) -> list[int]:
    r"""The first number on each of the first two lines that have one, or the first two of a lone line.

    >>> numbers_in("Day 4\nPart 1: 2,454 (3 ms)\nPart 2: 1858\n"), numbers_in("(18, 9)")
    ([2454, 1858], [18, 9])
    """
    lines = _NO_ANSWERS.sub(" ", printed).splitlines()
    found = filter(None, ([_value(number[0]) for number in _NUMBER.finditer(line)] for line in lines))
    first, second = next(found, []), next(found, [])
    return [first[0], second[0]] if second else first[:2]


def _value(number: str) -> int:
    return int(number.replace(",", "").removesuffix(".0"))
