"""The three steps of one file: load it, solve it, publish it. None of them raises."""

import os
from collections.abc import Sequence
from hashlib import sha1, sha256
from typing import NamedTuple

from solvers import kernels
from solvers.kinds import BUILT_IN, built_in
from solvers.kinds.recognition import day_in, hints_in, is_other_day
from solvers.model.errors import PuzzleError, explain
from solvers.model.record import Record, blank_record, lacks_pictures, verdicts_in
from solvers.model.settings import TIME
from solvers.model.textfiles import is_text, read_limited
from solvers.model.timing import TASK_SECONDS, Deadline, Stopwatch, lazy, setting_up
from solvers.pipeline.discovery import STANDARD_INPUT, Source, neighbour_of
from solvers.pipeline.store import Published
from solvers.pipeline.workers import Context
from solvers.search.dictionary import content_of
from solvers.solving import Outcome, PendingSearch, attempt, refused
from solvers.solving.preparing import Loaded, kinds_told
from solvers.solving.request import Request
from solvers.solving.verdicts import status_and_cause

_GROUP, _SECONDS_TO_LOAD_A_GROUP = 32, 0.005
_QUICK_BYTES, _QUICK_WORDS, _QUICK_DICTIONARY_BYTES = 2**18, 50_000, 2**22

_has_tesseract = lazy("solvers.formats:has_tesseract")


class Job(NamedTuple):
    """A file that has been read, with the start of its record."""

    record: Record
    file: Loaded


# How far a worker took a file.
Stage = PendingSearch | Outcome | Published


class Worked(NamedTuple):
    results: Sequence[Stage]  # for the first files of a chunk
    seconds: float


def record_for(source: Source) -> Record:
    return blank_record(kernels.engine.NAME, source.name)


def _by_its_name(
    source: Source, request: Request, data: bytes = b"", neighbour: bytes | None = None
) -> Loaded:
    (*_, folder, own), kinds = source.path.rsplit(os.sep, 2), request.kinds
    claims = kinds.claiming(os.path.abspath(source.name)) if kinds.patterns else ()
    return Loaded(data, hints_in(own, folder), neighbour, day_in(own), claims)


def load_file(source: Source, request: Request) -> Loaded:
    """A file's bytes, its neighbouring words and what its name says. Raises OSError or PuzzleError."""
    if source.text is not None:
        return Loaded(source.text.encode(errors="surrogatepass"))
    if source.upload is not None:
        return _by_its_name(source, request, source.upload)
    name, is_stream = source.name, source.is_stream
    data = read_limited(0 if is_stream and name == STANDARD_INPUT else name, may_wait=is_stream)
    has_neighbour = source.may_have_words and not is_stream and os.access(neighbour_of(name), os.F_OK)
    neighbour = read_limited(neighbour_of(name), may_wait=False) if has_neighbour else None
    return _by_its_name(source, request, data, neighbour)


def read(source: Source, context: Context) -> Job | Outcome:
    """The job in a file, or why there is none."""
    record = record_for(source)
    if source.fault:
        return refused(record, "failed", source.fault)
    stopwatch = Stopwatch(record["seconds"])
    try:
        file = load_file(source, context.request)
    except PuzzleError as error:
        return refused(record, "invalid", str(error))
    except (OSError, MemoryError) as error:
        is_neighbour = isinstance(error, OSError) and error.filename == neighbour_of(source.name)
        what = neighbour_of(source.name) if is_neighbour else "it"
        return refused(record, "failed", f"cannot read {what}: {explain(error)}")
    # SHA-256 of all the bytes would take longer than most puzzles do, on many processors.
    content = sha1(file.data, usedforsecurity=False).digest()
    key = sha256(context.fingerprint + content + repr(file[1:]).encode())
    if not is_text(file.data):  # a picture that was read without Tesseract is read again once that is there
        with setting_up():
            key.update(bytes([_has_tesseract()]))
    record["key"] = key.hexdigest()
    stopwatch.lap("read")
    return Job(record, file)


def load(source: Source, context: Context) -> Job | Outcome | Published:
    """As `read`, but a file that is up to date gives its stored record."""
    job = read(source, context)
    may_skip = isinstance(job, Job) and source.scanned and not context.force
    stored = context.store.up_to_date(source.path, job.record["key"]) if may_skip else None
    if not stored or (context.request.keeps_pictures and lacks_pictures(stored.record)):
        return job
    stored.record["input"] = source.name
    return stored


