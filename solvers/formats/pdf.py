"""The pages of a PDF, by where their glyphs stand and not by the order in which they were drawn."""

from __future__ import annotations

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from ctypes import c_double
from functools import partial
from itertools import pairwise
from math import atan2, hypot, pi, sqrt
from unicodedata import category, normalize

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from solvers.formats import reader_of
from solvers.model import limits
from solvers.model.errors import PuzzleError
from solvers.model.page import Page, Piece, lines_of, x_of
from solvers.model.timing import Deadline

_LEAST_SPACE, _MOST_TRACKING = 0.17, 0.24  # of the size of the type
_SCAN_SCALE, _SCAN_PIXELS = 200 / 72, 4_000_000
_TURNS = (1, -1j, -1, 1j)  # each makes upright the text that runs at so many right angles


def read_pdf(data: bytes, deadline: Deadline) -> list[Page]:
    """Raises PuzzleError."""
    try:
        document = pdfium.PdfDocument(data)
        if len(document) > limits.PAGES:
            raise PuzzleError(f"the PDF has {len(document):,} pages, and the limit is {limits.PAGES:,}")
        return [_page(document, number, deadline) for number in range(len(document))]
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise PuzzleError("the PDF is encrypted; save a copy without its password") from None
        raise PuzzleError("the PDF is damaged or cut short, and cannot be opened") from None


def _page(document: pdfium.PdfDocument, number: int, deadline: Deadline) -> Page:
    deadline.check()
    page = document[number]
    pieces = [word for line in lines_of(_glyphs(page.get_textpage(), deadline)) for word in _words(line)]
    has_drawing = next(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH]), None) is not None
    page.close()
    as_picture = partial(_rendered, document, number, deadline) if has_drawing else None
    return Page(pieces, f"page {number + 1}", as_picture=as_picture)


def _glyphs(text: pdfium.PdfTextPage, deadline: Deadline) -> list[Piece]:
    """Those that run the way that most do, turned upright. A watermark runs another way."""
    if (count := text.count_chars()) > limits.PIECES:
        raise PuzzleError(f"a page of the PDF has over {limits.PIECES:,} characters, which is the limit")
    by_turn: dict[int, dict[tuple[str, int, int], Piece]] = defaultdict(dict)
    matrix, box, x, y = raw.FS_MATRIX(), raw.FS_RECTF(), c_double(), c_double()
    for index in range(count):
        deadline.check()
        letter = chr(min(raw.FPDFText_GetUnicode(text.raw, index), sys.maxunicode)).replace("\2", "-")
        if not letter.strip() or category(letter) in ("Cc", "Cs", "Cn"):
            continue
        raw.FPDFText_GetMatrix(text.raw, index, matrix)
        raw.FPDFText_GetLooseCharBox(text.raw, index, box)
        raw.FPDFText_GetCharOrigin(text.raw, index, x, y)
        turns = atan2(matrix.b, matrix.a) / (pi / 2)
        size = abs(raw.FPDFText_GetFontSize(text.raw, index)) * hypot(matrix.c, matrix.d)
        if abs(turns - round(turns)) > 0.05:
            continue
        turn = _TURNS[round(turns) % 4]
        corner, other = complex(box.left, box.top) * turn, complex(box.right, box.bottom) * turn
        origin, height = complex(x.value, y.value) * turn, abs(corner.imag - other.imag)
        size = size if height / 4 < size < 2 * height else height  # a font may have units of its own
        if not size > 0:
            continue
        right = max(corner.real, other.real)
        glyph = Piece(
            _plain(letter), origin.real, -origin.imag - 0.8 * size, right, -origin.imag + 0.2 * size
        )
        # Bold type may be made by drawing each letter twice.
        by_turn[round(turns) % 4][letter, round(8 * origin.real / size), round(4 * origin.imag / size)] = (
            glyph
        )
    return list(max(by_turn.values(), key=len, default={}).values())


def _plain(letter: str) -> str:
    return normalize("NFKC", letter) if "ﬀ" <= letter <= "ﬆ" else letter


def _words(line: Sequence[Piece]) -> Iterator[Piece]:
    word = line[0]
    for glyph, is_apart in zip(line[1:], _are_apart(line), strict=True):
        if is_apart:
            yield word
            word = glyph
        else:
            word = word._replace(text=word.text + glyph.text, right=max(word.right, glyph.right))
    yield word


def _are_apart(line: Sequence[Piece]) -> Iterator[bool]:
    """For each glyph and the next. Wide letters of a grid may touch, but they keep the grid's step."""
    pairs = list(pairwise(line))
    gaps = [(b.left - a.right) / (a.bottom - a.top) for a, b in pairs]
    by_centres, by_edges = [x_of(b) - x_of(a) for a, b in pairs], [b.left - a.left for a, b in pairs]
    for at, gap in enumerate(gaps):
        near = [other for other in range(max(at - 4, 0), min(at + 5, len(gaps))) if other != at]
        spaced = [other for other in near if gaps[other] >= _LEAST_SPACE / 2]
        is_in_step = any(
            sum(abs(steps[other] - steps[at]) < 0.02 * steps[at] for other in spaced) > 1
            and sum(abs(steps[other] - steps[at]) < 0.02 * steps[at] for other in near) > 0.7 * len(near)
            for steps in (by_centres, by_edges)
        )
        is_tracked = gap < _MOST_TRACKING and 2 * sum(abs(gaps[n] - gap) < 0.01 for n in near) > len(near)
        yield is_in_step or (gap >= _LEAST_SPACE and not is_tracked)


def _rendered(document: pdfium.PdfDocument, number: int, deadline: Deadline) -> Page:
    read_image: Callable[[object, Deadline], Page] = reader_of("scan")
    page = document[number]
    width, height = page.get_size()
    scale = min(_SCAN_SCALE, sqrt(_SCAN_PIXELS / max(width * height, 1)))
    return read_image(page.render(scale=scale).to_pil(), deadline)
