"""The forms that the values of settings take, and the settings that every puzzle has."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from solvers.model.errors import did_you_mean
from solvers.model.settings import Setting

Choice = TypeVar("Choice", bound=str)

YES_OR_NO = {
    **dict.fromkeys(["yes", "true", "on", "1"], True),
    **dict.fromkeys(["no", "false", "off", "0"], False),
}


def one_of(choices: Sequence[Choice]) -> Callable[[str], Choice]:
    def parse(text: str) -> Choice:
        for choice in choices:
            if choice == text.lower():
                return choice
        raise ValueError(did_you_mean(text, choices))

    return parse


def yes_or_no(text: str) -> bool:
    if text.lower() not in YES_OR_NO:
        raise ValueError("write yes or no")
    return YES_OR_NO[text.lower()]


def switch(name: str, default: bool, help: str) -> Setting[bool]:
    """A setting that is yes or no. Its flag alone means yes."""
    return Setting(name, yes_or_no, default, f"{help} (default: {'yes' if default else 'no'})", form="yes|no")


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (len(text) < 30 and text.removeprefix("-").isdecimal() and least <= int(text) <= most):
            raise ValueError(f"write a whole number from {least:,} to {most:,}")
        return int(text)

    return parse


def _number(text: str) -> int | float | None:
    try:
        number = float(text)
    except ValueError:
        return None
    return None if not abs(number) < 1e15 else int(number) if number.is_integer() else number


def _seconds(text: str) -> float:
    seconds = _number(text.removesuffix("s"))
    if seconds is None or seconds <= 0:
        raise ValueError("write a number of seconds above 0")
    return seconds


def _expected_fields(text: str) -> Mapping[str, object]:
    parts = text.replace("=", " = ").replace(",", " ").split()
    fields = {
        field.lower(): number
        for field, sign, value in zip(parts[::3], parts[1::3], parts[2::3], strict=False)
        if sign == "=" and (number := _number(value)) is not None
    }
    if not fields or 3 * len(fields) != len(parts):
        raise ValueError("write each field once with its number, as in part1=18 part2=9")
    return fields


KIND = Setting("kind", str.lower, "", "the kind of puzzle (default: recognised from the file)", form="K")
TIME = Setting("time", _seconds, 120.0, "the most seconds that one file may take (default: 120)", form="S")
EXPECT = Setting[Mapping[str, object]](
    "expect", _expected_fields, {}, "check the answer, as in 'part1=18 part2=9'", form="FIELD=N"
)
EXPLAIN = Setting("explain", yes_or_no, False, "show the role of each line", form="yes|no", flag_only=True)
COMMON_SETTINGS: dict[str, Setting[object]] = {each.name: each for each in (KIND, TIME, EXPECT, EXPLAIN)}
