"""One file's way from its bytes and the caller's flags to its record and its text."""

from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import Any, NamedTuple

from solvers import kernels
from solvers.kinds import built_in
from solvers.kinds.kind import AnySearch, Question, Solution
from solvers.model.errors import PuzzleError
from solvers.model.puzzle import Contents, Puzzle
from solvers.model.record import Record, Status
from solvers.model.settings import EXPLAIN, TIME, Settings
from solvers.model.timing import Deadline, Stopwatch, imported, total
from solvers.search.dictionary import Dictionary
from solvers.solving.preparing import Loaded, prepare, read_contents
from solvers.solving.request import Request
from solvers.solving.verdicts import conclude, error_line, introduce, run_solver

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
    seconds: float
    conclude: Callable[[Record, Any], str]  # fills in the record from the solution, and gives the text

    def begin(self, dictionary: Dictionary, clock: Callable[[], float] = perf_counter) -> "BegunSearch":
        """The time that a search has waited for its turn does not count against it."""
        self.search.begin(dictionary, Deadline(self.seconds, clock))
        return BegunSearch(self, clock, clock())

    def solved_here(self, dictionary: Dictionary) -> Outcome:
        stopwatch = Stopwatch(self.record["seconds"])
        solution = self.search.solved_here(dictionary, Deadline(self.seconds))
        stopwatch.lap("solve")
        return _outcome(self.record, self.conclude(self.record, solution))


class BegunSearch(NamedTuple):
    """A file whose search is handing out its tasks."""

    pending: PendingSearch
    clock: Callable[[], float]
    began: float

    def seconds_left(self) -> float:
        return self.pending.seconds - (self.clock() - self.began)

    def end(self, interrupted: bool = False) -> Outcome:
        record, search, _, conclude = self.pending
        record["seconds"]["solve"] += self.clock() - self.began
        stopwatch = Stopwatch(record["seconds"])
        solution = search.solution()
        stopwatch.lap("solve")
        if interrupted:
            solution.decided, solution.warnings = False, ["interrupted; this is the best so far"]
        return _outcome(record, conclude(record, solution))


def attempt(
    record: Record, file: Loaded, request: Request, tell_time: Callable[[float], object] = lambda _: None
) -> Outcome | PendingSearch:
    """Fills in the record as far as one process can. Raises PuzzleError, or whatever a solver raises.

    `tell_time` is given the seconds that the file may take, as soon as they are known.
    """
    record["engine"] = kernels.engine.NAME  # on a cluster, the record was begun on another machine
    stopwatch, seconds = Stopwatch(record["seconds"]), request.settings[TIME]
    if request.settings[EXPLAIN]:
        record["explanation"] = []
    try:
        contents = read_contents(file, request, _reading_deadline(record, seconds), record.get("explanation"))
    except PuzzleError:
        stopwatch.lap("parse")
        raise
    record["warnings"], record["ignored"] = list(contents.warnings), list(contents.ignored)
    first = contents.puzzles[0]
    if len(contents.puzzles) > 1 or not isinstance(first, Puzzle):
        stated = [each.settings | request.settings for each in contents.puzzles if isinstance(each, Puzzle)]
        tell_time(seconds := max((settings[TIME] for settings in stated), default=seconds))
        stopwatch.lap("parse")
        return _attempt_collection(record, contents, file, request, seconds)

    kind, puzzle = prepare(first, file, request)
    introduce(record, kind, puzzle, request.keeps_pictures)
    tell_time(seconds := puzzle.settings[TIME])
    stopwatch.lap("parse")
    deadline = Deadline(_seconds_left(record, seconds, len(puzzle.grid.text) if puzzle.grid else 0))
    solution = run_solver(kind, Question(puzzle, request.dictionary, deadline))
    stopwatch.lap("solve")
    if isinstance(solution, Solution):
        return _outcome(record, conclude(record, kind, puzzle.settings, solution))
    concluding = partial(_conclude_as, kind.name, puzzle.settings)
    return PendingSearch(record, solution, _seconds_left(record, seconds), concluding)


def _attempt_collection(
    record: Record, contents: Contents, file: Loaded, request: Request, seconds: float
) -> Outcome | PendingSearch:
    stopwatch = Stopwatch(record["seconds"])
    collection = imported("solvers.solving.collection")
    search = collection.CollectionSearch(contents.puzzles, file, request, _reading_deadline(record, seconds))
    stopwatch.lap("parse")
    search.make_a_start(request.dictionary, _seconds_left(record, seconds, search.cells))
    stopwatch.lap("solve")
    pending = PendingSearch(
        record, search, _seconds_left(record, seconds, search.cells), collection.conclude_all
    )
    return pending.solved_here(request.dictionary) if search.is_all_solved() else pending


def solve_here(record: Record, file: Loaded, request: Request) -> Outcome:
    """As `attempt`, but a search is run to its end in this process."""
    result = attempt(record, file, request)
    return result if isinstance(result, Outcome) else result.solved_here(request.dictionary)


def refused(record: Record, status: Status, cause: str) -> Outcome:
    record["status"], record["error"] = status, cause
    return _outcome(record, "")


def _outcome(record: Record, text: str) -> Outcome:
    if record["error"]:
        record["error"] = ": ".join(filter(None, [record["input"], record["error"]]))
        text += error_line(record)
    return Outcome(record, text)


def _conclude_as(kind: str, settings: Settings, record: Record, solution: Solution[Any]) -> str:
    """Only a built-in kind can give a search."""
    return conclude(record, built_in(kind), settings, solution)


def _reading_deadline(record: Record, seconds: float) -> Deadline:
    return Deadline(max(_seconds_left(record, seconds), _LEAST_READING_SECONDS))


def _seconds_left(record: Record, seconds: float, cells: int = 0) -> float:
    kept = min(_KEPT_SHARE * seconds, _MOST_KEPT_SECONDS + cells * _KEPT_SECONDS_A_CELL)
    return seconds - kept - total(record["seconds"])
