"""Kinds from other packages. Their code is not ours, so whatever goes wrong in it is reported by name."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from copy import copy
from functools import cache, partial
from importlib.metadata import EntryPoint, entry_points
from traceback import extract_tb
from typing import TypeVar

from solvers.kinds.kind import AnyKind, Kind, Question, Solution
from solvers.model.errors import PluginError, PuzzleError
from solvers.model.timing import setting_up

Argument = TypeVar("Argument")
Returned = TypeVar("Returned")


@cache
def installed() -> dict[str, EntryPoint]:
    return {entry.name.lower(): entry for entry in entry_points(group="gridsolve.kinds")}


@cache
def load(name: str) -> AnyKind:
    """Raises PuzzleError."""
    entry = installed()[name]
    try:
        with setting_up(), redirect_stdout(sys.stderr):
            loaded = entry.load()
    except (Exception, SystemExit) as error:
        raise PuzzleError(
            f"the plug-in {name} ({entry.value}) failed to load: {_described(error)}"
        ) from error
    if not isinstance(loaded, Kind):
        raise PuzzleError(f"the plug-in {name} failed to load: {entry.value} is not a solvers.Kind")
    kind = copy(loaded)
    kind.name = name  # records must hold the name by which it can be found again
    kind.solve = partial(_call, name, partial(_answer_as_json, loaded))
    kind.headline = partial(_call, name, lambda answer: str(loaded.headline(answer)))
    return kind


def _answer_as_json(kind: AnyKind, question: Question) -> Solution[dict[str, object]]:
    """The answer as its stored record will give it, so that a fresh result and a stored one are equal."""
    answer = kind.solve(question)
    if not isinstance(answer, dict):
        raise TypeError(f"solve must return a dict, not {type(answer).__name__}")
    settings = json.dumps(question.settings.in_force(*kind.settings.values()), default=str)
    answer = json.loads(json.dumps(answer, allow_nan=False))
    return Solution(answer, question.puzzle.required_grid(), json.loads(settings))


def _call(name: str, function: Callable[[Argument], Returned], argument: Argument) -> Returned:
    try:
        return function(argument)
    except PuzzleError:
        raise
    except (Exception, SystemExit) as error:
        raise PluginError(f"the plug-in {name} raised {_described(error)}") from error


def _described(error: BaseException) -> str:
    """No traceback is printed, so the plug-in's author is told the line."""
    frames = [frame for frame in extract_tb(error.__traceback__) if not frame.filename.startswith("<")]
    is_theirs = frames[-1].filename != __file__
    place = f" ({frames[-1].filename}, line {frames[-1].lineno})" if is_theirs else ""
    return f"{type(error).__name__}: {error}{place}"
