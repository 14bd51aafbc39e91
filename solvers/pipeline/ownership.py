"""Tells the files that gridsolve wrote from the user's own, which it never replaces."""

from __future__ import annotations

import json
import os
import re
from errno import EEXIST

from solvers.model.record import FORMAT
from solvers.model.textfiles import READING_WITHOUT_WAITING, read_limited

_RECORD_START = b'{"format": %d, "input": ' % FORMAT
_ANSWER_END = rb"(?m)^(.* as \S+, \d+\S+\d+ \(rows \S+ columns\)|(invalid|failed|undecided): .*)\n\Z"
_REPORT_MARKS = b"input,kind,status,", b"input;kind;status;", b"<title>gridsolve"
_BYTES_SEEN = 4096


def check_outputs(record: str, answer: str) -> None:
    """Either file vouches for the other, so that a damaged one can be replaced. Raises FileExistsError."""
    start = _piece(record)
    if start.startswith(_RECORD_START):
        return
    end = _piece(answer, from_end=True)
    is_our_answer = bool(end and re.search(_ANSWER_END, end))
    if start and not (is_our_answer and _is_damaged(record)):
        raise _not_ours(record)
    if end and not is_our_answer:
        raise _not_ours(answer)


def check_report(path: str) -> None:
    if (start := _piece(path)) and not any(mark in start for mark in _REPORT_MARKS):
        raise _not_ours(path)


def _piece(path: str, from_end: bool = False) -> bytes:
    """Nothing, if there is no such file."""
    if not os.access(path, os.F_OK):
        return b""
    descriptor = os.open(path, READING_WITHOUT_WAITING)
    try:
        if from_end:
            os.lseek(descriptor, max(os.fstat(descriptor).st_size - _BYTES_SEEN, 0), os.SEEK_SET)
        return os.read(descriptor, _BYTES_SEEN)
    finally:
        os.close(descriptor)


def _is_damaged(record: str) -> bool:
    """Sound JSON of another shape may be a puzzle."""
    try:
        return not json.loads(read_limited(record))
    except (ValueError, RecursionError):
        return True


def _not_ours(path: str) -> FileExistsError:
    cause = f"{os.path.basename(path)} is there already, and gridsolve did not write it"
    return FileExistsError(EEXIST, f"{cause}; move it, or choose another --out")
