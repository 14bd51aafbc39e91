"""What a setting is. Each one is a line in a file, a flag, and a keyword of the Python API."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Generic, TypeVar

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

    def __or__(self, winners: Settings) -> Settings:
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
