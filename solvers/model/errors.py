"""How a puzzle is refused, and how a message quotes the user."""

from collections.abc import Iterable
from functools import cache


class PuzzleError(ValueError):
    """The input cannot be solved as written. The message names the cause, and the line if there is one."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(at_line(line, cause))
        self.line = line


class NoGridError(PuzzleError):
    """A file or a page has no grid at all, as the cover of a book has none."""


class PluginError(RuntimeError):
    """A kind from another package has crashed. The message names it."""


class OutOfTimeError(PuzzleError):
    """Time ran out before there was any answer to give."""

    def __init__(self, cause: str = "time ran out before there was any answer; give a longer --time") -> None:
        super().__init__(cause)


def explain(error: BaseException) -> str:
    """An exception as one line that says what to do, where that is known."""
    if isinstance(error, ModuleNotFoundError):
        return f"this needs the package {error.name}; in the project's folder, run `pip install -e .`"
    if isinstance(error, PluginError):
        return str(error)
    if isinstance(error, MemoryError):
        return "there is not enough memory"
    if isinstance(error, OSError):
        return error.strerror or str(error)
    return f"{type(error).__name__}: {error}"


def needs_extra(purpose: str, extra: str) -> str:
    return f"{purpose}, run `pip install -e '.[{extra}]'` in the project's folder"


def at_line(line: int | None, message: str) -> str:
    return f"line {line}: {message}" if line else message


def quoted(text: str, most: int = 40) -> str:
    """A user's text, short and harmless enough to stand in a message.

    >>> quoted("ABCDEFGH", most=5)
    "'ABCDE…'"
    """
    return repr(text if len(text) <= most else text[:most] + "…")


def did_you_mean(typed: str, choices: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest choice, or else all of them.

    >>> did_you_mean("rihgt", ["left", "right"])
    "did you mean 'right'?"
    """
    from difflib import get_close_matches

    choices = list(choices)
    nearest = get_close_matches(typed[:40].lower(), choices, n=1)
    return f"did you mean {nearest[0]!r}?" if nearest else f"choose from {', '.join(choices)}"


def printable(text: str) -> str:
    r"""A line of a user's text, with whatever would command a terminal written as an escape.

    >>> print(printable("red\x1b[31m"))
    red\x1b[31m
    """
    return text if text.isprintable() else text.translate(_escapes())


@cache
def _escapes() -> dict[int, str]:
    controls = [*range(0x20), *range(0x7F, 0xA0)]
    separators_and_bidi = [*range(0x2028, 0x202F), *range(0x2066, 0x206A)]
    return {
        code: ascii(chr(code))[1:-1] for code in [*controls, *separators_and_bidi, *range(0xD800, 0xE000)]
    }
