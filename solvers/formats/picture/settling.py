"""Lets the word list settle a doubtful cell, and the grid a doubtful letter of a word.

What was clearly read is never changed, so a listed word that is not in the grid stays missing.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from unicodedata import normalize

from solvers.formats.picture.lines import CellIndex, PicturedLines, Place, Sought
from solvers.formats.picture.strays import strays
from solvers.formats.picture.tiles import TileReading
from solvers.formats.picture.words import Word, places_of
from solvers.model import display
from solvers.model.errors import quoted
from solvers.model.grid import Grid
from solvers.model.letters import fold, unbroken
from solvers.model.page import Doubt, Piece, Review, SourcePieces

_WORD_LENGTHS = range(3, 81)  # a shorter word lies anywhere by chance, and a longer one nowhere
_MOST_NAMED = 12


def settle(
    source: SourcePieces,
    grid: Grid,
    listed: Sequence[str],
    cells: Mapping[Piece, TileReading],
    words: Mapping[Piece, Word],
) -> Review:
    """Its warnings tell of each decision, and of the doubts that remain."""
    placed = ((r, c, piece) for r, row in enumerate(source.cells) for c, piece in enumerate(row))
    read = {(r, c): cells[piece] for r, c, piece in placed if piece and piece in cells}
    lines, spelt, apart = PicturedLines(read), dict(enumerate(listed)), set()
    # In a list as long as a dictionary, some word agrees with any reading of a cell.
    if len(spelt) <= len(read):
        phrases = zip(spelt, source.words, strict=False)
        scanned = {at: phrase for at, phrase in phrases if _scanned(_key(spelt[at]), phrase, words)}
        found = _settle_words(
            spelt, {at: _scanned(_key(spelt[at]), scanned[at], words) for at in scanned}, lines
        )
        _settle_families(read, lines)
        spelt, apart = spelt | found, strays(scanned, found)
    changes = ((listed[at], word) for at, word in spelt.items())
    notes = {
        **_cell_notes(read, lines.cells),
        "the grid settled unclear words": [
            f"{quoted(old)} is {quoted(new)}" for old, new in changes if old != new
        ],
        "passed over text that stands apart from the word list": [quoted(spelt[at]) for at in sorted(apart)],
    }
    return Review(
        grid=_grid(grid, lines),
        words=[word for at, word in spelt.items() if at not in apart],
        doubts=[Doubt(cell, tile, rivals) for cell, (tile, rivals, *_) in lines.cells.items() if rivals],
        warnings=[_warning(heading, items) for heading, items in notes.items() if items],
    )


def _key(word: str) -> str:
    return fold(unbroken(word))


def _settle_words(
    listed: Mapping[int, str], scanned: Mapping[int, Sequence[Sought]], lines: PicturedLines
) -> dict[int, str]:
    """The words that are in the grid, as it spells them. Settles the cells that they decide."""
    exact = {
        at: list(map(Sought, _key(word))) for at, word in listed.items() if len(_key(word)) in _WORD_LENGTHS
    }
    # Words that are there as read go first, so that no other word can change their cells.
    found = {at: listed[at] for at, word in exact.items() if _confirm(word, lines)}
    for at in sorted(exact.keys() - found.keys()):
        word = scanned.get(at, exact[at])
        places = places_of(word, lines)
        if len(places) == 1:
            _settle_cells(places[0], word, lines)
        spellings = {"".join(place.values()) for place in places}
        if len(spellings) == 1:
            found[at] = listed[at] if _key(listed[at]) in spellings else _styled(spellings.pop(), listed[at])
    return found


def _scanned(key: str, phrase: Sequence[Piece], words: Mapping[Piece, Word]) -> list[Sought]:
    """A listed word as Tesseract saw it. One that the user typed has no such letters."""
    letters = [letter for piece in phrase if piece in words for letter in words[piece].sought()]
    letters = [letter for letter in letters if unbroken(letter.tile)]
    start = "".join(letter.tile for letter in letters).find(key)
    return letters[start : start + len(key)] if start >= 0 else []


def _confirm(word: Sequence[Sought], lines: PicturedLines) -> bool:
    """Whether a word is in the grid as read. If it is there once, its cells are right."""
    places = lines.nearest(word, 0)
    if len(places) == 1:
        _settle_cells(places[0], word, lines)
    return bool(places)


def _settle_cells(place: Place, word: Sequence[Sought], lines: PicturedLines) -> None:
    """A letter that is itself in doubt decides nothing."""
    clear = {letter.tile for letter in word if not letter.is_doubtful}
    for cell, tile in place.items():
        if tile in clear:
            lines.settle(cell, tile)


def _settle_families(read: Mapping[CellIndex, TileReading], lines: PicturedLines) -> None:
    """A letter that is odd in this font is odd wherever it stands, so what settles one cell settles all."""
    settled = defaultdict(set)
    for cell, reading in read.items():
        if reading.family is not None and not lines.cells[cell].rivals:
            settled[reading.family].add(lines.cells[cell].tile)
    for cell, reading in read.items():
        tiles = settled[reading.family] if reading.family is not None else set()
        if len(tiles) == 1 and tiles <= {reading.tile, *reading.rivals}:
            lines.settle(cell, *tiles)


def _styled(tiles: str, word: str) -> str:
    """The tiles in the word's case, with its spaces and hyphens.

    >>> _styled("SEALION", "Sea llon"), _styled("LISTA", "LSTA"), _styled("CAFELATTE", "café lalte")
    ('Sea lion', 'LISTA', 'café latte')
    """
    if len(tiles) == len(unbroken(word)):
        left = iter(tiles)
        tiles = "".join(_like(letter, next(left)) if unbroken(letter) else letter for letter in word)
    if sum(map(str.islower, word)) <= len(word) / 2:
        return tiles
    return tiles.capitalize() if word[0].isupper() else tiles.lower()


def _like(letter: str, tile: str) -> str:
    """A listed word keeps an accent that the grid leaves out."""
    return fold(letter) if normalize("NFD", fold(letter))[0] == tile else tile


def _grid(grid: Grid, lines: PicturedLines) -> Grid:
    rows = grid.rows()
    for (row, column), reading in lines.cells.items():
        rows[row][column] = reading.tile
    return Grid.from_rows(rows)


def _cell_notes(
    read: Mapping[CellIndex, TileReading], final: Mapping[CellIndex, TileReading]
) -> dict[str, list[str]]:
    doubts, settled = [], []
    for cell, (tile, rivals, *_) in final.items():
        place, first = display.place(cell), read[cell]
        if rivals:
            doubts.append(f"{place} is read as {tile}, but may be {' or '.join(rivals)}")
        elif first.rivals:
            settled.append(f"{place} is {tile}" + f", not {first.tile}" * (tile != first.tile))
    return {
        "check these unclear cells, and correct the transcript if need be": doubts,
        "the word list settled unclear cells": sorted(settled, key=lambda note: "not" not in note),
    }


def _warning(heading: str, items: Sequence[str]) -> str:
    rest = [f"and {len(items) - _MOST_NAMED} more"] * (len(items) > _MOST_NAMED)
    return f"{heading}: {'; '.join([*items[:_MOST_NAMED], *rest])}"
