"""Lets the word list settle a doubtful cell, and the grid a doubtful letter of a word.

What was clearly read is never changed, so a listed word that is not in the grid stays missing.
"""

from collections.abc import Iterator, Mapping, Sequence
from unicodedata import normalize

from solvers.formats.picture.lines import Cell, Lines, Spelling
from solvers.formats.picture.tiles import Reading
from solvers.formats.picture.words import Letter, Word, spellings
from solvers.model.errors import quoted
from solvers.model.grid import Grid
from solvers.model.letters import fold, unbroken
from solvers.model.page import Doubt, Piece
from solvers.model.phrasing import place
from solvers.model.puzzle import Puzzle

_WORD_LENGTHS = range(3, 81)  # a shorter word lies anywhere by chance, and a longer one nowhere
_MOST_NAMED = 12


def settle(puzzle: Puzzle, cells: Mapping[Piece, Reading], words: Mapping[Piece, Word]) -> Puzzle:
    """The puzzle with the doubts that remain, and with warnings that tell of those and of each decision."""
    if puzzle.source is None or puzzle.grid is None:
        return puzzle
    rows = puzzle.source.cells
    read = {
        (r, c): cells[piece]
        for r, row in enumerate(rows)
        for c, piece in enumerate(row)
        if piece and piece in cells
    }
    lines, listed = Lines(read), list(puzzle.words)
    # In a list as long as a dictionary, some word agrees with any reading of a cell.
    if len(listed) <= len(read):
        phrases = dict(enumerate(puzzle.source.words))
        # Words that are there as read go first, so that no other word can change their cells.
        missing = [at for at, word in enumerate(listed) if not _confirm(_key(word), lines)]
        for at in missing:
            word = listed[at]
            if not _settle_cells(_key(word), lines.find(_key(word)), lines):
                listed[at] = _respelt(word, _letters(word, phrases.get(at, ()), words), lines)
    doubts = [Doubt(cell, *reading) for cell, reading in lines.cells.items() if reading.rivals]
    respelt = [
        f"{quoted(old)} is {quoted(new)}" for old, new in zip(puzzle.words, listed, strict=True) if old != new
    ]
    warnings = [*puzzle.warnings, *_warnings(read, lines.cells, respelt)]
    return puzzle._replace(grid=_grid(puzzle.grid, lines), words=listed, doubts=doubts, warnings=warnings)


def _key(word: str) -> str:
    return fold(unbroken(word))


def _letters(word: str, phrase: Sequence[Piece], words: Mapping[Piece, Word]) -> list[Letter]:
    """A listed word as Tesseract saw it. One that the user typed has no such letters."""
    letters = [letter for piece in phrase if piece in words for letter in words[piece].letters]
    letters = [letter for letter in letters if unbroken(letter.text)]
    start = "".join(letter.text for letter in letters).find(unbroken(word))
    return letters[start : start + len(unbroken(word))] if start >= 0 else []


def _tiles(cells: Sequence[Cell], lines: Lines) -> str:
    return "".join(lines.cells[cell].tile for cell in cells)


def _confirm(word: str, lines: Lines) -> bool:
    """Whether a word needs no change. If it could lie in one place only, the cells there are right."""
    if len(word) not in _WORD_LENGTHS:
        return True
    places = lines.find(word)
    as_read = any(_tiles(cells, lines) == word for cells in places)
    if as_read:
        _settle_cells(word, places, lines)
    return as_read


def _settle_cells(spelling: Spelling, places: Sequence[Sequence[Cell]], lines: Lines) -> bool:
    """Whether the word has a place. If it has just one, that decides each cell that only one tile suits."""
    if len(places) == 1:
        for cell, tiles in zip(places[0], spelling, strict=True):
            reading = lines.cells[cell]
            suiting = [tile for tile in (reading.tile, *reading.rivals) if tile in tiles]
            if len(suiting) == 1:
                lines.settle(cell, suiting[0])
    return bool(places)


def _respelt(word: str, letters: Sequence[Letter], lines: Lines) -> str:
    """The word as the grid spells it, if the fewest changes that find it all lead to one spelling."""
    for equally_near in spellings(letters):
        found = [(spelling, cells) for spelling in equally_near for cells in lines.find(spelling)]
        if len({_tiles(cells, lines) for _, cells in found}) > 1:
            break
        if found:
            spelling, cells = found[0]
            _settle_cells(spelling, [cells for _, cells in found], lines)
            return _styled(_tiles(cells, lines), word)
    return word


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


def _grid(grid: Grid, lines: Lines) -> Grid:
    rows = grid.rows()
    for (row, column), reading in lines.cells.items():
        rows[row][column] = reading.tile
    return Grid.from_rows(rows)


def _warnings(
    read: Mapping[Cell, Reading], final: Mapping[Cell, Reading], respelt: Sequence[str]
) -> Iterator[str]:
    doubts, settled = [], []
    for cell, (tile, rivals) in final.items():
        if rivals:
            doubts.append(f"{place(cell)} is read as {tile}, but may be {' or '.join(rivals)}")
        elif read[cell].rivals:
            settled.append(
                f"{place(cell)} is {tile}" + f", not {read[cell].tile}" * (tile != read[cell].tile)
            )
    for heading, items in (
        ("check these unclear cells, and correct the transcript if need be", doubts),
        ("the word list settled unclear cells", settled),
        ("the grid settled unclear words", respelt),
    ):
        if items:
            rest = [f"and {len(items) - _MOST_NAMED} more"] * (len(items) > _MOST_NAMED)
            yield f"{heading}: {'; '.join([*items[:_MOST_NAMED], *rest])}"
