"""One puzzle's way from its bytes to its record and its text."""

from __future__ import annotations

from collections.abc import Sequence
from time import perf_counter
from typing import Any

from solvers import kernels
from solvers.kinds.solution import Search, Solution
from solvers.model.deadline import Deadline
from solvers.model.errors import printable
from solvers.search.dictionary import Dictionary
from solvers.solving.expectations import mismatches
from solvers.solving.request import Request, prepare

Record = dict[str, Any]

FORMAT = 1
_DEFAULT_SECONDS = 120
# Of a puzzle's time, this much is kept for starting up and for writing the answer out.
_KEPT_SHARE, _MOST_KEPT_SECONDS, _KEPT_SECONDS_A_CELL = 0.3, 0.6, 1e-6


def blank_record() -> Record:
    return {
        "format": FORMAT,
        "input": None,
        "key": None,
        "kind": None,
        "title": None,
        "size": None,
        "settings": {},
        "engine": kernels.engine.NAME,
        "status": "failed",
        "cached": False,
        "answer": None,
        "mismatches": [],
        "error": None,
        "warnings": [],
        "output": None,
        "seconds": {"read": 0.0, "parse": 0.0, "solve": 0.0},
    }


class Attempt:
    """Fills in a record. A quick puzzle is done after `start`; a search is left for the caller to drive."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.text = ""
        self.search: Search | None = None

    def start(
        self, data: bytes, request: Request, hints: Sequence[str] = (), neighbour: bytes | None = None
    ) -> None:
        """Raises PuzzleError."""
        started = perf_counter()
        self.record["engine"] = kernels.engine.NAME  # on a cluster, the record was begun elsewhere
        self._kind, puzzle = prepare(data, request, hints, neighbour)
        self._cells = len(puzzle.grid.text) if puzzle.grid else 0
        self._asked = {name: puzzle.settings[name] for name in ("time", "expect") if name in puzzle.settings}
        self.record.update(kind=self._kind.name, title=puzzle.title or None, warnings=list(puzzle.warnings))
        self._spent("parse", started)

        solver, started = self._kind.solver, perf_counter()
        outcome = solver.solve(puzzle, request.dictionary, self._deadline())
        self._spent("solve", started)
        if isinstance(outcome, Solution):
            self._conclude(outcome)
        else:
            self.search = outcome

    def begin_search(self, dictionary: Dictionary) -> Search:
        """Starts the clock again. The time that a search waited for its turn does not count against it."""
        assert self.search
        self._search_began = perf_counter()
        self.search.begin(dictionary, self._deadline())
        return self.search

    def end_search(self, interrupted: bool = False) -> None:
        assert self.search
        solution, self.search = self.search.solution(), None
        if interrupted:
            solution = solution._replace(decided=False, warnings=["interrupted; this is the best so far"])
        self._spent("solve", self._search_began)
        self._conclude(solution)

    def refuse(self, status: str, cause: str) -> None:
        self.record.update(status=status, error=f"{self.record['input']}: {cause}")
        self.text = printable(f"{status}: {self.record['error']}") + "\n"
        self.search = None

    def _spent(self, step: str, since: float) -> None:
        self.record["seconds"][step] = round(self.record["seconds"][step] + perf_counter() - since, 6)

    def _deadline(self) -> Deadline:
        seconds = self._asked.get("time", _DEFAULT_SECONDS)
        kept = min(_KEPT_SHARE * seconds, _MOST_KEPT_SECONDS + self._cells * _KEPT_SECONDS_A_CELL)
        return Deadline(seconds - kept - sum(self.record["seconds"].values()))

    def _conclude(self, solution: Solution) -> None:
        record, (height, width) = self.record, solution.grid.size
        expected = self._asked.get("expect")
        record.update(
            size=[height, width],
            settings={**solution.settings, **self._asked},
            status="solved" if solution.decided else "undecided",
            answer=solution.answer,
            mismatches=mismatches(expected, solution.answer) if expected and solution.decided else [],
            warnings=[*record["warnings"], *solution.warnings],
        )
        lines = [*self._kind.solver.describe(solution), ""]
        if record["title"]:
            lines.append(f"Title: {record['title']}")
        verb = "Solved" if solution.decided else "Undecided, and so perhaps incomplete,"
        lines.append(f"{verb} as {self._kind.name}, {height}×{width} (rows × columns)")
        self.text = "\n".join([*map(printable, lines), ""])
