"""The pages of a PDF, by where their glyphs stand and not by the order in which they were drawn.

A glyph is read only if the page looks different without it. That one rule leaves out what is cropped off,
covered or in the colour of its ground, and the text that is laid under a scan.
"""

from __future__ import annotations

import os
import re
import sys
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from ctypes import addressof, c_double
from functools import partial
from itertools import takewhile
from math import atan2, ceil, hypot, pi, prod, sqrt
from threading import Lock
from typing import NamedTuple
from unicodedata import category

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from more_itertools import sliced, split_when

from solvers.formats import reader_of
from solvers.formats.glyphs import UNKNOWN, text_of_glyph, words_of
from solvers.model import limits
from solvers.model.errors import PuzzleError
from solvers.model.page import Page, Piece
from solvers.model.textfiles import start_of_pdf
from solvers.model.timing import Deadline

_SCAN_SCALE, _MOST_PIXELS = 200 / 72, 4_000_000
_TURNS = (1, -1j, -1, 1j)  # each makes upright the text that runs at so many right angles
_MOST_BULLETS, _LONGEST_TITLE = 3, 30  # different glyphs, and glyphs
_UNKNOWN_LETTERS = "some text was not read, as its font does not say which letters it draws"
_DEFLATED = re.compile(rb"stream\r?\n(?=[\x08\x18(8HXhx])")  # with any first byte that zlib may write
_LARGE_PICTURE = 500_000  # pixels
_WHITE, _ODD_COLOUR = (255, 255, 255, 255), (131, 167, 113, 255)  # no text is likely to have the second

# PDFium is not thread-safe. A fork waits its turn too, or the child would find the lock held for ever.
_LOCK = Lock()
if sys.platform != "win32":
    os.register_at_fork(before=_LOCK.acquire, after_in_parent=_LOCK.release, after_in_child=_LOCK.release)


def read_pdf(data: bytes, deadline: Deadline) -> list[Page]:
    """Raises PuzzleError."""
    data = data[start_of_pdf(data) :]
    _check_streams(data, deadline)
    pages = []
    with _opened(data) as document:
        if len(document) > limits.PAGES:
            raise PuzzleError(f"the PDF has {len(document):,} pages, and the limit is {limits.PAGES:,}")
        for number in deadline.each(range(1, len(document) + 1)):
            with closing(document[number - 1]) as page:
                read = _read_page(page, partial(_as_picture, data, number, deadline), deadline)
            pages.append(read._replace(name=f"page {number}", number=number))
    return pages


@contextmanager
def _opened(data: bytes) -> Iterator[pdfium.PdfDocument]:
    """Close all that is made from it within the block, or the collector will, in any thread."""
    try:
        with _LOCK, closing(pdfium.PdfDocument(data)) as document:
            yield document
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise PuzzleError("the PDF is encrypted; save a copy without its password") from None
        raise PuzzleError("the PDF is damaged or cut short, and cannot be opened") from None


def _check_streams(data: bytes, deadline: Deadline) -> None:
    """PDFium unpacks a page whole, whatever its size. A picture is judged later, by its pixels."""
    most = limits.PDF_STREAM_BYTES
    for stream in deadline.each(_DEFLATED.finditer(data)):
        heading = data[max(stream.start() - 2000, 0) : stream.start()].rpartition(b" obj")[2]
        if not re.search(rb"/Subtype\s*/Image", heading):
            packed = data[stream.end() : data.find(b"endstream", stream.end())]
            with suppress(zlib.error):
                if len(zlib.decompressobj().decompress(packed, most + 1)) > most:
                    raise PuzzleError(f"unpacked, a part of the PDF is over the limit of {most // 2**20} MB")


def _read_page(page: pdfium.PdfPage, as_picture: Callable[[str], Page], deadline: Deadline) -> Page:
    page.set_rotation(0)  # so that it is drawn as its glyphs are placed
    with closing(page.get_textpage()) as text:
        if text.count_chars() > limits.PIECES:
            raise PuzzleError(f"a page of the PDF has over {limits.PIECES:,} characters, which is the limit")
        objects = list(deadline.each(page.get_objects()))
        if max(map(_pixels_in, objects), default=0) > limits.PICTURE_PIXELS:
            megapixels = limits.PICTURE_PIXELS // 10**6
            raise PuzzleError(f"a picture in the PDF has over {megapixels} megapixels, which is the limit")
        characters = list(_characters(text.raw, deadline))
        characters = _those_seen(characters, page, objects) if characters else []
        unknown = [each.code for each in characters if each.text == UNKNOWN]
        lacks_letters = len(set(unknown)) > _MOST_BULLETS
        if lacks_letters and len(unknown) > _LONGEST_TITLE:
            return Page((), as_picture=as_picture)
        words = words_of(_glyphs(characters, text.raw, deadline))
    has_drawing = any(each.type in (raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH) for each in objects)
    warnings = [_UNKNOWN_LETTERS] if lacks_letters else []
    return Page(words, warnings=warnings, as_picture=as_picture if has_drawing or unknown else None)


def _pixels_in(drawn: pdfium.PdfObject) -> int:
    return prod(drawn.get_px_size()) if drawn.type == raw.FPDF_PAGEOBJ_IMAGE else 0


# Characters and glyphs


class _Character(NamedTuple):
    at: int  # its index in the page's text
    code: int
    text: str  # UNKNOWN if its font does not say what it means
    origin: complex
    owner: int  # the address of the object that draws it
    ink: Sequence[float]  # left, bottom, right and top
    may_lack_font: bool  # so that it is drawn on another machine, but not on this one


