"""What a setting is. Each one is a line in a file, a flag, and a keyword of the Python API."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from solvers.model.errors import PuzzleError, did_you_mean, explain, quoted

Value = TypeVar("Value", covariant=True)


class Setting(Generic[Value]):
    """`parse` turns the text that was typed into the value, or raises a ValueError that says what to write.

    >>> Settings({"steps": Setting("steps", int, 1).read(" 5 ")})[Setting("steps", int, 1)]
    5
    """

    def __init__(
        self,
        name: str,
        parse: Callable[[str], Value],
        default: Value,
        help: str = "",
        *,
        form: str = "VALUE",
        implied_by: Mapping[str, str] = {},
        replaces_grid: bool = False,
        flag_only: bool = False,
    ) -> None:
        self.name = setting_name(name)
        self.parse, self.default, self.help = parse, default, help
        self.form = form  # how --help shows the value
        self.implied_by = implied_by  # words that, alone on a line, stand for one of its values
        self.replaces_grid = replaces_grid  # a file that has this setting needs no grid
        self.flag_only = flag_only  # no puzzle may set it, as when it names a command or a file

    def read(self, given: object, line: int | None = None) -> Value:
        """The checked value of some text, or of a Python or JSON value. Raises PuzzleError."""
        if isinstance(given, Mapping):
            given = " ".join(f"{field}={number}" for field, number in given.items())
        text = " ".join(map(str, given)) if isinstance(given, list | tuple | set) else str(given).strip()
        try:
            return self.parse(text)
        except Exception as error:  # a plug-in's parser may raise anything
            advice = error if isinstance(error, ValueError) else explain(error)
            raise PuzzleError(f"{self.name} cannot be {quoted(text)}; {advice}", line) from None


KnownSettings = Mapping[str, Setting[object]]  # by name


class Settings:
    """Checked values. A value is looked up by its Setting, which gives it its type and its default."""

    def __init__(self, by_name: Mapping[str, Any] = {}) -> None:
        self.by_name = by_name

    def __getitem__(self, setting: Setting[Value]) -> Value:
        value: Value = self.by_name.get(setting.name, setting.default)
        return value

    def __contains__(self, setting: Setting[object]) -> bool:
        return setting.name in self.by_name

    def __iter__(self) -> Iterator[str]:
        return iter(self.by_name)

    def __bool__(self) -> bool:
        return bool(self.by_name)

    def __or__(self, winners: "Settings") -> "Settings":
        return Settings({**self.by_name, **winners.by_name})

    def in_force(self, *settings: Setting[object]) -> dict[str, object]:
        """The values of these settings, given or by default, as a record holds them."""
        return {setting.name: self[setting] for setting in settings}


def setting_name(typed: str) -> str:
    """The standard spelling of a setting's name.

    >>> setting_name("Max steps"), setting_name("max_steps")
    ('max-steps', 'max-steps')
    """
    return "-".join(typed.lower().replace("_", " ").split())


def setting_named(typed: str, known: KnownSettings, line: int | None = None) -> Setting[object]:
    name = setting_name(typed)
    if name not in known:
        raise PuzzleError(f"unknown setting {quoted(typed)}; {did_you_mean(name, known)}", line)
    return known[name]


# The forms that values take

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


class Command(NamedTuple):
    """As a setting's value, it keeps a run on this machine, and no file counts as up to date."""

    text: str
    arguments: tuple[str, ...]

    @classmethod
    def parse(cls, text: str) -> "Command":
        """
        >>> Command.parse("python 'day 4.py' {}").arguments
        ('python', 'day 4.py', '{}')
        """
        import shlex

        # On Windows a backslash parts folders, and escapes nothing.
        arguments = shlex.split(text.replace("\\", "\\\\") if os.name == "nt" else text)
        if not arguments:
            raise ValueError("write a command, such as 'python day04.py {}'")
        if operators := {"<", ">", "|", "&&", ";"}.intersection(arguments):
            raise ValueError(f"it is run without a shell, so {min(operators)} has no meaning; use sh -c '…'")
        return cls(text, tuple(arguments))
