"""The part of a picture that holds the grid, scaled down. Made from pixels alone, it has no metadata."""

from collections.abc import Mapping

import cv2
import numpy as np

from solvers.formats.picture.grid import PicturedGrid
from solvers.model.page import Picture, Piece

_LONGEST_SIDE = 900
_MARGIN = 1.2  # in steps, from the middle of the outer cells
_QUALITY = 72


def thumbnail(grid: PicturedGrid, pieces: Mapping[tuple[int, int], Piece]) -> Picture:
    centres, pitch = grid.lattice.centres + 0.5, grid.lattice.pitch
    start = (centres.min(axis=(0, 1)) - _MARGIN * pitch).clip(0).astype(int)
    end = np.minimum(centres.max(axis=(0, 1)) + _MARGIN * pitch, grid.pixels.shape[1::-1]).astype(int)
    zoom = min(1, _LONGEST_SIDE / (end - start).max())
    part = grid.pixels[start[1] : end[1], start[0] : end[0]]
    small = cv2.resize(part, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    _, jpeg = cv2.imencode(".jpg", small[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, _QUALITY])
    step = pitch.mean()
    width, height = ((end - start) / step).tolist()
    places = {piece: tuple(((centres[cell] - start) / step).tolist()) for cell, piece in pieces.items()}
    return Picture(jpeg.tobytes(), width, height, places)
