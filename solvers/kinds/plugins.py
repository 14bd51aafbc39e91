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
from types import CodeType, ModuleType
from typing import Any, TypeVar

from solvers.kinds import BUILT_IN, PluginFile, Registry
from solvers.kinds.kind import AnyKind, Kind, Question, Solution
from solvers.model.errors import OutOfTimeError, PluginError, PuzzleError, explain
from solvers.model.grid import NO_GRID, Grid
from solvers.model.puzzle import Contents, Guide, Puzzle
from solvers.model.record import COLLECTION
from solvers.model.settings import EXPECT, KIND, TIME, Stated
from solvers.model.textfiles import FilePath, as_text, decode, is_text, read_limited
from solvers.model.timing import imported, setting_up
from solvers.reading import read_file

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
    """By name. Raises PuzzleError."""
    with _loading(file.name):
        code = compile(file.source, file.path, "exec", dont_inherit=True)
        defined = _run_file(file, code)
    kinds: dict[str, AnyKind] = {}
    for number, kind in enumerate(defined):
        if (name := str(kind.name).lower()) in ("", COLLECTION, *BUILT_IN, *kinds):
            raise _failed(file.name, f"the name {name!r} is taken; give each kind one of its own")
        kinds[name] = _guarded(
            kind, name, f"{name} in {file.name}", partial(_solve_afresh, file, code, number)
        )
    if not kinds:
        raise _failed(file.name, "it has no variable that is a gridsolve.Kind")
    return kinds


def _solve_afresh(file: PluginFile, code: CodeType, number: int, question: Question) -> object:
    """Solvers are written to run once. Their globals and caches would give one input another's answer."""
    with setting_up():
        kind = _run_file(file, code)[number]
    return kind.solve(question)


def _run_file(file: PluginFile, code: CodeType) -> list[AnyKind]:
    """Each kind that is a variable of it, or in a list or a dictionary there."""
    if (folder := os.path.dirname(file.path)) not in sys.path:
        sys.path.append(folder)  # last, so that its neighbours hide no other module
    name = f"gridsolve_plugin_{sha256(os.fsencode(file.path)).hexdigest()[:12]}"
    module = sys.modules[name] = ModuleType(name)  # dataclasses and pickle look for it there
    module.__file__ = file.path
    exec(code, vars(module))
    values = (each for value in vars(module).values() for each in _items(value))
    return list(dict.fromkeys(each for each in values if isinstance(each, Kind)))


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
    return _guarded(loaded, name, name, loaded.solve)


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


def _guarded(theirs: AnyKind, name: str, plugin: str, solve: Callable[[Question], object]) -> AnyKind:
    kind = copy(theirs)
    kind.name = name  # records must hold the name by which it can be found again
    kind.solve = partial(_call, plugin, partial(_answer_as_json, kind, solve))
    kind.headline = partial(_call, plugin, lambda answer: str(theirs.headline(answer)))
    if kind.raw or kind.files:
        kind.read = partial(_read_raw if kind.raw else _read_map, kind)
    return kind


def _answer_as_json(
    kind: AnyKind, solve: Callable[[Question], object], question: Question
) -> Solution[dict[str, object]]:
    """The answer as its stored record will give it, so that a fresh result and a stored one are equal."""
    if kind.raw and question.puzzle.text is None:
        raise PuzzleError(f"{kind.name} takes a whole file as its text; say --kind {kind.name}")
    if not isinstance(given := solve(question), dict):
        raise TypeError(f"solve must return a dict, not {type(given).__name__}")
    settings = json.dumps(question.settings.in_force(*kind.settings.values()), default=str)
    answer = json.loads(json.dumps(given, allow_nan=False, default=_without_numpy))
    return Solution(answer, NO_GRID if kind.raw else question.puzzle.required_grid(), json.loads(settings))


def _without_numpy(value: Any) -> object:
    return value.tolist() if hasattr(value, "tolist") else json.JSONEncoder().default(value)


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


# Files that are taken as they are


def _read_raw(kind: AnyKind, data: bytes, guide: Guide) -> Contents:
    return Contents([_as_it_is(kind, as_text(data), guide)])


def _read_map(kind: AnyKind, data: bytes, guide: Guide) -> Contents:
    """A rectangle of characters is the grid, though the reader might see a title or a frame in it."""
    puzzle = _as_it_is(kind, decode(data), guide) if is_text(data) else Puzzle(None)
    rows = (puzzle.text or "").strip("\n").split("\n")
    are_tiles = (symbols := "".join(rows)).isascii() and not re.search(r"[\s,]", symbols)
    if symbols and are_tiles and len(rows) > 1 and len(set(map(len, rows))) == 1:
        return Contents([puzzle._replace(grid=Grid.from_rows(rows), text=None)])
    try:
        return read_file(data, guide)
    except OutOfTimeError:
        raise
    except PuzzleError as error:
        raise PuzzleError(f"{error}. To take the file as text, give the kind {kind.name} raw=True") from None


def _as_it_is(kind: AnyKind, text: str, guide: Guide) -> Puzzle:
    """The text, without any settings that stand above or below it.

    Inputs have lines such as `Time: 7`, so only `kind` and `expect` are settings in any case.
    """
    own = [re.escape(name) for name, setting in kind.settings.items() if not setting.flag_only]
    setting = re.compile(rf"((?i:{KIND.name}|{EXPECT.name})|{'|'.join([TIME.name, *own])}):(.*)")
    lines = text.replace("\r\n", "\n").split("\n")
    start = _count_settings(lines, setting)
    stop = len(lines) - _count_settings(lines[start:][::-1], setting)
    stated = Stated(guide.settings)
    for at in [*range(start), *range(stop, len(lines))]:
        if line := setting.match(lines[at]):
            stated.add(line[1], line[2], at + 1)
    text = "\n".join(lines[start:stop]) + "\n" * (start < stop < len(lines))
    return Puzzle(None, settings=stated.settings(), setting_lines=stated.lines, text=text)


def _count_settings(lines: Sequence[str], setting: re.Pattern[str]) -> int:
    """How many of the first lines are settings, or empty lines among them."""
    taken = list(takewhile(lambda line: not line or setting.match(line), lines))
    return len(taken) if any(taken) else 0
