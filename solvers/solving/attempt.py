"""One file's way from its bytes to its record and its text."""

from __future__ import annotations

from collections.abc import Callable
from time import perf_counter
from typing import Literal, NamedTuple

from solvers import kernels
from solvers.kinds import kind_named
from solvers.kinds.solution import AnySearch, Question, Search
from solvers.model.deadline import Deadline
from solvers.model.errors import printable
from solvers.model.parsers import TIME
from solvers.model.puzzle import Puzzle
from solvers.model.record import Record, Status
from solvers.model.settings import Settings
from solvers.search.dictionary import Dictionary
from solvers.solving.preparing import Loaded, prepare, read_contents
from solvers.solving.request import Request
from solvers.solving.verdicts import conclude, introduce, run_solver

# Of a file's time, this much is kept for starting up and for writing the answer out.
_KEPT_SHARE, _MOST_KEPT_SECONDS, _KEPT_SECONDS_A_CELL = 0.3, 0.6, 1e-6
_LEAST_READING_SECONDS = 0.5  # so that a small file is always read, however short its time


class Outcome(NamedTuple):
    """A file that is done, and ready to be published."""

    record: Record
    text: str


class PendingSearch(NamedTuple):
    """A file whose search has yet to begin. It can be pickled."""

    record: Record
    search: AnySearch
    kind: str
    settings: Settings

    def begin(self, dictionary: Dictionary, clock: Callable[[], float] = perf_counter) -> BegunSearch:
        """The time that a search has waited for its turn does not count against it."""
        self.search.begin(dictionary, Deadline(_seconds_left(self.record, self.settings), clock))
        return BegunSearch(self, clock, clock())


class BegunSearch(NamedTuple):
    """A file whose search is handing out its tasks."""

    pending: PendingSearch
    clock: Callable[[], float]
    began: float

    def end(self, interrupted: bool = False) -> Outcome:
        record, search, kind, settings = self.pending
        solution = search.solution()
        if interrupted:
            solution.decided, solution.warnings = False, ["interrupted; this is the best so far"]
        _add_seconds(record, "solve", self.clock() - self.began)
        return Outcome(record, conclude(record, kind_named(kind), settings, solution))


def attempt(record: Record, file: Loaded, request: Request) -> Outcome | PendingSearch:
    """Fills in the record as far as one process can. Raises PuzzleError, or whatever a solver raises."""
    started = perf_counter()
    record["engine"] = kernels.engine.NAME  # on a cluster, the record was begun on another machine
    contents = read_contents(
        file, request, Deadline(max(_seconds_left(record, request.settings), _LEAST_READING_SECONDS))
    )
    record["warnings"], record["ignored"] = list(contents.warnings), list(contents.ignored)
    [stated] = contents.puzzles
    assert isinstance(stated, Puzzle)
    kind, puzzle = prepare(stated, file, request)
    introduce(record, kind, puzzle)
    _add_seconds(record, "parse", perf_counter() - started)

    started = perf_counter()
    deadline = Deadline(_seconds_left(record, puzzle.settings, len(puzzle.grid.text) if puzzle.grid else 0))
    solution = run_solver(kind, Question(puzzle, request.dictionary, deadline))
    _add_seconds(record, "solve", perf_counter() - started)
    if isinstance(solution, Search):
        return PendingSearch(record, solution, kind.name, puzzle.settings)
    return Outcome(record, conclude(record, kind, puzzle.settings, solution))


def solve_here(record: Record, file: Loaded, request: Request) -> Outcome:
    """As `attempt`, but a search is run to its end in this process."""
    result = attempt(record, file, request)
    if isinstance(result, Outcome):
        return result
    begun = result.begin(request.dictionary)
    while not result.search.is_over():
        if task := result.search.next_task():
            result.search.accept(task(request.dictionary))
    return begun.end()


def refused(record: Record, status: Status, cause: str) -> Outcome:
    record["status"], record["error"] = status, f"{record['input']}: {cause}"
    return Outcome(record, printable(f"{status}: {record['error']}") + "\n")


def _add_seconds(record: Record, step: Literal["parse", "solve"], seconds: float) -> None:
    record["seconds"][step] = round(record["seconds"][step] + seconds, 6)


def _seconds_left(record: Record, settings: Settings, cells: int = 0) -> float:
    seconds, spent = settings[TIME], record["seconds"]
    kept = min(_KEPT_SHARE * seconds, _MOST_KEPT_SECONDS + cells * _KEPT_SECONDS_A_CELL)
    return seconds - kept - spent["read"] - spent["parse"] - spent["solve"]
