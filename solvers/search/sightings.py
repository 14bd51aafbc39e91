"""A quick look for a few words in a grid. The reader asks it which reading of a file makes sense."""

from __future__ import annotations

import re
from collections import Counter
from functools import cache, cached_property
from math import log2

from solvers.model.grid import Grid
from solvers.model.letters import WILDCARD, fold, unaccented, unbroken
from solvers.search.dictionary import bundled_text

MOST_CELLS = 4_000_000
_CELLS_COUNTED = 2000
_MOST_CELLS_FOR_PATHS = 49  # in a larger grid, any short word can be traced by chance
_MOST_LETTERS_SCANNED = 400_000_000


def plain(text: str) -> str:
    """The text without the differences that a puzzle may make between its list and its grid."""
    return text.upper() if text.isascii() else unaccented(fold(text))


class Sightings:
    """
    >>> grid = Sightings(Grid.from_rows(["SNOW", "ELFX", "TOYS"]))
    >>> grid.bends("snow"), grid.bends("sets"), grid.bends("fly"), grid.bends("lots")
    (0, None, 1, None)
    """

    def __init__(self, grid: Grid) -> None:
        self._grid, self._scanned = grid, 0
        self.cells = grid.height * grid.width
        self._bends: dict[str, int | None] = {}

    def bends(self, word: str) -> int | None:
        """0 if the word is on a line. If it seems to be on a path, the steps at which that may bend."""
        if word not in self._bends:
            letters = plain(unbroken(word))
            is_straight = self._is_on_a_line(letters)
            self._bends[word] = 0 if is_straight else len(letters) - 2 if self._has_walk(letters) else None
        return self._bends[word]

    def is_a_row(self, word: str) -> bool:
        return len(word) >= self._grid.width and f"\n{plain(unbroken(word))}\n" in self._rows

    @cached_property
    def _rows(self) -> str:
        return "\n" + plain(self._grid.text.translate(str.maketrans(dict(self._grid.stand_ins))))

    def surprise(self, word: str) -> float:
        """The bits that its letters take, by how common they are in this grid."""
        return sum([self._letter_bits.get(letter, 0) for letter in plain(word)])

    @cached_property
    def _letter_bits(self) -> dict[str, float]:
        counts = Counter(self._rows[:_CELLS_COUNTED].replace("\n", ""))
        return {letter: log2(counts.total() / count) for letter, count in counts.items()}

    def count(self, word: str) -> int:
        """How often it is on a line."""
        return self._lines.count(plain(word))

    def holds(self, symbol: str) -> bool:
        return plain(symbol) in self._rows

    def _is_on_a_line(self, letters: str) -> bool:
        if self.cells > _CELLS_COUNTED and not all(map(self.holds, set(letters) - {WILDCARD})):
            return False  # without laying out the lines of a large grid
        self._scanned += len(self._lines)
        if not letters or self._scanned > _MOST_LETTERS_SCANNED:
            return False
        if WILDCARD in letters[:-1] and len(letters) < 99:
            return re.search(".".join(map(re.escape, letters.split(WILDCARD))), self._lines) is not None
        return letters in self._lines

    @cached_property
    def _lines(self) -> str:
        """Every line of the grid, both ways. The newline after each row also ends each slanting line."""
        text, width = self._grid.text, self._grid.width
        lines = [text[start::step] for step in (1, width, width + 1, width + 2) for start in range(step)]
        both_ways = (forward := "\n".join(lines)) + "\n" + forward[::-1]
        for symbol, tile in self._grid.stand_ins.items():
            both_ways = both_ways.replace(symbol, tile)
        return plain(both_ways)

    def _has_walk(self, letters: str) -> bool:
        """As a path, but it may come back to a cell after two steps, which is far quicker to find."""
        if not 2 < len(letters) <= self.cells <= _MOST_CELLS_FOR_PATHS:
            return False
        stride, near, cells = self._grid.width + 1, -1, self._cells_of
        used = []
        while letters:
            tile = letters[:2] if letters[:2] in cells else letters[0]
            if not (reached := near & cells.get(tile, 0)):
                return False
            beside = reached << 1 | reached >> 1
            near = beside | (reached | beside) << stride | (reached | beside) >> stride
            letters = letters[len(tile) :]
            used.append(tile)
        return all(used.count(tile) <= cells[tile].bit_count() for tile in used)

    @cached_property
    def _cells_of(self) -> dict[str, int]:
        """For each tile, a bit for each cell that has it."""
        cells: dict[str, int] = {}
        for at, symbol in enumerate(self._grid.text):
            tile = plain(self._grid.stand_ins.get(symbol, symbol))
            cells[tile] = cells.get(tile, 0) | 1 << at
        return cells


def is_english(word: str) -> bool:
    """A binary search in the sorted text of the bundled list."""
    text, wanted = _english(), word.lower().encode()
    low, high = 0, len(text)
    while low < high:
        start = text.rfind(b"\n", 0, (low + high) // 2) + 1
        end = text.index(b"\n", start)
        if text[start:end] == wanted:
            return True
        low, high = (end + 1, high) if text[start:end] < wanted else (low, start)
    return False


_english = cache(bundled_text)
