"""The readers that need packages which the base install lacks."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from solvers.model.errors import PuzzleError
from solvers.model.page import Page
from solvers.model.timing import Deadline, setting_up

TESSERACT = "tesseract"


def has_tesseract() -> bool:
    from shutil import which

    return which(TESSERACT) is not None


@contextmanager
def needing(extra: str, what: str) -> Iterator[None]:
    """For imports. Raises PuzzleError, with the command that installs them."""
    try:
        with setting_up():
            yield
    except ImportError:
        command = f"pip install -e '.[{extra}]'"
        raise PuzzleError(f"to read {what}, run `{command}` in the project's folder") from None


def picture_page(data: bytes, deadline: Deadline) -> Page:
    with needing("pictures", "a picture"):
        from solvers.formats.picture.reading import read_picture
    return read_picture(data, deadline)
