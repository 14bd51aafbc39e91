"""From bytes to text, values or pages. A file is known by its content, whatever its name."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Sequence
from typing import Any, NamedTuple

from solvers.model.errors import PuzzleError, needs_extra
from solvers.model.page import Page
from solvers.model.textfiles import HEAD_BYTES, is_pdf, is_text
from solvers.model.timing import Deadline, imported, lazy


class _Format(NamedTuple):
    reader: str
    extra: str  # that installs what the reader needs
    called: str


TESSERACT = "tesseract"
_FORMATS = {
    "pdf": _Format("solvers.formats.pdf:read_pdf", "documents", "a PDF"),
    "scan": _Format("solvers.formats.picture:read_image", "pictures", "a scanned PDF"),
    "picture": _Format("solvers.formats.picture:read_picture", "pictures", "a picture"),
    "pictures": _Format("solvers.formats.picture:read_pictures", "pictures", "a picture"),
    "heic": _Format("pi_heif:register_heif_opener", "pictures", "a HEIC picture"),
    "sheet": _Format("solvers.formats.spreadsheet:read_spreadsheet", "documents", "a spreadsheet"),
    "word": _Format("solvers.formats.word:read_document", "documents", "a Word document"),
}
_COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")  # Office's older files, and all that it has encrypted
_STORED_AS_TEXT = {b"{\\rtf": "rtf", b"%!PS-": "ps"}
_NETPBM = (b"P4\n", b"P5\n", b"P6\n")  # pictures that may have no NUL byte
_type_of_office_file = lazy("solvers.formats.office:type_of")


def reader_of(name: str) -> Any:
    """Raises PuzzleError, with the command that installs what is missing."""
    reader, extra, called = _FORMATS[name]
    try:
        return imported(reader)
    except ImportError:
        raise PuzzleError(needs_extra(f"to read {called}", extra)) from None


def has_tesseract() -> bool:
    return imported("shutil:which")(TESSERACT) is not None


def picture_page(data: bytes, deadline: Deadline, crop: Sequence[float], language: str) -> Page:
    """`crop` has the share that is cut off at the left, the top, the right and the bottom."""
    page: Page = reader_of("picture")(data, deadline, crop, language)
    return page


def pages_of(data: bytes, deadline: Deadline, language: str = "") -> Sequence[Page] | None:
    """None if the file is text, or of no known type. Raises PuzzleError."""
    for start, extension in _STORED_AS_TEXT.items():
        if data.startswith(start):
            raise _unread(extension, "application")
    if is_text(data) and not (data.startswith(_NETPBM) and _is_rare_picture(data)):
        return None
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return None
    extension, family = ("pdf", "application") if is_pdf(data) else _type_of(data)
    pages: Sequence[Page] | None = None
    if extension == "pdf":
        pages = reader_of("pdf")(data, deadline)
    elif extension in ("xlsx", "xlsb", "xls", "ods"):
        pages = reader_of("sheet")(data, extension, deadline)
    elif extension == "docx":
        pages = reader_of("word")(data, deadline)
    elif family == "image" or (not extension and _is_rare_picture(data)):
        pages = reader_of("pictures")(data, deadline, language)
    elif extension:
        raise _unread(extension, family)
    return pages


def _type_of(data: bytes) -> tuple[str, str]:
    """The usual extension of a file that is not text, if any, and the first part of its media type."""
    try:
        guess = imported("filetype:guess")(data[:HEAD_BYTES])
    except ImportError:
        raise PuzzleError(
            "this is not a text file; to read a picture, run `pip install -e '.[pictures]'` in the project's "
            "folder, and for a spreadsheet or a document, `pip install -e '.[documents]'`"
        ) from None
    extension, family = (guess.extension, guess.mime.partition("/")[0]) if guess else ("", "application")
    # The library sees only the start of an Office file, and what tells them apart may come later.
    if data.startswith((b"PK", _COMPOUND_FILE)):
        extension = _type_of_office_file(data) or extension or "doc"
    return extension, family


def _is_rare_picture(data: bytes) -> bool:
    try:
        return bool(imported("solvers.formats.picture.decode:is_picture")(data))
    except ImportError:
        return False


def _unread(extension: str, family: str) -> PuzzleError:
    is_document = family == "application"
    advice = "save the puzzle as text, xlsx, ods, docx or PDF" if is_document else "it holds no puzzle"
    return PuzzleError(f"gridsolve does not read this type of file, {extension.upper()}; {advice}")
