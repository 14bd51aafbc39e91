"""A file of several puzzles. Each is solved as if it were alone, and one record holds them all."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypedDict

from solvers.kinds import Registry
from solvers.kinds.kind import Question, Search, Solution
from solvers.model.display import counted, first_few, said_once, sorts_in
from solvers.model.errors import printable
from solvers.model.grid import NO_GRID
from solvers.model.puzzle import Puzzle, Unreadable
from solvers.model.record import COLLECTION, Problem, Record, Status, Verdict, blank_verdict
from solvers.model.settings import TIME
from solvers.model.timing import TASK_SECONDS, Deadline, Pace
from solvers.search.dictionary import Dictionary
from solvers.solving.preparing import Loaded, prepare
from solvers.solving.request import Request
from solvers.solving.verdicts import conclude, error_line, introduce, run_solver, status_and_cause

# One puzzle, from its reading to its verdict. Nothing here raises.


class Unsolved(NamedTuple):
    verdict: Verdict
    puzzle: Puzzle


class Done(NamedTuple):
    verdict: Verdict
    text: str


class Parts(TypedDict):
    parts: list[Done]


def prepare_part(stated: Puzzle | Unreadable, file: Loaded, request: Request) -> Unsolved | Done:
    verdict = blank_verdict()
    verdict["title"] = stated.title or None
    if stated.page:
        verdict["page"] = stated.page
    if isinstance(stated, Unreadable):
        return refused_part(verdict, "invalid", stated.error)
    try:
        kind, puzzle = prepare(stated, file, request)
        introduce(verdict, kind, puzzle, request.keeps_pictures)
    except Exception as error:  # one puzzle's crash must not cost the others their answers
        return refused_part(verdict, *status_and_cause(error))
    return Unsolved(verdict, puzzle._replace(source=None))  # which holds a whole page, and cannot be pickled


def solve_part(part: Unsolved, kinds: Registry, dictionary: Dictionary, seconds: float) -> Done:
    verdict, puzzle = part
    try:
        kind, deadline = kinds.named(verdict["kind"] or ""), Deadline(min(seconds, puzzle.settings[TIME]))
        solution = run_solver(kind, Question(puzzle, dictionary, deadline))
        if isinstance(solution, Search):
            solution = solution.solved_here(dictionary, deadline)
        return Done(verdict, conclude(verdict, kind, puzzle.settings, solution))
    except Exception as error:
        return refused_part(verdict, *status_and_cause(error))


def refused_part(verdict: Verdict, status: Status, cause: str) -> Done:
    verdict["status"], verdict["error"] = status, cause
    return Done(verdict, error_line(verdict))


# Sharing out the puzzles, and the file's time

_LAST_TASKS_SECONDS = 0.2  # how long tasks that were cut short by the deadline get to come back
# A puzzle may take this share of the time that is left, so that a hard one leaves some to the others.
_SHARES = 4


class _Share(NamedTuple):
    kinds: Registry
    parts: dict[int, Unsolved]  # by their places in the file
    seconds: float  # that the file has left
    waiting: int  # puzzles that are in no task yet


class _ShareDone(NamedTuple):
    given: list[int]
    done: dict[int, Done]
    seconds: float


def _do(task: _Share, dictionary: Dictionary) -> _ShareDone:
    """A task that proves slow is cut short, so that the rest can be shared out again."""
    deadline, pause = Deadline(task.seconds), Deadline(min(TASK_SECONDS, task.seconds))
    done: dict[int, Done] = {}
    for number, part in task.parts.items():
        shares = min(task.waiting + len(task.parts) - len(done), _SHARES)
        done[number] = solve_part(part, task.kinds, dictionary, deadline.left() / shares)
        if pause.expired():
            break
    return _ShareDone(list(task.parts), done, task.seconds - deadline.left())


class CollectionSearch(Search[Parts, _ShareDone]):
    def __init__(
        self, stated: Sequence[Puzzle | Unreadable], file: Loaded, request: Request, deadline: Deadline
    ) -> None:
        self._kinds = request.kinds
        self._parts: list[Unsolved | Done] = []
        for each in stated:
            deadline.check()
            self._parts.append(prepare_part(each, file, request))
        puzzles = {n: part.puzzle for n, part in enumerate(self._parts) if isinstance(part, Unsolved)}
        self.cells = sum(len(puzzle.grid.text) for puzzle in puzzles.values() if puzzle.grid)
        self._waiting = deque(puzzles)
        self._unsolved, self._pace = len(puzzles), Pace()

    def make_a_start(self, dictionary: Dictionary, seconds: float) -> None:
        """One task, in this process. That is all that most collections need."""
        self.accept(_do(self._take(self._unsolved, seconds), dictionary))

    def is_all_solved(self) -> bool:
        return not self._unsolved

    def begin(self, dictionary: Dictionary, deadline: Deadline) -> None:
        self._deadline = deadline

    def next_task(self) -> Callable[[Dictionary], _ShareDone] | None:
        if not self._waiting or self._deadline.expired():
            return None
        count = self._pace.size(len(self._waiting))
        return partial(_do, self._take(count, self._deadline.left()))

    def _take(self, count: int, seconds: float) -> _Share:
        numbers = [self._waiting.popleft() for _ in range(count)]
        parts = {n: part for n in numbers if isinstance(part := self._parts[n], Unsolved)}
        return _Share(self._kinds, parts, seconds, len(self._waiting))

    def accept(self, result: _ShareDone) -> None:
        for number, done in result.done.items():
            self._parts[number] = done
        self._unsolved -= len(result.done)
        self._waiting.extendleft(reversed(result.given[len(result.done) :]))
        self._pace.learn(len(result.done), result.seconds)

    def is_over(self) -> bool:
        grace = _LAST_TASKS_SECONDS if self._unsolved > len(self._waiting) else 0
        return not self._unsolved or self._deadline.left() + grace <= 0

    def progress(self) -> str:
        return f"{len(self._parts) - self._unsolved:,} of {len(self._parts):,} puzzles"

    def solution(self) -> Solution[Parts]:
        parts = [
            part if isinstance(part, Done) else refused_part(part.verdict, "undecided", "it was not reached")
            for part in self._parts
        ]
        return Solution({"parts": parts}, NO_GRID, {})


# The record and the text of them all

_WORST_FIRST: Sequence[Status] = ("failed", "invalid", "undecided", "solved")
_FAILED_A_CHECK = "failed a check"
_MOST_NUMBERS, _MOST_WARNINGS = 5, 100


def conclude_all(record: Record, solution: Solution[Parts]) -> str:
    parts = solution.answer["parts"]
    verdicts = [part.verdict for part in parts]
    numbered = list(enumerate(verdicts, 1))
    record["kind"], record["answer"] = COLLECTION, {"puzzles": verdicts}
    record["status"] = min((verdict["status"] for verdict in verdicts), key=_WORST_FIRST.index)
    record["headline"] = headline = _headline(verdicts)
    record["warnings"] += [*solution.warnings, *_warnings(verdicts)]
    record["mismatches"] += [
        {"field": f"{miss['field']} of puzzle {number}", "expected": miss["expected"], "got": miss["got"]}
        for number, verdict in numbered
        for miss in verdict["mismatches"]
    ]
    problems: list[Problem] = [
        {"sort": problem["sort"], "text": f"puzzle {_name(number, verdict)}: {problem['text']}"}
        for number, verdict in sorted(numbered, key=lambda each: not each[1]["mismatches"])
        for problem in verdict.get("problems", ())
    ]
    if problems:
        record["problems"] = problems
    if bad := [number for number, verdict in numbered if verdict["status"] in ("failed", "invalid")]:
        others = f" (see also {_numbered(bad[1:])})" if bad[1:] else ""
        record["error"] = f"puzzle {bad[0]}: {verdicts[bad[0] - 1]['error']}{others}"
    listing = [printable(f"Puzzle {_name(*each)}") for each in numbered]
    overview = [
        f"{heading}: {printable(verdict['headline'] or verdict['status'])}\n"
        for heading, verdict in zip(listing, verdicts, strict=True)
    ]
    answers = [f"\n== {heading} ==\n{part.text}" for heading, part in zip(listing, parts, strict=True)]
    return "".join([headline, "\n", *overview, *answers])


def _headline(verdicts: Sequence[Verdict]) -> str:
    ends = Counter(
        _FAILED_A_CHECK if each["status"] == "solved" and each["mismatches"] else each["status"]
        for each in verdicts
    )
    order = "solved", _FAILED_A_CHECK, "undecided", "invalid", "failed"
    counts = ", ".join(f"{ends[end]:,} {end}" for end in order if ends[end])
    problems = sorts_in(each.get("problems", ()) for each in verdicts)
    return f"{counted(len(verdicts), 'puzzle')}: {counts}{problems}"


def _name(number: int, verdict: Verdict) -> str:
    title = f" ({verdict['title']})" if verdict["title"] else ""
    page = f", page {verdict['page']}" if "page" in verdict else ""
    return f"{number}{title}{page}"


def _warnings(verdicts: Sequence[Verdict]) -> Iterator[str]:
    """Each once, with the puzzles that it is about."""
    warnings = list(said_once(enumerate((verdict["warnings"] for verdict in verdicts), 1)))
    for warning, numbers in warnings[:_MOST_WARNINGS]:
        yield f"{_numbered(numbers)}: {warning}"
    if more := warnings[_MOST_WARNINGS:]:
        yield f"the record has {counted(len(more), 'more warning')}, each with its puzzle"


def _numbered(numbers: Sequence[int]) -> str:
    """
    >>> _numbered([2]), _numbered(range(1, 8))
    ('puzzle 2', 'puzzles 1, 2, 3, 4, 5 and 2 more')
    """
    return f"puzzle{'s' * (len(numbers) > 1)} {first_few(list(map(str, numbers)), _MOST_NUMBERS)}"
