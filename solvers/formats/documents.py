"""Spreadsheets, documents, PDFs and pictures. A file is known by its content, whatever its name."""

from __future__ import annotations

from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Sequence

from solvers.formats.extras import needing, picture_page
from solvers.model.errors import PuzzleError
from solvers.model.page import Page
from solvers.model.timing import Deadline, setting_up

_HEAD_BYTES = 8192
_COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")  # Office's older files, and all that it has encrypted
_INSTEAD = {
    "image": "save it as PNG or JPEG",
    "application": "save the puzzle as text, xlsx, ods, docx or PDF",
}


def pages_of(data: bytes, deadline: Deadline) -> Sequence[Page] | None:
    """None if the file is text, or of no known type. Raises PuzzleError."""
    head = data[:_HEAD_BYTES]
    if head.lstrip().startswith(b"%PDF-"):
        with needing("documents", "a PDF"):
            from solvers.formats.pdf import read_pdf
        return read_pdf(data, deadline)
    if head.startswith(b"{\\rtf"):
        raise _unread("rtf", "application")
    if b"\0" not in head or head.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return None
    try:
        with setting_up():
            import filetype
    except ImportError:
        raise PuzzleError(
            "this is not a text file; to read a picture, run `pip install -e '.[pictures]'` in the project's "
            "folder, and for a spreadsheet or a document, `pip install -e '.[documents]'`"
        ) from None
    kind = filetype.guess(head)
    if kind and kind.extension in ("png", "apng", "jpg", "webp"):
        return [picture_page(data, deadline)]
    extension = kind.extension if kind else ""
    # The library sees only the start of an Office file, and what tells them apart may come later.
    if head.startswith((b"PK", _COMPOUND_FILE)):
        with setting_up():
            from solvers.formats.office import type_of

        extension = type_of(data) or extension or "doc"
    if extension in ("xlsx", "xlsb", "xls", "ods"):
        with needing("documents", f"an {extension} spreadsheet"):
            from solvers.formats.spreadsheet import read_spreadsheet
        return read_spreadsheet(data, extension, deadline)
    if extension == "docx":
        with needing("documents", "a Word document"):
            from solvers.formats.word import read_document
        return read_document(data, deadline)
    if extension:
        raise _unread(extension, kind.mime.partition("/")[0] if kind else "application")
    return None


def _unread(extension: str, family: str) -> PuzzleError:
    advice = _INSTEAD.get(family, "it holds no puzzle")
    return PuzzleError(f"gridsolve does not read this type of file, {extension.upper()}; {advice}")
