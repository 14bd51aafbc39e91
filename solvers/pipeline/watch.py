"""The drop folder, polled: that works on network drives, and can tell when a file has settled."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterator
from time import monotonic, thread_time

from solvers.model.timing import Deadline
from solvers.pipeline.discovery import Inputs, Source, is_word_list, neighbour_of

_State = tuple[int, ...]

_SECONDS_TO_SETTLE = 1.0
_SHORTEST_PAUSE = 0.2
# In units of the cost of the look before it. An idle watch takes under 1% of a core, unless that would keep
# an edit waiting for too long. Even then it takes no more than 8%.
_IDLE_PAUSE, _LEAST_IDLE_PAUSE, _BUSY_PAUSE = 250, 12, 4
_SECONDS_TO_SEE_AN_EDIT = 1.2


def watch(inputs: Inputs, after_scan: Callable[[Collection[str]], None]) -> Iterator[Source | None]:
    """Each file once it has been still for a second, and again whenever it changes; None between scans.

    `after_scan` is given the names of all the files that are there.
    """
    known: dict[str, int] = {}
    changed_at: dict[str, float] = {}
    folders: set[str] = set()
    cost = float("inf")
    while True:
        started, settled, before, known = thread_time(), [], known, {}
        listings, folders = _listings(folders), set()
        for source, state, words_state in _scan(inputs, folders):
            known[source.name] = hash((state, words_state))
            if known[source.name] != before.get(source.name):
                changed_at[source.name] = monotonic()
            elif source.name in changed_at and monotonic() - changed_at[source.name] >= _SECONDS_TO_SETTLE:
                del changed_at[source.name]
                settled.append((source, state))
        after_scan(known)
        changed_at = {name: moment for name, moment in changed_at.items() if name in known}
        cost = min(thread_time() - started, 2 * max(cost, 1e-4))  # one slow scan may be chance
        shortest = _pause(cost * _BUSY_PAUSE)
        longest = _pause(max(min(cost * _IDLE_PAUSE, _SECONDS_TO_SEE_AN_EDIT), cost * _LEAST_IDLE_PAUSE))
        # The workers may take long to get to the last of them, so each is checked again.
        yield from (source for source, state in settled if _state(source.name) == state)
        yield from _wait(shortest)
        if not changed_at:
            yield from _wait_for_news(longest, folders, listings)


def _pause(seconds: float) -> Deadline:
    return Deadline(max(seconds, _SHORTEST_PAUSE))


def _wait(pause: Deadline) -> Iterator[None]:
    yield None
    while not pause.expired():
        yield None


def _wait_for_news(longest: Deadline, folders: set[str], listings: dict[str, _State]) -> Iterator[None]:
    """A new file changes its folder, and a glance at the folders costs far less than a scan."""
    while not longest.expired():
        started = thread_time()
        if _listings(folders) != listings:
            return
        yield from _wait(_pause(min((thread_time() - started) * _IDLE_PAUSE, longest.left())))


def _listings(folders: set[str]) -> dict[str, _State]:
    return {folder: _state(folder) for folder in folders}


def _scan(inputs: Inputs, folders: set[str]) -> Iterator[tuple[Source, _State, _State]]:
    """Each file, with its state and that of its neighbouring words."""
    sources = list(inputs.sources(with_word_lists=True, folders=folders))
    word_lists = {source.name for source in sources if source.scanned and is_word_list(source.name)}
    for source in sources:
        if source.name in word_lists:
            continue
        may_have_words = not source.scanned or (word_lists and neighbour_of(source.name) in word_lists)
        state = _state(source.name)
        if not (state and state[0] == 0 and _is_being_downloaded(source.name)):
            yield source, state, _state(neighbour_of(source.name)) if may_have_words else ()


def _is_being_downloaded(path: str) -> bool:
    """Some browsers hold the final name with an empty file."""
    return os.path.exists(path + ".part") or os.path.exists(path + ".crdownload")


def _state(path: str) -> _State:
    try:
        status = os.stat(path)
    except OSError:
        return ()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino
