"""The three steps of one file: load it, solve it, publish it. None of them raises."""

from __future__ import annotations

import os
from collections.abc import Sequence
from hashlib import sha256
from time import perf_counter
from typing import NamedTuple

from solvers.kinds.recognition import hints_in
from solvers.model.deadline import Deadline
from solvers.model.errors import PuzzleError, explain
from solvers.model.textfiles import read_limited
from solvers.model.version import VERSION
from solvers.pipeline.discovery import STANDARD_INPUT, Source, neighbour_of
from solvers.pipeline.store import Store
from solvers.search.dictionary import content_of
from solvers.solving.attempt import Attempt, Record, blank_record
from solvers.solving.request import Request

_SECONDS_A_CHUNK = 0.1


class Context(NamedTuple):
    """What every file of a run shares. It is sent to each worker once."""

    request: Request
    fingerprint: bytes  # of all but the file that an answer depends on
    store: Store
    force: bool

    @classmethod
    def of(cls, request: Request, store: Store, force: bool) -> Context:
        asked = repr((VERSION, sorted(request.settings.items()), request.words, request.spare_words))
        return cls(request, sha256(asked.encode() + content_of(request.dictionary)).digest(), store, force)


class Job(NamedTuple):
    """A file that has been read, and so can be solved anywhere."""

    record: Record
    data: bytes
    hints: Sequence[str]
    neighbour: bytes | None


def refused(source: Source, status: str, cause: str) -> Attempt:
    attempt = Attempt(blank_record() | {"input": source.name})
    attempt.refuse(status, cause)
    return attempt


def read(source: Source, context: Context) -> Job | Attempt:
    """The job in a file, or why there is none."""
    if source.fault:
        return refused(source, "failed", source.fault)
    started, reading = perf_counter(), "it"
    try:
        data = read_limited(0 if source.name == STANDARD_INPUT else source.name, may_wait=source.is_stream)
        reading = neighbour_of(source.name)
        has_neighbour = not source.is_stream and os.access(reading, os.F_OK)
        neighbour = read_limited(reading, may_wait=False) if has_neighbour else None
    except PuzzleError as error:
        return refused(source, "invalid", str(error))
    except (OSError, MemoryError) as error:
        return refused(source, "failed", f"cannot read {reading}: {explain(error)}")
    *_, folder, _ = source.path.rsplit(os.sep, 2)
    hints = hints_in(os.path.basename(source.name), folder)
    key = sha256(context.fingerprint + repr((hints, neighbour)).encode())
    key.update(data)
    record = blank_record()
    record.update(input=source.name, key=key.hexdigest())
    record["seconds"]["read"] = round(perf_counter() - started, 6)
    return Job(record, data, hints, neighbour)


def load(source: Source, context: Context) -> Job | Attempt | Record:
    """As `read`, but a file that is up to date gives its stored record."""
    job = read(source, context)
    may_skip = isinstance(job, Job) and source.scanned and not context.force
    if may_skip and (stored := context.store.up_to_date(source.path, job.record["key"])):
        return stored | {"input": source.name}
    return job


def solve(job: Job, context: Context) -> Attempt:
    attempt = Attempt(job.record)
    try:
        attempt.start(job.data, context.request, job.hints, job.neighbour)
    except PuzzleError as error:
        attempt.refuse("invalid", str(error))
    except Exception as error:  # one file's crash must not cost the others their answers
        attempt.refuse("failed", explain(error))
    return attempt


def publish(source: Source, attempt: Attempt, context: Context) -> Record:
    try:
        context.store.publish(source.path, attempt.record, attempt.text)
    except OSError as error:
        attempt.record["output"] = None
        if not attempt.record["error"]:
            attempt.refuse("failed", f"cannot write its answer in {context.store.out}: {explain(error)}")
    return attempt.record


def work_through(chunk: Sequence[Source | Job], context: Context) -> list[Attempt | Record]:
    """Takes each file as far as a worker can: to its published record, if it can be read from here.

    A chunk that proves slow is cut short, so that the rest can be shared out again.
    """
    results: list[Attempt | Record] = []
    deadline = Deadline(_SECONDS_A_CHUNK)
    for item in chunk:
        loaded = load(item, context) if isinstance(item, Source) else item
        result = solve(loaded, context) if isinstance(loaded, Job) else loaded
        if isinstance(item, Source) and isinstance(result, Attempt) and not result.search:
            result = publish(item, result, context)
        results.append(result)
        if deadline.expired():
            break
    return results
