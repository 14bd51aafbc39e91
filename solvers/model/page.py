"""Text with positions: what a spreadsheet, a document, a PDF or a picture is to the reader."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from solvers.model.grid import Grid
from solvers.model.letters import is_right_to_left


class Piece(NamedTuple):
    """A tile, a word or a spreadsheet's cell, and its box.

    The unit is the format's own, and the same across as down, with the origin at the top left. Pieces on
    one line that are less than their height apart are read as one phrase.
    """

    text: str
    left: float
    top: float
    right: float
    bottom: float


def x_of(piece: Piece) -> float:
    return (piece.left + piece.right) / 2


def y_of(piece: Piece) -> float:
    return (piece.top + piece.bottom) / 2


def height_of(piece: Piece) -> float:
    return piece.bottom - piece.top


def lines_of(pieces: Iterable[Piece]) -> list[list[Piece]]:
    """The pieces in lines, from the top down and from left to right."""
    lines: list[list[Piece]] = []
    for piece in sorted(pieces, key=y_of):
        if lines and y_of(piece) - y_of(lines[-1][0]) < 0.5 * min(height_of(piece), height_of(lines[-1][0])):
            lines[-1].append(piece)
        else:
            lines.append([piece])
    return [sorted(line, key=x_of) for line in lines]


def in_reading_order(pieces: Sequence[Piece], from_the_right: bool) -> list[Piece]:
    """Of pieces that stand from left to right. A run in a script of the other direction is turned round."""
    ordered = list(reversed(pieces) if from_the_right else pieces)
    directions = "".join(
        "R" if is_right_to_left(piece.text) else "L" if any(map(str.isalnum, piece.text)) else " "
        for piece in ordered
    )
    for run in re.finditer("L( *L)+" if from_the_right else "R( *R)+", directions):
        ordered[run.start() : run.end()] = reversed(ordered[run.start() : run.end()])
    return ordered


class Picture(NamedTuple):
    """A small copy of a pictured grid, to draw answers on. Its unit is the step from one cell to the next."""

    jpeg: bytes
    width: float
    height: float
    centres: Mapping[Piece, tuple[float, float]]  # the x and y of each cell


class Page(NamedTuple):
    pieces: Sequence[Piece]  # in any order
    name: str = ""  # for messages, such as "page 3" or "sheet 'Words'"
    warnings: Sequence[str] = ()
    # Lets a picture settle its doubts, once the words are known.
    review: Callable[["SourcePieces", Grid, Sequence[str]], "Review"] | None = None
    picture: Picture | None = None
    grid: Sequence[Sequence[Piece | None]] = ()  # in rows, if the format has found it, as a picture has
    title: Sequence[Piece] = ()  # likewise
    # A slower look, for a page that may show a grid as a picture. It takes the language of the text.
    as_picture: Callable[[str], "Page"] | None = None
    number: int | None = None  # from 1, in a PDF; other formats have no fixed pages


class SourcePieces(NamedTuple):
    """The pieces that a puzzle was read from."""

    page: Page  # the one that holds the grid
    cells: Sequence[Sequence[Piece | None]]  # in rows, as the grid is; None for a gap
    words: Sequence[Sequence[Piece]]  # for each of the puzzle's words, in order
    settings: Mapping[str, str] = {}  # as the page states them


class Doubt(NamedTuple):
    """A cell of a picture that may have been misread."""

    cell: tuple[int, int]
    read: str
    alternatives: Sequence[str]


class Review(NamedTuple):
    """A pictured puzzle, once its grid and its words have settled each other's doubts."""

    grid: Grid
    words: Sequence[str]
    doubts: Sequence[Doubt]
    warnings: Sequence[str]
