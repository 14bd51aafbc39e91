"""Finds the flags that made no difference to any input."""

from __future__ import annotations

from collections.abc import Iterator

from solvers.kinds import BUILT_IN, kind_named
from solvers.model.record import WORD_FILE, Record, verdicts_in
from solvers.model.settings import COMMON_SETTINGS
from solvers.search.dictionary import Dictionary
from solvers.solving.request import Request


class UnusedFlags:
    def __init__(self, request: Request) -> None:
        self._request = request
        self._kinds: set[str] = set()
        self._in_force: set[str] = set()

    def add(self, record: Record) -> None:
        for verdict in verdicts_in(record):
            if verdict["kind"] and verdict["answer"] is not None:
                self._kinds.add(verdict["kind"])
                self._in_force.update(verdict["settings"])

    def warnings(self) -> Iterator[str]:
        if not self._kinds:  # the errors say enough
            return
        request, kinds = self._request, [kind_named(name) for name in self._kinds]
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
        if not is_read and request.dictionary is not Dictionary.default():
            yield "--dictionary is not used: it is for boards, and for grids that list no words"