def solve(job: Job, context: Context) -> Outcome | PendingSearch:
    (record, file), request = job, context.request
    try:
        stage = attempt(record, file, request, context.backstop.allow)
    except Exception as error:  # one file's crash must not cost the others their answers
        stage = refused(record, *status_and_cause(error))
    if record["status"] == "invalid":
        day = file.day or day_in(os.path.basename(os.path.dirname(record["input"] or "")))
        is_taken = kinds_told(file, request) or any(verdict["kind"] for verdict in verdicts_in(record))
        if is_other_day(day) and not is_taken:
            record["untaken_day"] = day
    return stage


def publish(source: Source, outcome: Outcome, context: Context) -> Published:
    record, text = outcome
    if not (record["key"] or source.is_stream or os.path.lexists(source.name)):
        return Published(record, text)  # a mistyped path leaves nothing behind
    try:
        return context.store.publish(source.path, record, text)
    except OSError as error:
        record["output"] = None
        if not record["error"]:
            refused(record, "failed", f"cannot write its answer in {context.store.out}: {explain(error)}")
    return Published(record, text)


def work_through(chunk: Sequence[Source | Job], context: Context) -> Worked:
    """Takes each file as far as a worker can: to its published record, if it can be read from here.

    Small files take each step in groups. That saves a fifth of their time, as system calls leave the
    processor's caches cold. A chunk that proves slow is cut short, so that the rest can be shared out again.
    """
    results: list[Stage] = []
    deadline, seconds = Deadline(TASK_SECONDS), context.request.settings[TIME]
    while (first := len(results)) < len(chunk) and not (first and deadline.expired()):
        for number, loaded in enumerate(_load_group(chunk, first, context), first):
            context.backstop.begin(seconds, number)
            results.append(solve(loaded, context) if isinstance(loaded, Job) else loaded)
            if deadline.expired():
                break
        for number, result in enumerate(results[first:], first):
            if isinstance(source := chunk[number], Source) and isinstance(result, Outcome):
                results[number] = publish(source, result, context)
    return Worked(results, TASK_SECONDS - deadline.left())


def _load_group(
    chunk: Sequence[Source | Job], first: int, context: Context
) -> list[Job | Outcome | Published]:
    """It ends early if files are large, or slow to read."""
    group: list[Job | Outcome | Published] = []
    deadline, seconds = Deadline(_SECONDS_TO_LOAD_A_GROUP), context.request.settings[TIME]
    for number, item in enumerate(chunk[first : first + _GROUP], first):
        context.backstop.begin(seconds, number)
        group.append(load(item, context) if isinstance(item, Source) else item)
        if deadline.expired():
            break
    return group


def work_if_quick(item: Source | Job, context: Context) -> Worked:
    """For the only file of a run, as starting a pool costs more than most files do.

    Any other is left to a worker, where the backstop can stop it.
    """
    request, left_to_a_worker = context.request, Worked([], 0)
    if isinstance(item, Source):
        size = max(
            os.path.getsize(path) if os.path.isfile(path) else 0
            for path in (item.name, neighbour_of(item.name))
        )
        if not is_quick(_by_its_name(item, request), size, request):
            return left_to_a_worker
    loaded = load(item, context) if isinstance(item, Source) else item
    if not isinstance(loaded, Job):
        return Worked([loaded], 0)
    if not is_quick(loaded.file, len(loaded.file.data), request):
        return left_to_a_worker
    return Worked([solve(loaded, context)], 0)


def is_quick(file: Loaded, size: int, request: Request) -> bool:
    """Is it a text for a built-in kind, with short word lists, and small unless that kind reads it itself?"""
    told, words = kinds_told(file, request), len(request.words) + len(request.spare_words)
    return (
        is_text(file.data)
        and BUILT_IN.keys() >= set(told)
        and (size <= _QUICK_BYTES or any(built_in(name).read for name in told))
        and words <= _QUICK_WORDS
        and len(content_of(request.dictionary)) <= _QUICK_DICTIONARY_BYTES
    )
