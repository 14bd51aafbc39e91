"""The pages of a Word document: its paragraphs, tables and text boxes, in order."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from io import BytesIO
from typing import Protocol
from zipfile import BadZipFile
from zlib import error as ZlibError

import docx
from docx.opc.exceptions import OpcError

from solvers.formats import picture_page
from solvers.formats.office import LINE, check_piece_count, table_pieces
from solvers.model.errors import PuzzleError
from solvers.model.page import Page, Piece
from solvers.model.timing import Deadline

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_EMBEDDED = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}embed"
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Formatting, deleted text, and the second copy of a text box that is kept for older programs.
_NOT_SHOWN = ("pPr", "del", "moveFrom", "Fallback", "txbxContent")
_PAGE_BREAK = "\f"
_LEAST_PICTURE_BYTES = 2000


class Element(Protocol):
    """What is used of the library's XML elements, which come without types."""

    tag: str
    text: str | None

    def __iter__(self) -> Iterator[Element]: ...
    def get(self, key: str) -> str | None: ...


CellTexts = list[list[str]]


def read_document(data: bytes, deadline: Deadline) -> list[Page]:
    """Each picture in the document follows as a page of its own. Raises PuzzleError."""
    try:
        document = docx.Document(BytesIO(data))
    except (
        OpcError,
        BadZipFile,
        ZlibError,
        EOFError,
        KeyError,
        ValueError,
        SyntaxError,
        NotImplementedError,
    ):
        raise PuzzleError("the Word document is damaged, and cannot be opened") from None
    pieces: list[list[Piece]] = [[]]
    top, count = 0.0, 0
    for block in _blocks(document.element):
        deadline.check()
        if block == _PAGE_BREAK:
            pieces += [[]] * bool(pieces[-1])
            continue
        added = (
            [Piece(block, 0, top, 1, top + 1)] if isinstance(block, str) else list(table_pieces(block, top))
        )
        check_piece_count(count := count + len(added))
        pieces[-1] += added
        top = max((piece.top for piece in added), default=top) + LINE
    pages = [Page(own, f"page {number}") for number, own in enumerate(pieces, 1)]
    parts = document.part.related_parts
    keys = dict.fromkeys(blip.get(_EMBEDDED) for blip in _find(document.element, "blip"))
    pictures = [
        parts[key].blob for key in keys if key in parts and len(parts[key].blob) > _LEAST_PICTURE_BYTES
    ]
    for number, picture in enumerate(pictures, 1):
        pages.append(Page((), f"picture {number}", as_picture=partial(picture_page, picture, deadline)))
    return pages


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _find(element: Element, *names: str) -> Iterator[Element]:
    """The outermost elements with these names."""
    for child in element:
        if _name(child) in names:
            yield child
        elif _name(child) not in _NOT_SHOWN:
            yield from _find(child, *names)


def _blocks(element: Element) -> Iterator[str | CellTexts]:
    """Each line, page break and table."""
    for block in _find(element, "p", "tbl"):
        if _name(block) == "p":
            for number, text in enumerate(_text(block).split(_PAGE_BREAK)):
                yield from [_PAGE_BREAK] * (number > 0) + text.split("\n")
            for box in _find(block, "txbxContent"):
                yield from ["", *_blocks(box), ""]
            continue
        cells = [list(_find(row, "tc")) for row in _find(block, "tr")]
        if any(next(_find(cell, "tbl"), None) is not None for row in cells for cell in row):
            for cell in (cell for row in cells for cell in row):  # such a table only lays out the page
                yield from ["", *_blocks(cell)]
        else:
            yield from ("", list(map(_row, cells)), "")


def _row(cells: Sequence[Element]) -> list[str]:
    texts = []
    for cell in cells:
        span = next((each.get(_WORD + "val") or "" for each in _find(cell, "gridSpan")), "")
        texts += [
            "\n".join(map(_text, _find(cell, "p"))),
            *[""] * (int(span[:3]) - 1 if span.isdecimal() else 0),
        ]
    return texts


def _text(paragraph: Element) -> str:
    return "".join(
        _PAGE_BREAK if part.get(_WORD + "type") == "page" else _CHARACTERS.get(_name(part)) or part.text or ""
        for part in _find(paragraph, "t", *_CHARACTERS)
    )
