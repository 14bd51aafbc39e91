"""From a picture to a page: a piece for each cell of its grid, and for each word around that.

docs/contributing/pictures.md has the steps.
"""

from collections.abc import Mapping, Sequence
from functools import partial

import cv2
import numpy as np
from PIL.Image import Image

from solvers.formats.picture.decode import Pixels, cropped, decode, page_count, pixels_of
from solvers.formats.picture.grid import PicturedGrid, find_grid
from solvers.formats.picture.ocr import TesseractError
from solvers.formats.picture.settle import settle
from solvers.formats.picture.text import Flat, flatten
from solvers.formats.picture.wordlist import TextAround, text_around
from solvers.model import limits
from solvers.model.errors import PuzzleError
from solvers.model.page import Page, Picture, Piece
from solvers.model.timing import Deadline

_NO_TEXT = "the title and the word list were not read, as {}, or give the words with --word-file"
_ANOTHER_GRID = "the picture has more than one grid, and only one was read; crop it to read another"
_PIECE_SIDE = 0.45  # in steps, so that the cells stand too far apart to be one phrase
_THUMBNAIL_SIDE, _THUMBNAIL_QUALITY = 900, 72
_THUMBNAIL_MARGIN = 1.2  # in steps, from the middle of the outer cells


def read_pictures(data: bytes, deadline: Deadline, language: str = "") -> list[Page]:
    """The pages of a picture's file, which seldom has more than one. Raises PuzzleError."""

    def read(page: int, language: str) -> Page:
        return _page(decode(data, page), deadline, language)

    if (count := page_count(data)) > limits.PAGES:
        raise PuzzleError(f"the picture has {count:,} pages, and the limit is {limits.PAGES:,}")
    if count == 1:
        return [read(0, language)]
    return [Page((), f"page {page + 1}", as_picture=partial(read, page)) for page in range(count)]


def read_picture(data: bytes, deadline: Deadline, crop: Sequence[float], language: str) -> Page:
    """Reads what a document shows of a picture. Raises PuzzleError."""
    return _page(cropped(decode(data), crop), deadline, language)


def read_image(image: Image, deadline: Deadline, language: str) -> Page:
    """Reads a rendered page. Raises PuzzleError."""
    return _page(pixels_of(image), deadline, language)


def _page(pixels: Pixels, deadline: Deadline, language: str) -> Page:
    grid = find_grid(pixels, deadline)
    flat = flatten(cv2.cvtColor(grid.pixels, cv2.COLOR_RGB2GRAY), grid.lattice)
    pieces = {place: _piece(grid, flat, place) for place in grid.cells}
    cells = {pieces[place]: reading for place, reading in grid.cells.items()}
    try:
        text = TextAround() if grid.style.is_dice else text_around(grid, flat, language, deadline)
    except TesseractError as error:
        text = TextAround(warnings=[_NO_TEXT.format(error)])
    words = {word.piece: word for word in (*text.title, *text.words)}
    height, width = grid.lattice.shape
    return Page(
        [*cells, *words],
        warnings=text.warnings if grid.is_alone else [_ANOTHER_GRID, *text.warnings],
        review=partial(settle, cells=cells, words=words),
        picture=_thumbnail(grid, pieces),
        grid=[[pieces.get((row, column)) for column in range(width)] for row in range(height)],
        title=[word.piece for word in text.title],
    )


def _piece(grid: PicturedGrid, flat: Flat, place: tuple[int, int]) -> Piece:
    """A cell where it would be on a perfect lattice."""
    x, y = (flat.origin + flat.steps * np.add(place[::-1], 0.5)).tolist()
    half = float(flat.steps.min()) * _PIECE_SIDE / 2
    return Piece(grid.cells[place].tile, x - half, y - half, x + half, y + half)


def _thumbnail(grid: PicturedGrid, pieces: Mapping[tuple[int, int], Piece]) -> Picture:
    """The part of the picture that holds the grid. Made from pixels alone, it has no metadata."""
    centres, pitch = grid.lattice.centres + 0.5, grid.lattice.pitch
    start = (centres.min(axis=(0, 1)) - _THUMBNAIL_MARGIN * pitch).clip(0).astype(int)
    end = np.minimum(centres.max(axis=(0, 1)) + _THUMBNAIL_MARGIN * pitch, grid.pixels.shape[1::-1]).astype(
        int
    )
    zoom = min(1, _THUMBNAIL_SIDE / (end - start).max())
    part = grid.pixels[start[1] : end[1], start[0] : end[0]]
    small = cv2.resize(part, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    _, jpeg = cv2.imencode(".jpg", small[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, _THUMBNAIL_QUALITY])
    step = pitch.mean()
    width, height = ((end - start) / step).tolist()
    places = {piece: tuple(((centres[cell] - start) / step).tolist()) for cell, piece in pieces.items()}
    return Picture(jpeg.tobytes(), width, height, places)
