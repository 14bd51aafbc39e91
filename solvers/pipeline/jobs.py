"""The three steps of one file: load it, solve it, publish it. None of them raises."""

import os
import re
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from solvers import kernels
from solvers.kinds import BUILT_IN, kind_named
from solvers.kinds.recognition import day_in, hints_in
from solvers.model.errors import PuzzleError, explain
from solvers.model.record import Record, blank_record
from solvers.model.settings import KIND, TIME
from solvers.model.textfiles import is_text, read_limited
from solvers.model.timing import TASK_SECONDS, Deadline, Stopwatch, lazy, setting_up
from solvers.pipeline.discovery import STANDARD_INPUT, Source, neighbour_of
from solvers.pipeline.workers import Context
from solvers.search.dictionary import content_of
from solvers.solving import Outcome, PendingSearch, attempt, refused
from solvers.solving.preparing import Loaded
from solvers.solving.request import Request
from solvers.solving.verdicts import status_and_cause

_has_tesseract = lazy("solvers.formats.picture:has_tesseract")


class Job(NamedTuple):
    """A file that has been read, with the start of its record."""

    record: Record
    file: Loaded


class Published(NamedTuple):
    """A file whose record is in the store, or could not be put there."""

    record: Record


# How far a worker took a file.
Stage = PendingSearch | Outcome | Published


class Worked(NamedTuple):
    results: Sequence[Stage]  # for the first files of a chunk
    seconds: float


def record_for(source: Source) -> Record:
    return blank_record(kernels.engine.NAME, source.name)


def load_file(source: Source) -> Loaded:
    """A file's bytes, its neighbouring words and the hints in its name. Raises OSError or PuzzleError."""
    if source.text is not None:
        return Loaded(source.text.encode(errors="surrogatepass"))
    name, path, is_stream = source.name, source.path, source.is_stream
    data = read_limited(0 if is_stream and name == STANDARD_INPUT else name, may_wait=is_stream)
    has_neighbour = not is_stream and os.access(neighbour_of(name), os.F_OK)
    neighbour = read_limited(neighbour_of(name), may_wait=False) if has_neighbour else None
    *_, folder, _ = path.rsplit(os.sep, 2)
    return Loaded(data, hints_in(own := os.path.basename(name), folder), neighbour, day_in(own))


def read(source: Source, context: Context) -> Job | Outcome:
    """The job in a file, or why there is none."""
    record = record_for(source)
    if source.fault:
        return refused(record, "failed", source.fault)
    stopwatch = Stopwatch(record["seconds"])
    try:
        file = load_file(source)
    except PuzzleError as error:
        return refused(record, "invalid", str(error))
    except (OSError, MemoryError) as error:
        is_neighbour = isinstance(error, OSError) and error.filename == neighbour_of(source.name)
        what = neighbour_of(source.name) if is_neighbour else "it"
        return refused(record, "failed", f"cannot read {what}: {explain(error)}")
    key = sha256(context.fingerprint + repr((file.hints, file.neighbour, file.day)).encode())
    key.update(file.data)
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
    if may_skip and (stored := context.store.up_to_date(source.path, job.record["key"])):
        stored["input"] = source.name
        return Published(stored)
    return job


def solve(job: Job, context: Context) -> Outcome | PendingSearch:
    try:
        return attempt(job.record, job.file, context.request, context.backstop.allow)
    except Exception as error:  # one file's crash must not cost the others their answers
        return refused(job.record, *status_and_cause(error))


def publish(source: Source, outcome: Outcome, context: Context) -> Published:
    record = outcome.record
    if not (record["key"] or source.is_stream or os.path.lexists(source.name)):
        return Published(record)  # a mistyped path leaves nothing behind
    try:
        context.store.publish(source.path, record, outcome.text)
    except OSError as error:
        record["output"] = None
        if not record["error"]:
            refused(record, "failed", f"cannot write its answer in {context.store.out}: {explain(error)}")
    return Published(record)


def work_through(chunk: Sequence[Source | Job], context: Context) -> Worked:
    """Takes each file as far as a worker can: to its published record, if it can be read from here.

    A chunk that proves slow is cut short, so that the rest can be shared out again.
    """
    results: list[Stage] = []
    deadline = Deadline(TASK_SECONDS)
    for number, item in enumerate(chunk):
        context.backstop.begin(context.request.settings[TIME], number)
        loaded = load(item, context) if isinstance(item, Source) else item
        result: Stage = solve(loaded, context) if isinstance(loaded, Job) else loaded
        if isinstance(item, Source) and isinstance(result, Outcome):
            result = publish(item, result, context)
        results.append(result)
        if deadline.expired():
            break
    return Worked(results, TASK_SECONDS - deadline.left())


# The only file of a run

_MOST_BYTES, _MOST_WORDS, _MOST_DICTIONARY_BYTES = 2**18, 50_000, 2**22


def needs_a_worker(item: Source | Job, request: Request) -> bool:
    """All do but a small text, for a built-in kind, with short word lists."""
    words = len(request.words) + len(request.spare_words)
    if words > _MOST_WORDS or len(content_of(request.dictionary)) > _MOST_DICTIONARY_BYTES:
        return True
    try:
        if isinstance(item, Source) and any(map(_is_large, [item.name, neighbour_of(item.name)])):
            return not _has_own_reader(item, request)
        data = load_file(item).data if isinstance(item, Source) else item.file.data
    except (OSError, PuzzleError):  # which is quickly said
        return False
    return len(data) > _MOST_BYTES or not is_text(data) or _names_a_plugin(data.lower(), request)


def _is_large(path: str) -> bool:
    return os.path.isfile(path) and os.path.getsize(path) > _MOST_BYTES


def _names_a_plugin(text: bytes, request: Request) -> bool:
    stated = re.findall(rb"kind\W{1,9}(\w+)", text) if b"kind" in text else []
    return not {request.settings[KIND], *map(bytes.decode, stated)} <= {"", *BUILT_IN}


def _has_own_reader(source: Source, request: Request) -> bool:
    """Such a kind reads a text of any size quickly, and a worker would only have to send it all back."""
    told = request.settings[KIND] or next(iter(hints_in(os.path.basename(source.name))), "")
    if told not in BUILT_IN or not kind_named(told).read:
        return False
    with open(source.name, "rb") as file:
        return is_text(file.read(_MOST_BYTES))
