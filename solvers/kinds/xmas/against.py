"""`--against`: runs the user's own solver beside ours, and finds a small grid on which the two differ."""

from __future__ import annotations

import os
import re
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from time import perf_counter
from typing import NamedTuple, TypedDict

from solvers.kinds.kind import Question, Solution
from solvers.kinds.xmas import AGAINST, AGAINST_PART, XmasAnswer
from solvers.kinds.xmas.shrinking import BLANK, FrozenRows, Shrinker
from solvers.kinds.xmas.solve import Day4
from solvers.model.display import duration
from solvers.model.errors import OutOfTimeError, explain, quoted
from solvers.model.grid import Grid
from solvers.model.settings import TIME, Command, Settings
from solvers.model.timing import Deadline

Counts = dict[str, int]

_PARTS = ("part1", "part2")
_SECONDS_TO_SHRINK = 20  # unless --time is given
_LEAST_SECONDS_A_TRY, _SLOWDOWN_ALLOWED = 1, 5
_MOST_CELLS_SHRUNK = 10**6


class Smallest(TypedDict):
    grid: list[list[str]]
    expected: Counts
    got: Counts


class Against(TypedDict):
    command: str
    got: Counts | None
    seconds: float | None
    smallest: Smallest | None


class _Trial(NamedTuple):
    """Both solvers on one grid, for the parts that the user's answers."""

    expected: Counts
    got: Counts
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
    if trial.wrong_parts:
        text = f"your solver differs. {_compared(trial.expected, trial.got)}"
        solution.problems = [{"sort": "another answer from your solver", "text": text}]
    if trial.got == {"part1": solution.answer["part2"]} and trial.wrong_parts:
        solution.warnings = [f"your solver's one number is right for part 2; say --{AGAINST_PART.name} 2"]
    elif trial.wrong_parts:
        against["smallest"], solution.warnings = _smallest(command, grid, question, trial)
    solution.remarks = list(_describe(trial, against["smallest"]))


def _try(command: Command, grid: Grid, settings: Settings, seconds: float) -> _Trial:
    """Raises SolverError."""
    printed, their_seconds = run(command, grid.text.translate(str.maketrans(dict(grid.stand_ins))), seconds)
    if not (got := counts_in(printed, _PARTS[settings[AGAINST_PART] - 1])):
        raise SolverError(f"printed no number, only {quoted(printed)}" if printed else "printed no number")
    started = perf_counter()
    ours = dict(zip(_PARTS, Day4(grid, settings, Deadline()).counts(), strict=True))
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

    def differ(rows: FrozenRows) -> tuple[Counts, Counts] | None:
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


def _compared(expected: Counts, got: Counts) -> str:
    """
    >>> _compared({"part1": 18, "part2": 9}, {"part1": 20, "part2": 9})
    'For part 1 it says 20, not 18. For part 2 it says 9, which is right.'
    """
    return " ".join(
        f"For part {part[-1]} it says {number}, "
        + ("which is right." if number == expected[part] else f"not {expected[part]}.")
        for part, number in got.items()
    )


# Running the user's solver once, and leaving nothing of it behind

_MOST_MEGABYTES = 16
_SECONDS_BETWEEN_CHECKS = 0.02


class SolverError(Exception):
    """The message says what the user's solver did in place of answering."""


class Printout(NamedTuple):
    printed: str
    seconds: float


