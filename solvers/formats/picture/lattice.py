"""Where the cells of a grid lie in a picture, even under perspective or on a curved page."""

from functools import cached_property

import cv2
import numpy as np

from solvers.formats.picture.arrays import Flags, Numbers
from solvers.formats.picture.blobs import Blobs

_CURVE_REACH = 1.5  # how many cells away a blob still bends the lattice


class Lattice:
    """Rows and columns of cells. `seen` has the x and y of the blob in each cell, or NaN where none is."""

    def __init__(self, seen: Numbers, blobs: Blobs, size: float) -> None:
        self.seen = seen
        self.blobs = blobs
        self.size = size  # of a typical blob, in pixels

    @property
    def shape(self) -> tuple[int, int]:
        return self.seen.shape[0], self.seen.shape[1]

    @cached_property
    def has_blob(self) -> Flags:
        has_blob: Flags = ~np.isnan(self.seen[..., 0])
        return has_blob

    @cached_property
    def plane(self) -> Numbers:
        """The perspective from a column and a row to x and y."""
        places, points = self._places[self.has_blob], self.seen[self.has_blob]
        plane = cv2.findHomography(places, points)[0] if len(places) >= 12 else None
        if plane is None:
            affine = np.linalg.lstsq(np.column_stack([places, np.ones(len(places))]), points, rcond=None)[0]
            return np.vstack([affine.T, [0, 0, 1]])
        return plane

    @cached_property
    def expected(self) -> Numbers:
        """The middle of each cell: on the plane, and then bent towards the blobs around it."""
        flat = self._on_plane(0, 0)
        bends = _spread(np.nan_to_num(self.seen - flat)) / (_spread(self.has_blob * 1.0)[..., None] + 1e-3)
        expected: Numbers = flat + bends
        return expected

    @cached_property
    def centres(self) -> Numbers:
        return np.where(self.has_blob[..., None], self.seen, self.expected)

    @cached_property
    def steps(self) -> Numbers:
        """For each cell, a 2x2 matrix whose columns lead to the next cell across and the next one down."""
        across = self._on_plane(0.5, 0) - self._on_plane(-0.5, 0)
        return np.stack([across, self._on_plane(0, 0.5) - self._on_plane(0, -0.5)], axis=-1)

    @cached_property
    def pitch(self) -> Numbers:
        """The typical step across, and down, in pixels."""
        pitch: Numbers = np.median(np.linalg.norm(self.steps[self.has_blob], axis=1), axis=0)
        return pitch

    @property
    def is_spaced(self) -> bool:
        """Where rows are typed without spaces, a letter's neighbours reach into its cell."""
        return bool(self.pitch[0] > 1.4 * self.size)

    def widened(self) -> "Lattice":
        """With one more row or column on every side."""
        seen = np.pad(self.seen, ((1, 1), (1, 1), (0, 0)), constant_values=np.nan)
        return Lattice(seen, self.blobs, self.size)

    def cropped(self, rows: slice, columns: slice) -> "Lattice":
        return Lattice(self.seen[rows, columns], self.blobs, self.size)

    @cached_property
    def _places(self) -> Numbers:
        return np.dstack(np.meshgrid(np.arange(self.shape[1]), np.arange(self.shape[0]))).astype(float)

    def _on_plane(self, across: float, down: float) -> Numbers:
        return cv2.perspectiveTransform(self._places + np.array([across, down]), self.plane)


def bounds(flags: Flags) -> tuple[slice, slice]:
    """The rows and columns of the least rectangle that holds every flagged cell."""
    left, top, width, height = cv2.boundingRect(flags.astype(np.uint8))
    return slice(top, top + height), slice(left, left + width)


def _spread(values: Numbers) -> Numbers:
    return cv2.GaussianBlur(values, (0, 0), _CURVE_REACH, borderType=cv2.BORDER_CONSTANT)
