"""The registry of kinds. A kind is loaded only when a puzzle or a flag needs it, to keep start-up short."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from solvers.kinds.kind import AnyKind
from solvers.model.errors import PuzzleError, did_you_mean, quoted
from solvers.model.settings import COMMON_SETTINGS, KnownSettings
from solvers.model.timing import imported, setting_up

BUILT_IN = {  # recognition tries them in this order
    "xmas": "solvers.kinds.xmas:XMAS",
    "boards": "solvers.kinds.boards:BOARDS",
    "dice": "solvers.kinds.dice:BEST_BOARD",
    "boggle": "solvers.kinds.boggle:BOGGLE",
    "wordsearch": "solvers.kinds.wordsearch:WORD_SEARCH",
}


def built_in_kinds() -> Iterator[AnyKind]:
    return map(_built_in, BUILT_IN)


def kind_named(name: str, line: int | None = None) -> AnyKind:
    """Raises PuzzleError if there is no such kind, or if its plug-in fails to load."""
    if name in BUILT_IN:
        return _built_in(name)
    with setting_up():
        from solvers.kinds import plugins

        choices = [*BUILT_IN, *plugins.installed()]
    if name not in choices:
        raise PuzzleError(f"unknown kind {quoted(name)}; {did_you_mean(name, choices)}", line)
    try:
        return plugins.load(name)
    except PuzzleError as error:
        raise PuzzleError(str(error), line) from error.__cause__


@cache
def known_settings(kind: AnyKind | None = None) -> KnownSettings:
    """The settings of all the built-in kinds, and of this one."""
    known = dict(COMMON_SETTINGS)
    for each in filter(None, [*built_in_kinds(), kind]):
        known |= each.settings
    return known


@cache
def settings_of_files(kind: AnyKind | None = None) -> KnownSettings:
    """Those that a puzzle may state. The reader is told of no others, so no file can name a command."""
    return {name: setting for name, setting in known_settings(kind).items() if not setting.flag_only}


@cache
def _built_in(name: str) -> AnyKind:
    kind: AnyKind = imported(BUILT_IN[name])
    return kind
