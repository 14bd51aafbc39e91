"""`--against`: runs the user's own solver beside ours, and finds a small grid on which the two differ."""

from __future__ import annotations

from collections.abc import Iterator
from time import perf_counter
from typing import NamedTuple, TypedDict

from solvers.kinds.solution import Question, Solution
from solvers.kinds.xmas.against.printed import numbers_in
from solvers.kinds.xmas.against.running import SolverError, run
from solvers.kinds.xmas.against.shrinking import BLANK, Rows, Shrinker
from solvers.kinds.xmas.answer import XmasAnswer
from solvers.kinds.xmas.counting import Day4
from solvers.kinds.xmas.settings import AGAINST, AGAINST_PART
from solvers.model.display import duration
from solvers.model.errors import OutOfTimeError, quoted
from solvers.model.grid import Grid
from solvers.model.settings import TIME, Command, Settings
from solvers.model.timing import Deadline

Parts = dict[str, int]

_PARTS = ("part1", "part2")
_SECONDS_TO_SHRINK = 20  # unless --time is given
_LEAST_SECONDS_A_TRY, _SLOWDOWN_ALLOWED = 1, 5
_MOST_CELLS_SHRUNK = 10**6


class Smallest(TypedDict):
    grid: list[list[str]]
    expected: Parts
    got: Parts


class Against(TypedDict):
    command: str
    got: Parts | None
    seconds: float | None
    smallest: Smallest | None


class _Trial(NamedTuple):
    """Both solvers on one grid, for the parts that the user's answers."""

    expected: Parts
    got: Parts
    our_seconds: float
    their_seconds: float

    @property
    def wrong_parts(self) -> list[str]:
        return [part for part in self.got if self.got[part] != self.expected[part]]


def compare(command: Command, question: Question, solution: Solution[XmasAnswer]) -> None:
    """Adds the comparison to the solution."""
    against: Against = {"command": command.text, "got": None, "seconds": None, "smallest": None}
    solution.record_fields = {AGAINST.name: against}
    grid = solution.grid.folded()
    try:
        trial = _try(command, grid, question.settings, question.deadline.left())
    except SolverError as error:
        solution.failure = f"your solver {error}"
        return
    against["got"], against["seconds"] = trial.got, round(trial.their_seconds, 6)
    solution.mismatches = [
        {"field": part, "expected": trial.expected[part], "got": trial.got[part]}
        for part in trial.wrong_parts
    ]
    if trial.got == {"part1": solution.answer["part2"]} and trial.wrong_parts:
        solution.warnings = [f"your solver's one number is right for part 2; say --{AGAINST_PART.name} 2"]
    elif trial.wrong_parts:
        against["smallest"], solution.warnings = _smallest(command, grid, question, trial)
    solution.remarks = list(_describe(trial, against["smallest"]))


def _try(command: Command, grid: Grid, settings: Settings, seconds: float) -> _Trial:
    """Raises SolverError."""
    printed, their_seconds = run(command, grid.text.translate(str.maketrans(dict(grid.stand_ins))), seconds)
    if not (numbers := numbers_in(printed)):
        raise SolverError(f"printed no number, only {quoted(printed)}" if printed else "printed no number")
    started = perf_counter()
    ours = dict(zip(_PARTS, Day4(grid, settings, Deadline()).counts(), strict=True))
    parts = _PARTS if len(numbers) == len(_PARTS) else [_PARTS[settings[AGAINST_PART] - 1]]
    got = dict(zip(parts, numbers, strict=True))
    return _Trial({part: ours[part] for part in got}, got, perf_counter() - started, their_seconds)


def _smallest(
    command: Command, grid: Grid, question: Question, first: _Trial
) -> tuple[Smallest | None, list[str]]:
    """The smallest grid on which the same part is wrong, and any warning."""
    if grid.height * grid.width > _MOST_CELLS_SHRUNK:
        return None, [f"the grid is not shrunk, as it has over {_MOST_CELLS_SHRUNK:,} cells"]
    left, part = question.deadline.left(), first.wrong_parts[0]
    deadline = Deadline(left if TIME in question.settings else min(left, _SECONDS_TO_SHRINK))
    seconds_a_try = max(_LEAST_SECONDS_A_TRY, _SLOWDOWN_ALLOWED * first.their_seconds)

    def differ(rows: Rows) -> tuple[Parts, Parts] | None:
        deadline.check()
        try:
            trial = _try(
                command, Grid.from_rows(rows), question.settings, min(seconds_a_try, deadline.left())
            )
        except SolverError:  # a crash on a small grid is another fault than the one sought
            return None
        return (trial.expected, trial.got) if part in trial.wrong_parts else None

    shrinker, warnings = Shrinker(tuple(map(tuple, grid.rows())), (first.expected, first.got), differ), []
    try:
        on_blank = differ(((BLANK,) * grid.width,) * grid.height)
        if on_blank and on_blank[1] == first.got:
            return None, [
                "your solver says the same for a blank grid, so it must be reading a file of its own; "
                "have it read standard input, or the file {} in its command"
            ]
        shrinker.shrink()
    except OutOfTimeError:
        warnings.append(
            "time ran out while the grid was being shrunk; a longer --time may find a smaller one"
        )
    expected, got = shrinker.difference
    return {"grid": list(map(list, shrinker.rows)), "expected": expected, "got": got}, warnings


def _describe(trial: _Trial, smallest: Smallest | None) -> Iterator[str]:
    yield ""
    verb = "differs" if trial.wrong_parts else "agrees"
    yield f"Your solver {verb}. {_compared(trial.expected, trial.got)}"
    theirs, ours = duration(trial.their_seconds), duration(trial.our_seconds)
    yield f"It took {theirs}, with its start-up. gridsolve's counting took {ours}."
    if smallest:
        rows, compared = smallest["grid"], _compared(smallest["expected"], smallest["got"])
        yield ""
        yield f"It also differs on this {len(rows)}×{len(rows[0])} grid. {compared}"
        yield from ("  " + "".join(row) for row in rows)


def _compared(expected: Parts, got: Parts) -> str:
    """
    >>> _compared({"part1": 18, "part2": 9}, {"part1": 20, "part2": 9})
    'For part 1 it says 20, not 18. For part 2 it says 9, which is right.'
    """
    return " ".join(
        f"For part {part[-1]} it says {number}, "
        + ("which is right." if number == expected[part] else f"not {expected[part]}.")
        for part, number in got.items()
    )
