"""Decides whether the only file of a run is solved in a worker, where the backstop can stop it."""

from __future__ import annotations

import os
import re

from solvers.kinds import BUILT_IN, kind_named
from solvers.kinds.recognition import hints_in
from solvers.model.errors import PuzzleError
from solvers.model.settings import KIND
from solvers.model.textfiles import is_text
from solvers.pipeline.discovery import Source, neighbour_of
from solvers.pipeline.jobs import Job, load_file
from solvers.search.dictionary import content_of
from solvers.solving.request import Request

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
