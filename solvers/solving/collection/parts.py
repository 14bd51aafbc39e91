"""One puzzle of a collection, from its reading to its verdict. Nothing here raises."""

from __future__ import annotations

from typing import NamedTuple, TypedDict

from solvers.kinds import kind_named
from solvers.kinds.solution import Question, Search
from solvers.model.puzzle import Puzzle, Unreadable
from solvers.model.record import Status, Verdict, blank_verdict
from solvers.model.settings import TIME
from solvers.model.timing import Deadline
from solvers.search.dictionary import Dictionary
from solvers.solving.preparing import Loaded, prepare
from solvers.solving.request import Request
from solvers.solving.verdicts import conclude, error_line, introduce, run_solver, status_and_cause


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
    if isinstance(stated, Unreadable):
        return refused_part(verdict, "invalid", stated.error)
    try:
        kind, puzzle = prepare(stated, file, request)
        introduce(verdict, kind, puzzle)
    except Exception as error:  # one puzzle's crash must not cost the others their answers
        return refused_part(verdict, *status_and_cause(error))
    return Unsolved(verdict, puzzle._replace(source=None))  # which holds a whole page, and cannot be pickled


def solve_part(part: Unsolved, dictionary: Dictionary, seconds: float) -> Done:
    verdict, puzzle = part
    try:
        kind, deadline = kind_named(verdict["kind"] or ""), Deadline(min(seconds, puzzle.settings[TIME]))
        solution = run_solver(kind, Question(puzzle, dictionary, deadline))
        if isinstance(solution, Search):
            solution.begin(dictionary, deadline)
            solution.run_here(dictionary)
            solution = solution.solution()
        return Done(verdict, conclude(verdict, kind, puzzle.settings, solution))
    except Exception as error:
        return refused_part(verdict, *status_and_cause(error))


def refused_part(verdict: Verdict, status: Status, cause: str) -> Done:
    verdict["status"], verdict["error"] = status, cause
    return Done(verdict, error_line(verdict))
