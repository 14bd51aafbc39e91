"""The one table of settings. Each is a line in a file, a flag, and a keyword of the Python API."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from solvers.model import limits
from solvers.model.errors import PuzzleError, did_you_mean, quoted
from solvers.model.letters import unbroken

Settings = Mapping[str, Any]

YES_OR_NO = dict.fromkeys(["yes", "true", "on", "1"], True) | dict.fromkeys(
    ["no", "false", "off", "0"], False
)


class Setting(NamedTuple):
    form: str  # how --help shows the value
    parse: Callable[[str], Any]  # raises ValueError, saying what to write instead
    help: str


def _one_of(*choices: str, help: str) -> Setting:
    def parse(text: str) -> str:
        if text.lower() not in choices:
            raise ValueError(did_you_mean(text, choices))
        return text.lower()

    return Setting("|".join(choices), parse, help)


def _yes_or_no(text: str) -> bool:
    if text.lower() not in YES_OR_NO:
        raise ValueError("write yes or no")
    return YES_OR_NO[text.lower()]


def _whole_number(least: int, most: int) -> Callable[[str], int]:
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


def _word(text: str) -> str:
    word = unbroken(unicodedata.normalize("NFC", text))
    if not 0 < len(word) <= limits.WORD_LETTERS:
        raise ValueError(f"write a word of 1 to {limits.WORD_LETTERS:,} letters")
    return word


def _expected_fields(text: str) -> dict[str, float]:
    parts = text.replace("=", " = ").replace(",", " ").split()
    fields = {
        field.lower(): number
        for field, sign, value in zip(parts[::3], parts[1::3], parts[2::3], strict=False)
        if sign == "=" and (number := _number(value)) is not None
    }
    if not fields or 3 * len(fields) != len(parts):
        raise ValueError("write each field once with its number, as in part1=18 part2=9")
    return fields


SETTINGS = {
    "kind": Setting("K", str.lower, "{kinds} (default: recognised from the file)"),
    "time": Setting("S", _seconds, "the most seconds that one puzzle may take (default: 120)"),
    "expect": Setting("FIELD=N", _expected_fields, "check the answer, as in 'part1=18 part2=9'"),
    "line-word": Setting("WORD", _word, "the word of part 1 (default: XMAS)"),
    "cross-word": Setting("WORD", _word, "the word of part 2, of odd length (default: MAS)"),
    "moves": _one_of("line", "path", "both", help="straight lines, bending paths or both (default: both)"),
    "diagonals": Setting("yes|no", _yes_or_no, "let a bending path step diagonally (default: no)"),
    "wrap": _one_of("none", "rows", "columns", "both", help="let lines run off one edge and on at the other"),
    "match-case": Setting("yes|no", _yes_or_no, "tell capitals from small letters (default: no)"),
    "min-length": Setting(
        "N", _whole_number(1, limits.WORD_LETTERS), "the shortest dictionary word to count"
    ),
    "rules": _one_of("standard", "big", "super", help="how words score (default: by the size of the board)"),
    "qu": Setting("yes|no", _yes_or_no, "a lone Q is the Qu tile (default: yes)"),
    "dice": _one_of("new", "classic", "big", "super", help="an edition, in place of listing its dice"),
    "seed": Setting("N", _whole_number(-(2**64), 2**64), "seed the search (default: a fresh seed)"),
    "runs": Setting("N", _whole_number(1, 1000), "repeat the search, and give each score and their mean"),
}


def setting_name(typed: str) -> str:
    """A name as the table spells it.

    >>> setting_name("Min length"), setting_name("min_length")
    ('min-length', 'min-length')
    """
    return "-".join(typed.lower().replace("_", " ").split())


def parse_setting(typed: str, value: object, line: int | None = None) -> tuple[str, Any]:
    """The name and the checked value of a setting, given as text or as a Python or JSON value.

    >>> parse_setting("Diagonals", "Yes"), parse_setting("expect", {"part1": 18})
    (('diagonals', True), ('expect', {'part1': 18}))
    """
    name = setting_name(typed)
    if name not in SETTINGS:
        raise PuzzleError(f"unknown setting {quoted(typed)}; {did_you_mean(name, SETTINGS)}", line)
    if isinstance(value, Mapping):
        value = " ".join(f"{field}={number}" for field, number in value.items())
    text = str(value).strip()
    try:
        return name, SETTINGS[name].parse(text)
    except ValueError as advice:
        raise PuzzleError(f"{name} cannot be {quoted(text)}; {advice}", line) from None
