"""The Python API. Keywords are the settings and flags, with `_` for `-`."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from solvers import kernels
from solvers.kinds import open_registry
from solvers.kinds.boggle import SCORING_SETTINGS
from solvers.kinds.xmas import XMAS
from solvers.model.errors import PuzzleError, did_you_mean
from solvers.model.record import Record, blank_record
from solvers.model.textfiles import FilePath, read_limited
from solvers.model.timing import lazy, never
from solvers.pipeline import SECONDS_TO_WAIT, Plan, solve_in_order
from solvers.pipeline.discovery import Source, own_path
from solvers.pipeline.jobs import load_file
from solvers.search.dictionary import Dictionary
from solvers.solving import solve_here
from solvers.solving.preparing import Loaded
from solvers.solving.request import Request, make_request, puzzles_in_settings

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from solvers.kinds.keywords import CountKeywords, ScoringKeywords, SettingKeywords

    class ListKeywords(ScoringKeywords, total=False):
        language: str | None
        add_words: FilePath | Iterable[FilePath] | None

    class Keywords(SettingKeywords, ListKeywords, total=False):
        word: str | Iterable[str] | None
        words: str | Iterable[str] | None
        word_file: FilePath | None
        dictionary: Dictionary | FilePath | None
        plugin: FilePath | Iterable[FilePath] | None


PuzzleSource = str | bytes | bytearray | memoryview | os.PathLike[str] | Iterable[Sequence[str]]

_HINT = "this is the name of a file; to solve that file, pass Path({!r})"
_FORMS = "a puzzle is text, bytes, a Path, or a list of rows that are strings or lists of strings"
_LONGEST_PATH = 4096

_score_boards: Callable[..., list[int]] = lazy("solvers.kinds.boards.solve:score_boards")
_render_answer: Callable[..., str] = lazy("solvers.reports.page:render_answer")


class Result:
    """What became of one puzzle. `record` is all of it, as `--json` prints it, and `text` is for people."""

    __slots__ = ("__dict__", "__weakref__", "_origin")  # so that `vars` gives only plain values
    _origin: tuple[Callable[[], Loaded], Request]

    def __init__(self, record: Record) -> None:
        self.record = record
        self.input = record["input"]
        self.kind = record["kind"]
        self.status = record["status"]
        # It is None if there is no answer. `Any` spares callers a test for that after `solve`, which raises.
        self.answer: dict[str, Any] | Any = record["answer"]
        self.error = record["error"]
        self.warnings = record["warnings"]
        self.mismatches = record["mismatches"]
        self.text = record.get("headline") or self.error or ""

    @classmethod
    def _of(cls, record: Record, text: str, load: Callable[[], Loaded], request: Request) -> Result:
        result = cls(record)
        result.text, result._origin = text, (load, request)
        return result

    def __getstate__(self) -> dict[str, Any]:
        """A copy has no figure, which would take the puzzle and the dictionary along."""
        return vars(self)

    def __repr__(self) -> str:
        gist = self.record.get("headline") or (self.error or "").removeprefix(f"{self.input}: ")
        return f"<Result {self.kind or self.input}, {self.status}: {gist}>"

    def _repr_html_(self) -> str | None:
        """The marked grid, as a notebook shows it."""
        return _render_answer(self.record, self.text, *self._origin) if hasattr(self, "_origin") else None


def solve(text_or_bytes: PuzzleSource | None = None, **settings: Unpack[Keywords]) -> Result:
    """Solves one puzzle in this process: what a file may hold, the Path of a file, or a list of rows.

    A search with `dice` needs none. Raises PuzzleError if the puzzle or a setting cannot be used, and OSError
    if a file cannot be read.
    """
    request = _request(**settings)
    if request.kinds.faults:
        raise PuzzleError(request.kinds.faults[0])
    source = _puzzle_in(settings) if text_or_bytes is None else text_or_bytes
    if not _names_a_file(source):
        return _solve(source, request)
    try:
        result = _solve(source, request)
    except PuzzleError as error:
        raise PuzzleError(f"{_HINT.format(source)}. As a puzzle: {error}") from None
    result.warnings.append(_HINT.format(source))
    return result


def solve_files(
    paths: FilePath | Iterable[FilePath],
    *,
    out: FilePath | None = "outputs",
    jobs: int | None = None,
    force: bool = False,
    scheduler: str | None = None,
    wait: float | None = None,
    only: str | Iterable[str] = (),
    **settings: Unpack[Keywords],
) -> Iterator[Result]:
    """Solves files and folders on the pool, stores their answers under `out`, and gives the results in order.

    With `out=None` it writes nothing. A bad file is a Result with an `error`, not an exception.
    """
    if jobs is not None and jobs < 1:
        raise PuzzleError(f"jobs cannot be {jobs}; give 1 or more")
    plugins = settings["plugin"] = _paths(settings.get("plugin") or ())
    added = settings["add_words"] = _paths(settings.get("add_words") or ())
    named = [settings.get("word_file"), settings.get("dictionary"), *added, *plugins]
    not_puzzles = _paths(each for each in named if isinstance(each, str | os.PathLike))
    request = _request(**settings)
    for fault in request.kinds.faults:
        warnings.warn(fault, RuntimeWarning, stacklevel=2)
    folder = os.devnull if out is None else os.fspath(out)
    plan = Plan(_paths(paths), request, folder, not_puzzles, jobs, force, scheduler)
    finished, context = solve_in_order(plan._replace(wait=wait or SECONDS_TO_WAIT, only=_paths(only)))
    return (
        Result._of(each.record, each.text, partial(each.load_again, context), request) for each in finished
    )


def count_xmas(grid_bytes_or_text: PuzzleSource, **settings: Unpack[CountKeywords]) -> tuple[int, int]:
    """Both parts of Advent of Code 2024, day 4. Raises PuzzleError."""
    engine = kernels.engine
    grid = grid_bytes_or_text if type(grid_bytes_or_text) is bytes else _as_bytes(grid_bytes_or_text)
    width = 0 if settings or not kernels.native_engines else engine.plain_width(grid)
    if width and (counts := engine.count_xmas(grid, width, b"XMAS", b"MAS", never)):
        return counts
    _allow_only(XMAS.settings, settings)
    source = grid_bytes_or_text if isinstance(grid_bytes_or_text, str) else grid  # a string may name a file
    answer = solve(source, kind=XMAS.name, time=10**9, **settings).answer
    return answer["part1"], answer["part2"]


def score_boards(
    boards: Iterable[str], words: Dictionary | None = None, **settings: Unpack[ListKeywords]
) -> list[int]:
    """The Boggle score of each square board, written row after row with `q` for Qu. Raises PuzzleError."""
    if isinstance(boards, str):
        raise TypeError("score_boards takes a list of boards, not one string")
    _allow_only([*(setting.name for setting in SCORING_SETTINGS), "language", "add_words"], settings)
    request = _request(dictionary=words, **settings)
    return _score_boards(list(boards), request.dictionary, request.settings)


def _solve(source: PuzzleSource, request: Request) -> Result:
    record = blank_record(kernels.engine.NAME)
    if isinstance(source, os.PathLike):
        name = record["input"] = os.fspath(source)
        file = load_file(Source(name, own_path(name)), request)
    else:
        file = Loaded(_as_bytes(source))
    return Result._of(*solve_here(record, file, request), lambda: file, request)


def _puzzle_in(settings: Mapping[str, object]) -> str:
    if not (puzzles := puzzles_in_settings(settings)):
        raise TypeError(f"solve needs a puzzle, unless it is given dice; {_FORMS}")
    return next(iter(puzzles.values()))


def _names_a_file(source: object) -> bool:
    return isinstance(source, str) and len(source) < _LONGEST_PATH and os.path.isfile(source)


def _paths(given: FilePath | Iterable[FilePath]) -> list[str]:
    return [os.fspath(path) for path in ([given] if isinstance(given, str | os.PathLike) else given)]


def _allow_only(names: Iterable[str], settings: Iterable[str]) -> None:
    allowed = [name.replace("-", "_") for name in names]
    for name in settings:
        if name not in allowed:
            raise PuzzleError(f"{name} does not apply here; {did_you_mean(name, allowed)}")


def _request(
    word: str | Iterable[str] | None = None,
    words: str | Iterable[str] | None = None,
    word_file: FilePath | None = None,
    dictionary: Dictionary | FilePath | None = None,
    plugin: FilePath | Iterable[FilePath] | None = None,
    language: str | None = None,
    add_words: FilePath | Iterable[FilePath] | None = None,
    **settings: object,
) -> Request:
    if not kernels.native_engines:
        warnings.warn(kernels.NOT_BUILT, RuntimeWarning, stacklevel=1)  # one place, so one warning
    listed = [one for given in (word, words) for one in ([given] if isinstance(given, str) else given or ())]
    kinds = open_registry(_paths(plugin or ()))
    return make_request(settings, listed, word_file, dictionary, kinds, language, _paths(add_words or ()))


def _as_bytes(source: PuzzleSource) -> bytes:
    if isinstance(source, str):
        return source.encode(errors="surrogatepass")
    if isinstance(source, os.PathLike):
        return read_limited(source)
    if isinstance(source, bytes):
        return source
    buffer: Any = source  # before Python 3.12, no type says what is a buffer
    with suppress(TypeError):
        if (view := memoryview(buffer)).itemsize == 1:
            return bytes(view)
    return _rows_as_json(source)


def _rows_as_json(rows: object) -> bytes:
    """Rows go to the reader under the key `grid`, so that none can be taken for a title or a word."""
    with suppress(TypeError):
        if isinstance(rows, Iterable) and not isinstance(rows, Mapping):
            grid = [row.rstrip("\r\n") if isinstance(row, str) else list(row) for row in rows]
            return json.dumps({"grid": list(filter(None, grid))}).encode()
    raise TypeError(_FORMS)
