"""Tells the files that gridsolve wrote from the user's own, which it never replaces."""

from __future__ import annotations

import json
import os
import re
from errno import EEXIST

from solvers.model.textfiles import read_limited

_RECORD_START = rb'\{"format": \d+, "input": '
_ANSWER_END = rb"(?m)^(.* as \S+, \d+\S+\d+ \(rows \S+ columns\)|(invalid|failed|undecided): .*)\n\Z"
_REPORT_START = rb"(?s)\A(\S{0,4}input.{1,3}kind.{1,3}status|\s*<!doctype html>.*<title>gridsolve)"
_BYTES_SEEN = 4096


def check_outputs(record: str, answer: str) -> None:
    """Either file vouches for the other, so that a damaged one can be replaced. Raises FileExistsError."""
    start = _piece(record)
    if re.match(_RECORD_START, start):
        return
    end = _piece(answer, from_end=True)
    is_our_answer = bool(end and re.search(_ANSWER_END, end))
    if start and not (is_our_answer and _is_damaged(record)):
        raise _not_ours(record)
    if end and not is_our_answer:
        raise _not_ours(answer)


def check_report(path: str) -> None:
    if (start := _piece(path)) and not re.search(_REPORT_START, start):
        raise _not_ours(path)


def _piece(path: str, from_end: bool = False) -> bytes:
    """Nothing, if there is no such file."""
    try:
        descriptor = os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0) | getattr(os, "O_NONBLOCK", 0))
    except FileNotFoundError:
        return b""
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
