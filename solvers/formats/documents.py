"""Spreadsheets, documents, PDFs and pictures. A file is known by its content, whatever its name."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from importlib import import_module

from solvers.model.deadline import Deadline
from solvers.model.errors import PuzzleError
from solvers.model.page import Page
from solvers.model.stopwatch import setting_up


def pages_of(data: bytes, deadline: Deadline) -> Sequence[Page] | None:
    """None if the file is of no type that is known, as text is. Raises PuzzleError."""
    if b"\0" not in data[:2048]:
        return None
    import filetype

    if filetype.guess_extension(data) not in ("png", "jpg", "webp"):
        return None
    try:
        with setting_up():
            read: Callable[[bytes, Deadline], Page] = import_module(
                "solvers.formats.picture.reading"
            ).read_picture
    except ImportError:
        raise PuzzleError("to read a picture, run `pip install -e '.[pictures]'`") from None
    return [read(data, deadline)]
