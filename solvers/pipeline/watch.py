"""The drop folder, polled: that works on network drives, and can tell when a file has settled."""

from __future__ import annotations

import os
from collections.abc import Iterator
from time import monotonic, process_time

from solvers.deadline import Deadline
from solvers.pipeline.discovery import Inputs, Source, is_word_list, neighbour_of

_SECONDS_TO_SETTLE = 1.0
_SHORTEST_PAUSE = 0.25
_IDLE_PAUSE_A_SCAN = 150  # in units of the scan's own cost, which keeps an idle watch under 1% of a core
_BUSY_PAUSE_A_SCAN = 4


def watch(inputs: Inputs) -> Iterator[Source | None]:
    """Each file once it has been still for a second, and again whenever it changes; None between scans."""
    known: dict[str, int] = {}
    changed_at: dict[str, float] = {}
    cheapest_scan = float("inf")
    while True:
        started, settled, before, known = process_time(), [], known, {}
        for source, state in _states(inputs):
            known[source.name] = state
            if state != before.get(source.name):
                changed_at[source.name] = monotonic()
            elif source.name in changed_at and monotonic() - changed_at[source.name] >= _SECONDS_TO_SETTLE:
                del changed_at[source.name]
                settled.append(source)
        changed_at = {name: moment for name, moment in changed_at.items() if name in known}
        cost = cheapest_scan = min(process_time() - started, 2 * cheapest_scan)  # one slow scan may be chance
        pause = Deadline(
            max(_SHORTEST_PAUSE, cost * (_BUSY_PAUSE_A_SCAN if changed_at else _IDLE_PAUSE_A_SCAN))
        )
        yield from settled
        while not pause.expired():
            yield None


def _states(inputs: Inputs) -> Iterator[tuple[Source, int]]:
    """Each file, with a number that changes when it or its neighbouring words do."""
    sources = list(inputs.sources(with_word_lists=True))
    word_lists = {source.name for source in sources if source.scanned and is_word_list(source.name)}
    for source in sources:
        if source.name not in word_lists:
            neighbour = neighbour_of(source.name) if word_lists or not source.scanned else ""
            has_words = neighbour in word_lists or not source.scanned
            yield source, hash((_state(source.name), has_words and _state(neighbour)))


def _state(path: str) -> tuple[int, ...]:
    try:
        status = os.stat(path)
    except OSError:
        return ()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino
