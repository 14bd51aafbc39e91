"""What a setting is. Each one is a line in a file, a flag, and a keyword of the Python API."""

import os
import re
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
            given = " ".join(f"{field}={_as_typed(value)}" for field, value in given.items())
        text = " ".join(map(str, given)) if isinstance(given, list | tuple | set) else str(given).strip()
        try:
            return self.parse(text)
        except Exception as error:  # a plug-in's parser may raise anything
            advice = error if isinstance(error, ValueError) else explain(error)
            raise PuzzleError(f"{self.name} cannot be {quoted(text)}; {advice}", line) from None


def _as_typed(value: object) -> str:
    """Text is quoted, unless it is a number as Python writes one."""
    return repr(value) if isinstance(value, str) and value != str(_expected_value(value)) else str(value)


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

    def given(self, *settings: Setting[object]) -> dict[str, object]:
        """Likewise, for those that are given."""
        return {each.name: self.by_name[each.name] for each in settings if each.name in self.by_name}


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
    """
    >>> _expected_fields('Part1 = "4,6,3", part2=12345678901234567890 mean=2.5')
    {'part1': '4,6,3', 'part2': 12345678901234567890, 'mean': 2.5}
    """
    parts = re.findall(r"""=|"[^"]*"|'[^']*'|[^\s,=]+""", text)
    fields = {
        field.lower(): expected
        for field, sign, value in zip(parts[::3], parts[1::3], parts[2::3], strict=False)
        if sign == "=" and (expected := _expected_value(value)) is not None
    }
    if not fields or 3 * len(fields) != len(parts):
        raise ValueError('write each field once with its number, as in part1=18 part2=9, or its "text"')
    return fields


def _expected_value(text: str) -> object:
    if len(text) > 1 and text[0] == text[-1] in "\"'":
        return text[1:-1]
    return int(text) if text.removeprefix("-").isdecimal() else _number(text)


KIND = Setting("kind", str.lower, "", "the kind of puzzle (default: recognised from the file)", form="K")
TIME = Setting("time", _seconds, 120.0, "the most seconds that one file may take (default: 120)", form="S")
EXPECT = Setting[Mapping[str, object]](
    "expect", _expected_fields, {}, "check the answer, as in 'part1=18 part2=9'", form="FIELD=N"
)
EXPLAIN = Setting("explain", yes_or_no, False, "show the role of each line", form="yes|no", flag_only=True)
COMMON_SETTINGS: dict[str, Setting[object]] = {each.name: each for each in (KIND, TIME, EXPECT, EXPLAIN)}


class Stated:
    """The settings that a file states."""

    def __init__(self, known: Callable[[], KnownSettings]) -> None:
        self._known = known
        self._values: dict[str, object] = {}
        self._expected: dict[str, object] = {}
        self.lines: dict[str, int | None] = {}

    def add(self, typed: str, value: object, line: int | None) -> None:
        """Raises PuzzleError."""
        setting = setting_named(typed, self._known(), line)
        if setting is EXPECT:
            for field, number in EXPECT.read(value, line).items():
                if self._expected.setdefault(field, number) != number:
                    raise PuzzleError(f"{quoted(field)} is expected twice, with different values", line)
        elif self._values.setdefault(setting.name, parsed := setting.read(value, line)) != parsed:
            raise PuzzleError(f"{setting.name} is set twice, to different values; remove one", line)
        self.lines.setdefault(setting.name, line)

    def inherit(self, other: "Stated", typed: str) -> None:
        """Takes one of another puzzle's settings, unless it has its own."""
        if (name := setting_name(typed)) in other._values and name not in self._values:
            self._values[name], self.lines[name] = other._values[name], other.lines[name]

    def settings(self) -> Settings:
        return Settings(self._values | ({EXPECT.name: self._expected} if self._expected else {}))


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
