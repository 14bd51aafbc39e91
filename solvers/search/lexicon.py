"""Words of any alphabet, made ready for the kernels."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from solvers import kernels
from solvers.kernels.forms import END_OF_WORD, GAP_TILE, MOST_NARROW_TILES, SYMBOLS, WordsAndGrid
from solvers.model.grid import Grid
from solvers.model.letters import GAP, WILDCARD, distinct, graphemes

_SAMPLE = 3000


def _commonest_first(letters: Sequence[str]) -> list[str]:
    """The alphabet in the order that keeps a trie's busiest nodes together.

    >>> _commonest_first("ABCCB\\nC")
    ['C', 'B', 'A']
    """
    uses = Counter(letters[:: 1 + len(letters) // _SAMPLE])
    return sorted(distinct(letters), key=lambda letter: -uses[letter])


class Lexicon:
    """Some words and their trie.

    A trie has 31 symbols, so that one machine word says which of them continue a prefix. In a larger
    alphabet each letter is spelt as a number in base 31, with the same count of digits for all.

    With `letters_of=str` each code point is a letter, and a word is found however a grid splits its clusters.
    """

    def __init__(
        self, words: Sequence[str] | bytes, letters_of: Callable[[str], Sequence[str]] = graphemes
    ) -> None:
        """A long list is quicker to give as UTF-8, with a newline after each word."""
        self._lines = words.decode() if isinstance(words, bytes) else "\n".join([*words, ""])
        self._letters_of = letters_of
        letters = letters_of(self._lines)
        alphabet = _commonest_first(letters)
        self.symbols_a_letter = next(digits for digits in range(1, 8) if SYMBOLS**digits >= len(alphabet))
        self._code = {letter: self._digits(number) for number, letter in enumerate(alphabet)}
        self._code["\n"] = chr(END_OF_WORD)
        self.trie = kernels.engine.build_trie(self._encode(letters))

    @cached_property
    def words(self) -> list[str]:
        return self._lines.split("\n")[:-1]

    def _digits(self, number: int) -> str:
        return "".join(chr(number // SYMBOLS**place % SYMBOLS) for place in range(self.symbols_a_letter))

    def _encode(self, letters: Sequence[str]) -> bytes:
        if isinstance(letters, str):
            return letters.translate(
                {ord(one): code for one, code in self._code.items() if len(one) == 1}
            ).encode()
        return "".join(map(self._code.__getitem__, letters)).encode()

    def spell(self, tiles: Iterable[str]) -> bytes:
        """The tiles as the kernels take them. One with a letter that no word has is left empty."""

        def spelling(letters: Sequence[str]) -> str:
            codes = [self._code.get(letter, "") for letter in letters]
            return "".join(codes) if all(codes) else ""

        return "".join(spelling(self._letters_of(tile)) + chr(END_OF_WORD) for tile in tiles).encode()

    def with_grid(self, grid: Grid) -> WordsAndGrid:
        """These words in that grid."""
        tiles = grid.tiles()
        numbers = {symbol: number for number, symbol in enumerate(tiles, 1)} | {GAP: GAP_TILE}
        encoding = "latin-1" if len(tiles) < MOST_NARROW_TILES else f"utf-32-{sys.byteorder[0]}e"
        cells = grid.text.translate(str.maketrans({**numbers, "\n": None})).encode(encoding, "surrogatepass")
        # A question mark in the grid is matched by the wildcard, like any other cell.
        spellings = self.spell([WILDCARD, *("" if tile == WILDCARD else tile for tile in tiles.values())])
        return WordsAndGrid(self.trie, spellings, cells, grid.width)
