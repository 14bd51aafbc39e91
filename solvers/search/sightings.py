"""A quick look for a few words in a grid. The reader asks it which reading of a file makes sense."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property
from math import log2, sqrt

from solvers.model.accents import unaccented
from solvers.model.grid import DIRECTIONS, Grid
from solvers.model.letters import fold, unbroken
from solvers.search.dictionary import bundled_text

SAMPLE = 24  # words enough to judge a list by
CONVINCING = 5.0  # this much evidence is no accident

_MOST_CELLS, _MOST_CELLS_FOR_PATHS, _BOARD_CELLS = 4_000_000, 900, 49
_MOST_LETTERS_SCANNED, _MOST_STEPS = 400_000_000, 300
_LONGEST_TRACED = 30
_CLEAR_FIND = 4.0  # bits


def plain(text: str) -> str:
    """The text without the differences that a puzzle may make between its list and its grid."""
    return unaccented(fold(text))


class Sightings:
    """Measures a find by its surprise: one of n bits happens by chance in one grid out of 2**n.

    >>> grid = Sightings(Grid.from_rows(["SNOW", "ELFX", "TOYS"]))
    >>> round(grid.surprise("snow")), round(grid.surprise("no")), grid.surprise("ice")
    (12, 1, 0)
    """

    def __init__(self, grid: Grid | None) -> None:
        self._grid = grid if grid and len(grid.text) <= _MOST_CELLS else None
        self._surprises: dict[str, float] = {}
        self._scanned = 0

    def surprise(self, word: str) -> float:
        """Above 0 if the word is there, along a line or a bending path."""
        if word not in self._surprises:
            self._surprises[word] = self._look_for(plain(unbroken(word)))
        return self._surprises[word]

    def has_on_a_line(self, word: str) -> bool:
        letters = plain(unbroken(word))
        if not letters or self._grid is None or self._scanned > _MOST_LETTERS_SCANNED:
            return False
        if not set(letters) <= self._letter_bits.keys():
            return False
        self._scanned += len(self._lines)
        return letters in self._lines

    def has_clearly(self, word: str) -> bool:
        return self.surprise(word) >= _CLEAR_FIND

    def share(self, words: Sequence[str]) -> float:
        """How many of the words are there, from 0 to 1. One that may be there by chance counts for less."""
        sample = words[:SAMPLE]
        return sum(min(1, self.surprise(word) / _CLEAR_FIND) for word in sample) / max(len(sample), 1)

    def evidence(self, words: Sequence[str]) -> float:
        """How strongly these words belong to this grid, in bits."""
        share = self.share(words)
        return min(share, 2 * share**2) * min(40, 4 + sum(map(self.surprise, words[:SAMPLE])))

    def holds_symbol(self, symbol: str) -> bool:
        return self._grid is not None and plain(symbol) in self._letter_bits

    def _look_for(self, letters: str) -> float:
        if self._grid is None or not letters or not set(letters) <= self._letter_bits.keys():
            return 0
        (height, width), length = self._grid.size, len(letters)
        bits, cells = sum(map(self._letter_bits.__getitem__, letters)), height * width
        if self.has_on_a_line(letters):
            across, down = max(width - length + 1, 0), max(height - length + 1, 0)
            return max(0.1, bits - log2(2 * (height * across + width * down + 2 * across * down) or 2))
        if (
            cells > _MOST_CELLS_FOR_PATHS
            or length > cells
            or not (self._has_walk(letters) and self._has_path(letters))
        ):
            return 0
        turns = max(1.5, 6.5 - 10.4 / sqrt(cells))  # the free neighbours of a cell on a path
        bits -= log2(cells) + (length - 1) * log2(turns)
        return max(0.1, bits if cells <= _BOARD_CELLS else bits / 2)  # words in large grids seldom bend

    @cached_property
    def _tiles(self) -> dict[int, str]:
        assert self._grid
        return {ord(symbol): plain(tile) for symbol, tile in self._grid.tiles().items()}

    @cached_property
    def _lines(self) -> str:
        """Every line of the grid, both ways. The newline after each row also ends each slanting line."""
        assert self._grid
        text, width = self._grid.text, self._grid.width
        lines = [text[start::step] for step in (1, width, width + 1, width + 2) for start in range(step)]
        forward = "\n".join(lines)
        return (forward + "\n" + forward[::-1]).translate(self._tiles)

    @cached_property
    def _letter_bits(self) -> dict[str, float]:
        assert self._grid
        counts = Counter(self._grid.symbols()[:20_000].translate(self._tiles))
        counts.update(set("".join(self._tiles.values())) - counts.keys())
        # The more letters a grid has just once, the more of its alphabet it has not shown.
        unseen = 13 * list(counts.values()).count(1) / max(len(counts), 1)
        total = counts.total() + max(unseen, len(counts) / 2)
        return {letter: log2(total / (count + 0.5)) for letter, count in counts.items()}

    def _has_walk(self, letters: str) -> bool:
        """As a path, but it may come back to a cell. That rules out most words in a few steps."""
        assert self._grid
        if self._cells_of is None:
            return True
        stride, reached = self._grid.width + 1, -1
        for letter in letters:
            if not (reached := reached & self._cells_of[letter]):
                return False
            reached |= reached << 1 | reached >> 1
            reached |= reached << stride | reached >> stride
        return True

    @cached_property
    def _cells_of(self) -> dict[str, int] | None:
        """A bit for each cell that has the letter, unless some tile is several letters."""
        assert self._grid
        if len(letters := self._grid.text.translate(self._tiles)) != len(self._grid.text):
            return None
        cells = dict.fromkeys([*self._letter_bits, "\n"], 0)
        for at, letter in enumerate(letters):
            cells[letter] |= 1 << at
        return cells

    def _has_path(self, letters: str) -> bool:
        """Gives up after a few hundred steps."""
        assert self._grid
        if len(letters) > _LONGEST_TRACED:  # which so few steps could hardly settle
            return False
        tiles, stride = self._tiles_by_place, self._grid.width + 1
        paths: list[tuple[tuple[int, ...], int]] = [
            ((at,), len(tile)) for at, tile in tiles.items() if letters.startswith(tile)
        ]
        for _ in range(_MOST_STEPS):
            if not paths:
                break
            path, spelt = paths.pop()
            if spelt == len(letters):
                return True
            for down, right in DIRECTIONS.values():
                at = path[-1] + down * stride + right
                if at in tiles and letters.startswith(tiles[at], spelt) and at not in path:
                    paths.append(((*path, at), spelt + len(tiles[at])))
        return False

    @cached_property
    def _tiles_by_place(self) -> dict[int, str]:
        assert self._grid
        return {at: self._tiles[ord(symbol)] for at, symbol in enumerate(self._grid.text) if symbol != "\n"}


def english_share(words: Sequence[str]) -> float:
    """How many of these are English words, from 0 to 1. The rows of a grid seldom are."""
    sample = words[:8]
    return sum(all(map(_is_english, word.lower().split())) for word in sample) / max(len(sample), 1)


def _is_english(word: str) -> bool:
    """A binary search in the sorted text of the bundled list."""
    text, wanted = _english(), word.encode(errors="replace")
    low, high = 0, len(text)
    while low < high:
        start = text.rfind(b"\n", 0, (low + high) // 2) + 1
        end = text.index(b"\n", start)
        if text[start:end] == wanted:
            return True
        low, high = (end + 1, high) if text[start:end] < wanted else (low, start)
    return False


_english = cache(bundled_text)
