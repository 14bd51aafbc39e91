"""The registry of kinds. A kind is loaded only when a puzzle or a flag needs it, to keep start-up short."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from solvers.kinds.kind import AnyKind
from solvers.model.errors import PuzzleError, did_you_mean, quoted
from solvers.model.settings import COMMON_SETTINGS, KnownSettings
from solvers.model.textfiles import FilePath, is_named_like
from solvers.model.timing import imported, lazy

BUILT_IN = {  # recognition tries them in this order
    "xmas": "solvers.kinds.xmas:XMAS",
    "boards": "solvers.kinds.boards:BOARDS",
    "dice": "solvers.kinds.dice:BEST_BOARD",
    "boggle": "solvers.kinds.boggle:BOGGLE",
    "wordsearch": "solvers.kinds.wordsearch:WORD_SEARCH",
}

installed_names = lazy("solvers.kinds.plugins:installed")
_installed_kind = lazy("solvers.kinds.plugins:installed_kind")
_kinds_in = lazy("solvers.kinds.plugins:kinds_in")


class PluginFile(NamedTuple):
    """A Python file of kinds. It travels as its bytes, so that no worker needs a copy."""

    name: str  # as it was typed
    path: str
    source: bytes


class Registry(NamedTuple):
    """The kinds of one run: the built-in ones, those of its plug-in files, and the installed ones."""

    plugins: Mapping[str, PluginFile] = {}  # by the name of each of their kinds
    patterns: Sequence[tuple[str, str]] = ()  # each with the kind that claims such files
    faults: Sequence[str] = ()  # why the other plug-in files failed to load

    def has(self, name: str) -> bool:
        return name in BUILT_IN or name in self.plugins or name in installed_names()

    def named(self, name: str, line: int | None = None) -> AnyKind:
        """Raises PuzzleError if there is no such kind, or if its plug-in fails to load."""
        if name in BUILT_IN:
            return built_in(name)
        if not self.has(name):
            choices = [*BUILT_IN, *self.plugins, *installed_names()]
            raise PuzzleError(f"unknown kind {quoted(name)}; {did_you_mean(name, choices)}", line)
        try:
            kind: AnyKind = (
                _kinds_in(self.plugins[name])[name] if name in self.plugins else _installed_kind(name)
            )
        except PuzzleError as error:
            raise PuzzleError(str(error), line) from error.__cause__
        return kind

    def own(self) -> list[AnyKind]:
        """Those of the plug-in files."""
        return list(map(self.named, self.plugins))

    def claiming(self, path: str) -> Sequence[str]:
        return sorted({kind for pattern, kind in self.patterns if is_named_like(path, pattern)})

    def claimant(self, claims: Sequence[str]) -> str:
        """Raises PuzzleError unless there is just one."""
        if len(claims) > 1:
            rivals = " and by ".join(f"{name} in {self.plugins[name].name}" for name in claims)
            raise PuzzleError(f"it is claimed by {rivals}; narrow their `files`, or give its kind")
        return claims[0]


def open_registry(plugins: Sequence[FilePath]) -> Registry:
    registry: Registry = imported("solvers.kinds.plugins:registry_of")(plugins) if plugins else Registry()
    return registry


@cache
def built_in(name: str) -> AnyKind:
    kind: AnyKind = imported(BUILT_IN[name])
    return kind


def built_in_kinds() -> Iterator[AnyKind]:
    return map(built_in, BUILT_IN)


@cache
def known_settings(*others: AnyKind) -> KnownSettings:
    """The settings of all the built-in kinds, and of these."""
    known = dict(COMMON_SETTINGS)
    for kind in [*built_in_kinds(), *others]:
        known |= kind.settings
    return known


@cache
def settings_of_files(*others: AnyKind) -> KnownSettings:
    """Those that a puzzle may state. The reader is told of no others, so no file can name a command."""
    return {name: setting for name, setting in known_settings(*others).items() if not setting.flag_only}
