"""What a run shows: on the terminal, in tables, on the page and in the key. All of it comes from records."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from time import perf_counter

from solvers.kinds import BUILT_IN, built_in
from solvers.model import limits
from solvers.model.display import first_few
from solvers.model.errors import explain
from solvers.model.record import COLLECTION, WORD_FILE, Record, verdicts_in
from solvers.model.settings import COMMON_SETTINGS
from solvers.model.timing import Deadline, lazy
from solvers.pipeline.batch import Finished, Progress
from solvers.pipeline.store import KEY, PAGE, PUZZLES, TIMINGS
from solvers.pipeline.workers import Context
from solvers.reports.plain import PlainReport
from solvers.reports.run_table import RunTable
from solvers.solving.request import Request

_MOST_DRAWN = 100  # so that the page stays quick to open
_REST_AFTER_WRITING = 4  # in units of the time that the writing took

_render_page: Callable[..., bytes] = lazy("solvers.reports.page:render_page")
_render_key: Callable[..., tuple[bytes, list[str]]] = lazy("solvers.reports.page:render_key")


class Reporter:
    """`key` is the number of puzzles on each sheet of the answer key, or 0 for no key."""

    def __init__(
        self, report: PlainReport, context: Context, with_page: bool, key: int, is_watching: bool
    ) -> None:
        self._report, self._context = report, context
        self._with_page, self._key, self._is_watching = with_page, key, is_watching
        self._has_table, self._not_in_key = False, list[str]()
        self._run_table, self._unused = RunTable(), UnusedFlags(context.request)
        self._has_found_an_input, self._about_days = False, ""
        self._to_draw: dict[str, Finished] = {}
        self._for_key: dict[str, Finished] = {}
        self._is_stale, self._rest = False, Deadline(0)

    def follow(self, events: Iterable[Finished | Progress]) -> None:
        for event in events:
            if isinstance(event, Finished):
                self._add(event)
                continue
            self._report.progress(event.searches)
            if event.notice:
                self._report.remark("", event.notice)
            if self._is_watching and self._is_stale and self._rest.expired():
                started = perf_counter()
                self._report.say_warnings()
                self._tell_of_untaken_days()
                self._write_files()
                self._is_stale, self._rest = False, Deadline(_REST_AFTER_WRITING * (perf_counter() - started))

    def keep_only(self, names: Collection[str]) -> None:
        """Forgets the files that have been deleted."""
        for name in self._run_table.rows.keys() - names:
            self._run_table.remove(name)
            self._to_draw.pop(name, None)
            self._for_key.pop(name, None)
            self._is_stale = True

    def finish(self, seconds: float, is_whole: bool) -> bool:
        """Did all go well? A run that never got to an input leaves the earlier reports as they are."""
        self._report.flush()
        self._report.say_warnings()
        if not self._has_found_an_input and (self._run_table.rows or not is_whole):
            return False
        for warning in self._unused.warnings() if is_whole else ():
            self._report.remark("warning", warning)
        self._tell_of_untaken_days()
        written = self._write_files()
        self._report.finish(self._run_table, seconds, self._context.store.out)
        if self._with_page and written:
            self._report.remark("", f"The page is {os.path.join(self._context.store.out, PAGE)}")
        if self._key and written:
            self._tell_of_key()
        return written and not self._run_table.problems()

    def _add(self, finished: Finished) -> None:
        name, record = finished.source.name, finished.record
        self._is_stale = True
        self._has_found_an_input |= bool(record["key"] or record["output"])
        self._unused.add(record)
        self._report.file(finished, row := self._run_table.add(record, finished.number))
        self._has_table |= row.kind == COLLECTION or (row.kind in BUILT_IN and built_in(row.kind).is_tabled)
        self._to_draw.pop(name, None)
        self._for_key.pop(name, None)
        if self._key and row.has_grids and len(self._for_key) < limits.KEY_PUZZLES:
            self._for_key[name] = finished._replace(text="", json="")
        if self._with_page and row.has_grids:
            self._to_draw[name] = finished._replace(text="", json="")
            if len(self._to_draw) > _MOST_DRAWN:
                del self._to_draw[min(self._to_draw, key=self._need_to_draw)]

    def _need_to_draw(self, name: str) -> tuple[bool, bool, int]:
        """Files with problems matter most. Of the others, a watch keeps the latest, and a batch the first."""
        row, number = self._run_table.rows[name], self._to_draw[name].number
        return (
            bool(row.problem),
            name in self._run_table.problems_in,
            number if self._is_watching else -number,
        )

    def _tell_of_key(self) -> None:
        if self._not_in_key:
            cause = "unsolved, without a grid, or too large"
            self._report.remark(
                "warning", f"not whole in the key, as {cause}: {first_few(self._not_in_key, 10)}"
            )
        self._report.remark("", f"The key is {os.path.join(self._context.store.out, KEY)}")

    def _tell_of_untaken_days(self) -> None:
        """In one line, as a folder may hold a whole year. A watch says it again if it changes."""
        if (message := self._run_table.about_untaken_days()) and message != self._about_days:
            self._report.remark("error", message)
        self._about_days = message

    def _write_files(self) -> bool:
        if self._has_table:  # nobody asked for it, so the run does not fail without it
            self._write(PUZZLES, self._run_table.puzzles_as_csv, "warning")
        has_timings = self._write(TIMINGS, self._run_table.as_csv)
        has_page = not self._with_page or self._write(PAGE, self._page)
        has_key = not self._key or self._write(KEY, self._answer_key)
        return has_timings and has_page and has_key

    def _answer_key(self) -> bytes:
        key, self._not_in_key = _render_key(self._run_table, self._for_key.values(), self._context, self._key)
        return key

    def _page(self) -> bytes:
        return _render_page(self._run_table, self._to_draw.values(), self._context)

    def _write(self, name: str, content: Callable[[], bytes], level: str = "error") -> bool:
        try:
            self._context.store.write_report(name, content())
        except (OSError, ModuleNotFoundError) as error:
            self._report.remark(level, f"cannot write {name} in {self._context.store.out}: {explain(error)}")
            return False
        return True


class UnusedFlags:
    def __init__(self, request: Request) -> None:
        self._request = request
        self._kinds: set[str] = set()
        self._in_force: set[str] = set()
        self._has_documents = False

    def add(self, record: Record) -> None:
        for verdict in verdicts_in(record):
            if verdict["kind"] and verdict["answer"] is not None:
                self._kinds.add(verdict["kind"])
                self._in_force.update(verdict["settings"])
                self._has_documents |= "transcription" in verdict

    def warnings(self) -> Iterator[str]:
        if not self._kinds:  # the errors say enough
            return
        request, kinds = self._request, [self._request.kinds.named(name) for name in self._kinds]
        unused = [
            name
            for name in request.settings
            if name not in COMMON_SETTINGS and not any(name in kind.settings for kind in kinds)
        ]
        if request.words and not any(kind.takes_words for kind in kinds):
            unused.append("word")
        for name in unused:
            yield f"--{name} is ignored, as it does not apply to {' or '.join(sorted(self._kinds))}"
        if request.spare_words and WORD_FILE not in self._in_force:
            yield "--word-file is not used: it is for puzzles that take words and list none"
        is_read = "dictionary" in self._in_force or not self._kinds.issubset(BUILT_IN)
        for flag in () if is_read else request.dictionary_flags:
            if not (flag == "language" and self._has_documents):  # whose pictures it helps to read
                yield f"--{flag} is not used: it is for boards, and for grids that list no words"
