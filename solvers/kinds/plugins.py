"""Kinds from plug-in files and other packages. Whatever goes wrong in their code is reported by name."""

from __future__ import annotations

import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from copy import copy
from functools import cache, lru_cache, partial
from hashlib import sha256
from itertools import takewhile
from traceback import walk_tb
from types import ModuleType
from typing import Any, TypeVar

from solvers.kinds import BUILT_IN, PluginFile, Registry
from solvers.kinds.kind import AnyKind, Kind, Question, Solution
from solvers.model.errors import PluginError, PuzzleError, explain
from solvers.model.grid import NO_GRID
from solvers.model.puzzle import Contents, Guide, Puzzle
from solvers.model.record import COLLECTION
from solvers.model.settings import EXPECT, KIND, TIME, Stated
from solvers.model.textfiles import FilePath, as_text, read_limited
from solvers.model.timing import imported, setting_up

Argument = TypeVar("Argument")
Returned = TypeVar("Returned")


# Plug-in files


def registry_of(paths: Iterable[FilePath]) -> Registry:
    """A file that fails to load is left out, with its fault."""
    plugins: dict[str, PluginFile] = {}
    patterns, faults = [], []
    for path, name in {os.path.realpath(path): os.fspath(path) for path in paths}.items():
        try:
            file = PluginFile(name, path, read_limited(path))
            kinds = kinds_in(file)
            if taken := min(kinds.keys() & plugins.keys(), default=None):
                raise _failed(name, f"{plugins[taken].name} has a kind named {taken} too")
        except OSError as error:
            faults.append(str(_failed(name, explain(error))))
        except PuzzleError as error:
            faults.append(str(error))
        else:
            plugins |= dict.fromkeys(kinds, file)
            patterns += [(pattern, kind.name) for kind in kinds.values() for pattern in kind.files]
    return Registry(plugins, patterns, faults)


@lru_cache(maxsize=64)
def kinds_in(file: PluginFile) -> dict[str, AnyKind]:
    """By name. Each is a variable of the file, or in a list or a dictionary there. Raises PuzzleError."""
    with _loading(file.name):
        variables = vars(_module_of(file)).values()
    kinds: dict[str, AnyKind] = {}
    for kind in dict.fromkeys(
        each for value in variables for each in _items(value) if isinstance(each, Kind)
    ):
        if (name := str(kind.name).lower()) in ("", COLLECTION, *BUILT_IN, *kinds):
            raise _failed(file.name, f"the name {name!r} is taken; give each kind one of its own")
        kinds[name] = _guarded(kind, name, f"{name} in {file.name}")
    if not kinds:
        raise _failed(file.name, "it has no variable that is a solvers.Kind")
    return kinds


def _module_of(file: PluginFile) -> ModuleType:
    """It can import its neighbours, as a script can, but they hide no other module."""
    if (folder := os.path.dirname(file.path)) not in sys.path:
        sys.path.append(folder)
    name = f"gridsolve_plugin_{sha256(os.fsencode(file.path) + file.source).hexdigest()[:12]}"
    module = sys.modules[name] = ModuleType(name)  # dataclasses and pickle look for it there
    module.__file__ = file.path
    exec(compile(file.source, file.path, "exec", dont_inherit=True), vars(module))
    return module


def _items(value: object) -> Iterable[object]:
    return (
        value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else [value]
    )


# Installed packages


@cache
def installed() -> Mapping[str, Any]:
    """The entry point of each kind."""
    with setting_up():
        entries = imported("importlib.metadata").entry_points(group="gridsolve.kinds")
    return {entry.name.lower(): entry for entry in entries}


@cache
def installed_kind(name: str) -> AnyKind:
    """Raises PuzzleError."""
    entry = installed()[name]
    with _loading(f"{name} ({entry.value})"):
        loaded = entry.load()
    if not isinstance(loaded, Kind):
        raise _failed(name, f"{entry.value} is not a solvers.Kind")
    return _guarded(loaded, name, name)


# Running their code


@contextmanager
def _loading(plugin: str) -> Iterator[None]:
    try:
        with setting_up(), redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        raise _failed(plugin, _described(error)) from error


def _failed(plugin: str, cause: str) -> PuzzleError:
    return PuzzleError(f"the plug-in {plugin} failed to load: {cause}")


def _guarded(theirs: AnyKind, name: str, plugin: str) -> AnyKind:
    kind = copy(theirs)
    kind.name = name  # records must hold the name by which it can be found again
    kind.solve = partial(_call, plugin, partial(_answer_as_json, theirs))
    kind.headline = partial(_call, plugin, lambda answer: str(theirs.headline(answer)))
    if kind.raw:
        kind.read = partial(_read_raw, kind)
    return kind


def _answer_as_json(kind: AnyKind, question: Question) -> Solution[dict[str, object]]:
    """The answer as its stored record will give it, so that a fresh result and a stored one are equal."""
    if kind.raw and question.puzzle.text is None:
        raise PuzzleError(f"{kind.name} takes a whole file as its text; say --kind {kind.name}")
    answer = kind.solve(question)
    if not isinstance(answer, dict):
        raise TypeError(f"solve must return a dict, not {type(answer).__name__}")
    settings = json.dumps(question.settings.in_force(*kind.settings.values()), default=str)
    answer = json.loads(json.dumps(answer, allow_nan=False))
    return Solution(answer, NO_GRID if kind.raw else question.puzzle.required_grid(), json.loads(settings))


def _call(plugin: str, function: Callable[[Argument], Returned], argument: Argument) -> Returned:
    try:
        return function(argument)
    except PuzzleError:
        raise
    except (Exception, SystemExit) as error:
        raise PluginError(f"the plug-in {plugin} raised {_described(error)}") from error


def _described(error: BaseException) -> str:
    """No traceback is printed, so the author is told the last line outside gridsolve and Python."""
    place = ""
    for frame, line in walk_tb(error.__traceback__):
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        if package != "solvers" and package not in sys.stdlib_module_names:
            place = f" ({frame.f_code.co_filename}, line {line})"
    return f"{type(error).__name__}: {error}{place}"


# Files that the reader leaves as they are


def _read_raw(kind: AnyKind, data: bytes, guide: Guide) -> Contents:
    """The text, without any settings that stand above or below it.

    Inputs have lines such as `Time: 7`, so only `kind` and `expect` are settings in any case.
    """
    own = [re.escape(name) for name, setting in kind.settings.items() if not setting.flag_only]
    setting = re.compile(rf"((?i:{KIND.name}|{EXPECT.name})|{'|'.join([TIME.name, *own])}):(.*)")
    lines = as_text(data).replace("\r\n", "\n").split("\n")
    start = _count_settings(lines, setting)
    stop = len(lines) - _count_settings(lines[start:][::-1], setting)
    stated = Stated(guide.settings)
    for at in [*range(start), *range(stop, len(lines))]:
        if line := setting.match(lines[at]):
            stated.add(line[1], line[2], at + 1)
    text = "\n".join(lines[start:stop]) + "\n" * (start < stop < len(lines))
    return Contents([Puzzle(None, settings=stated.settings(), setting_lines=stated.lines, text=text)])


def _count_settings(lines: Sequence[str], setting: re.Pattern[str]) -> int:
    """How many of the first lines are settings, or empty lines among them."""
    taken = list(takewhile(lambda line: not line or setting.match(line), lines))
    return len(taken) if any(taken) else 0