def run(command: Command, grid: str, seconds: float) -> Printout:
    """Files stand in for pipes, which a child of the solver could hold open for ever. Raises SolverError."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        given, output, errors = (Path(folder, name) for name in ("input.txt", "output", "errors"))
        given.write_bytes(grid.encode())
        arguments = [argument.replace("{}", str(given)) for argument in command.arguments]
        with given.open("rb") as stdin, output.open("wb") as stdout, errors.open("wb") as stderr:
            started = perf_counter()
            try:
                process = subprocess.Popen(
                    arguments, stdin=stdin, stdout=stdout, stderr=stderr, start_new_session=True
                )
            except FileNotFoundError:
                raise SolverError(f"was not found: there is no program {quoted(arguments[0])}") from None
            except OSError as error:
                raise SolverError(f"cannot be started: {explain(error)}") from None
            _wait(process, seconds, [stdout.fileno(), stderr.fileno()])
            seconds = perf_counter() - started
        if code := process.returncode:
            how = f"was killed by signal {-code}" if code < 0 else f"exited with {code}"
            last = errors.read_text("utf-8", "replace").strip().rpartition("\n")[2]
            raise SolverError(f"crashed: it {how}" + f", saying {quoted(last, 200)}" * bool(last))
        return Printout(output.read_text("utf-8", "replace"), seconds)


def _wait(process: subprocess.Popen[bytes], seconds: float, outputs: list[int]) -> None:
    """A thread waits, as `Popen.wait` with a timeout polls, and would blur the solver's time."""
    deadline, waiter = Deadline(seconds), Thread(target=process.wait, daemon=True)
    try:
        waiter.start()
        while waiter.is_alive():
            waiter.join(_SECONDS_BETWEEN_CHECKS)
            if any(os.fstat(output).st_size > _MOST_MEGABYTES * 2**20 for output in outputs):
                raise SolverError(f"was stopped, as it printed more than {_MOST_MEGABYTES} MB")
            if waiter.is_alive() and deadline.expired():
                raise SolverError(f"hangs: it was stopped after {duration(seconds)}; --time sets the limit")
    finally:
        with suppress(OSError):  # all of its processes have ended already
            if sys.platform == "win32":
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGKILL)
        process.wait()


# The answers in what it prints

_NO_ANSWERS = re.compile(
    r"""
    \x1b\[[\d;]*[a-z]                                                   # a colour
    | \b(star|task|puzzle|problem|level)[ #._-]{0,3}0?[12]\b
    | \b(day|year|aoc|code)[ #._-]{0,3}\d+([-/]\d+)*\b                  # Day 4, Advent of Code 2024
    | \b(answer|solution|result)[ #]{1,3}[12](?=\ ?[:=]|\ is\b)
    | ^\W{0,3}[12][]:.)](?=\s)                                          # 1: 18
    | (?<![\d.])\d+(\.\d+)?\ ?([nµμum]?s|secs?|(milli|micro|nano)?seconds?)\b
    """,
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_LABEL = re.compile(r"(?i)\b(?:part|parte|partie|teil|pt)[ #._-]{0,3}0?(1|2|one|two)\b")
_NUMBER = re.compile(r"(?<![\w./\\])-?(\d{1,3}(,\d{3}){1,5}|\d{1,18})(\.0)?(?![\w/]|\.\w)", re.ASCII)


def counts_in(printed: str, lone_part: str = _PARTS[0]) -> Counts:
    r"""Those that are labelled. Else the first on each of two lines, or the first two of a lone line.

    >>> counts_in("140 x 140\nPart 2: 1858\nPart 1: 2,454 (3 ms)"), counts_in("(18, 9)")
    ({'part1': 2454, 'part2': 1858}, {'part1': 18, 'part2': 9})
    """
    pieces = _LABEL.split(_NO_ANSWERS.sub(" ", printed))
    if labelled := _labelled(pieces):
        return labelled
    lines = filter(None, map(_numbers, " ".join(pieces[::2]).splitlines()))
    first, second = next(lines, []), next(lines, [])
    numbers = [first[0], second[0]] if second else first[:2]
    return dict(zip(_PARTS if len(numbers) > 1 else [lone_part], numbers, strict=False))


def _labelled(pieces: Sequence[str]) -> Counts:
    """The pieces are text and labels in turn. The number nearest to its label counts; of equals, the last."""
    found = []
    for at in range(1, len(pieces), 2):
        part = _PARTS[pieces[at].lower() in ("2", "two")]
        _, starts_line, before = pieces[at - 1].rpartition("\n")
        beside, _, below = pieces[at + 1].partition("\n")
        next_to_it = "" if re.match(r"\W*[^\W\d]", beside) else beside
        places = [next_to_it, beside]
        if (starts_line or at == 1) and not re.search(r"\w", beside):  # the line has no other label, or words
            places += [before, below]
        found += [
            (-far, at, part, numbers[0]) for far, numbers in enumerate(map(_numbers, places)) if numbers
        ]
    counts = {part: number for *_, part, number in sorted(found)}
    return dict(sorted(counts.items()))


def _numbers(text: str) -> list[int]:
    return [int(number[0].replace(",", "").removesuffix(".0")) for number in _NUMBER.finditer(text)]
