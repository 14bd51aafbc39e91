"""The Python API. Keywords are the settings and flags, with `_` for `-`."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Iterator
from typing import Any

from solvers import kernels
from solvers.kinds import KINDS
from solvers.kinds.solution import Answer
from solvers.model.deadline import never
from solvers.model.errors import PuzzleError, did_you_mean
from solvers.model.textfiles import FilePath
from solvers.search.dictionary import Dictionary
from solvers.solving.attempt import Attempt, Record, blank_record
from solvers.solving.request import Request, make_request


class Result:
    """What became of one puzzle. `record` is all of it, as `--json` prints it."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.input: str | None = record["input"]
        self.kind: str | None = record["kind"]
        self.status: str = record["status"]
        self.answer: Answer = record["answer"]  # None if the status is invalid or failed
        self.error: str | None = record["error"]
        self.warnings: list[str] = record["warnings"]
        self.mismatches: list[dict[str, Any]] = record["mismatches"]

    def __repr__(self) -> str:
        from solvers.reports.ledger import headline

        return f"<Result {self.kind or self.input}, {self.status}: {headline(self.record)}>"


def solve(text_or_bytes: str | bytes, **settings: Any) -> Result:
    """Solves one puzzle in this process. Raises PuzzleError if it, or a setting, cannot be used."""
    request = _request(**settings)
    attempt = Attempt(blank_record())
    attempt.start(_as_bytes(text_or_bytes), request)
    if attempt.search:
        search = attempt.begin_search(request.dictionary)
        while not search.is_over():
            if task := search.next_task():
                search.accept(task(request.dictionary))
        attempt.end_search()
    return Result(attempt.record)


def solve_files(
    paths: FilePath | Iterable[FilePath],
    *,
    out: FilePath = "outputs",
    jobs: int | None = None,
    force: bool = False,
    scheduler: str | None = None,
    **settings: Any,
) -> Iterator[Result]:
    """Solves files and folders on the pool, stores their answers under `out`, and gives the results in order.

    A bad file is a Result with an `error`, not an exception.
    """
    from solvers.pipeline import Plan, solve_in_order

    if jobs is not None and jobs < 1:
        raise PuzzleError(f"jobs cannot be {jobs}; give 1 or more")
    named = [os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    lists = [
        os.fspath(path)
        for path in map(settings.get, ("word_file", "dictionary"))
        if isinstance(path, str | os.PathLike)
    ]
    plan = Plan(named, _request(**settings), os.fspath(out), lists, jobs, force, scheduler)
    return map(Result, solve_in_order(plan))


def count_xmas(grid_bytes_or_text: bytes | str, **settings: Any) -> tuple[int, int]:
    """Both parts of Advent of Code 2024, day 4. Raises PuzzleError."""
    engine = kernels.engine
    grid = grid_bytes_or_text if type(grid_bytes_or_text) is bytes else _as_bytes(grid_bytes_or_text)
    width = 0 if settings or not kernels.native_engines else engine.plain_width(grid)
    if width and (counts := engine.count_xmas(grid, width, b"XMAS", b"MAS", never)):
        return counts
    _allow_only("xmas", settings)
    answer = solve(grid, kind="xmas", time=10**9, **settings).answer
    return answer["part1"], answer["part2"]


def score_boards(boards: Iterable[str], words: Dictionary | None = None, **settings: Any) -> list[int]:
    """The Boggle score of each square board, written row after row with `q` for Qu. Raises PuzzleError."""
    from solvers.kinds.boggle import scoring

    if isinstance(boards, str):
        raise TypeError("score_boards takes a list of boards, not one string")
    _allow_only("boggle", settings)
    request = _request(dictionary=words, **settings)
    return scoring.score_boards(list(boards), request.dictionary, request.settings)


def _allow_only(kind: str, settings: Iterable[str]) -> None:
    allowed = [name.replace("-", "_") for name in KINDS[kind].settings]
    for name in settings:
        if name not in allowed:
            raise PuzzleError(f"{name} does not apply here; {did_you_mean(name, allowed)}")


def _request(
    word: str | Iterable[str] | None = None,
    words: str | Iterable[str] | None = None,
    word_file: FilePath | None = None,
    dictionary: Dictionary | FilePath | None = None,
    **settings: object,
) -> Request:
    if not kernels.native_engines:
        warnings.warn(kernels.NOT_BUILT, RuntimeWarning, stacklevel=1)  # one place, so one warning
    listed = [one for given in (word, words) for one in ([given] if isinstance(given, str) else given or ())]
    return make_request(settings, listed, word_file, dictionary)


def _as_bytes(puzzle: str | bytes) -> bytes:
    return puzzle.encode(errors="surrogatepass") if isinstance(puzzle, str) else bytes(memoryview(puzzle))