def _characters(text: raw.FPDF_TEXTPAGE, deadline: Deadline) -> Iterator[_Character]:
    x, y, left, bottom, right, top = (c_double() for _ in range(6))
    for at in deadline.each(range(raw.FPDFText_CountChars(text))):
        code, is_unmapped = raw.FPDFText_GetUnicode(text, at), raw.FPDFText_HasUnicodeMapError(text, at)
        letter = chr(min(code, sys.maxunicode)).replace("\2", "-")
        if letter == " " or (letter.isspace() and not is_unmapped):
            continue
        owner = raw.FPDFText_GetTextObject(text, at)
        if owner and raw.FPDFTextObj_GetTextRenderMode(owner) != raw.FPDF_TEXTRENDERMODE_INVISIBLE:
            raw.FPDFText_GetCharOrigin(text, at, x, y)
            raw.FPDFText_GetCharBox(text, at, left, right, bottom, top)
            letter = UNKNOWN if is_unmapped or category(letter) in ("Cc", "Co") else letter
            may_lack_font = not (
                letter.isascii() or raw.FPDFFont_GetIsEmbedded(raw.FPDFTextObj_GetFont(owner))
            )
            origin, address = complex(x.value, y.value), addressof(owner.contents)
            ink = left.value, bottom.value, right.value, top.value
            yield _Character(at, code, letter, origin, address, ink, may_lack_font)


def _glyphs(characters: Sequence[_Character], text: raw.FPDF_TEXTPAGE, deadline: Deadline) -> list[Piece]:
    """Those that run the way that most do, turned upright. A watermark runs another way."""
    by_turn: dict[int, list[Piece]] = defaultdict(list)
    matrix, box = raw.FS_MATRIX(), raw.FS_RECTF()
    # The characters of one glyph, such as the ligature ff, have one origin.
    for own in deadline.each(split_when(characters, lambda a, b: (a.origin, a.owner) != (b.origin, b.owner))):
        first = own[0]
        raw.FPDFText_GetMatrix(text, first.at, matrix)
        turns = atan2(matrix.b, matrix.a) / (pi / 2)
        size = abs(raw.FPDFText_GetFontSize(text, first.at)) * hypot(matrix.c, matrix.d)
        turn, corners = _TURNS[round(turns) % 4], list[complex]()
        for each in own:
            raw.FPDFText_GetLooseCharBox(text, each.at, box)
            corners += complex(box.left, box.bottom) * turn, complex(box.right, box.top) * turn
        origin, height = first.origin * turn, abs(corners[0].imag - corners[1].imag)
        size = size if height / 4 < size < 4 * height else height  # a font may have units of its own
        if size > 0 and abs(turns - round(turns)) <= 0.05:
            top, right = -origin.imag - 0.8 * size, max(corner.real for corner in corners)
            letters = text_of_glyph("".join(each.text for each in own))
            by_turn[round(turns) % 4].append(Piece(letters, origin.real, top, right, top + size))
    return max(by_turn.values(), key=len, default=[])


# Drawing a page


def _those_seen(
    characters: Sequence[_Character], page: pdfium.PdfPage, objects: Sequence[pdfium.PdfObject]
) -> list[_Character]:
    # A large picture under all of the text hides none, and is slow to draw. A plain colour stands in for it.
    under = takewhile(lambda each: each.type != raw.FPDF_PAGEOBJ_TEXT, objects)
    pictures = [each for each in under if _pixels_in(each) > _LARGE_PICTURE]
    texts = [each for each in objects if each.type == raw.FPDF_PAGEOBJ_TEXT]
    scale, ground = _scale(page, 1), _ODD_COLOUR if pictures else _WHITE
    with_text = _drawn_without(pictures, page, scale, ground)
    without = _drawn_without(texts, page, scale, ground)
    page_left, _, _, page_top = page.get_bbox()

    def is_seen(character: _Character) -> bool:
        left, bottom, right, top = character.ink
        across = _span((left - page_left) * scale, (right - page_left) * scale, bytes_each=3)
        down = _span((page_top - top) * scale, (page_top - bottom) * scale)
        if character.may_lack_font:
            return any(row[across] for row in with_text[down])  # it is on the page
        return any(a[across] != b[across] for a, b in zip(with_text[down], without[down], strict=True))

    return list(filter(is_seen, characters))


def _span(start: float, stop: float, bytes_each: int = 1) -> slice:
    return slice(bytes_each * int(max(start, 0)), bytes_each * ceil(max(stop, 0)))


def _drawn_without(
    objects: Sequence[pdfium.PdfObject], page: pdfium.PdfPage, scale: float, ground: Sequence[int]
) -> list[bytes]:
    """Rows of pixels. The objects stay off until the page is opened again."""
    for each in objects:
        raw.FPDFPageObj_SetIsActive(each.raw, False)
    with closing(page.render(scale, fill_color=ground, draw_annots=False)) as bitmap:
        return list(sliced(bytes(bitmap.buffer), bitmap.stride))


def _scale(page: pdfium.PdfPage, most: float) -> float:
    width, height = page.get_size()
    return min(most, sqrt(_MOST_PIXELS / max(width * height, 1)))


def _as_picture(data: bytes, number: int, deadline: Deadline, language: str) -> Page:
    read_image = reader_of("scan")
    with (
        _opened(data) as document,
        closing(document[number - 1]) as page,
        closing(page.render(_scale(page, _SCAN_SCALE))) as bitmap,
    ):
        image = bitmap.to_pil().copy()
    seen: Page = read_image(image, deadline, language)
    return seen
