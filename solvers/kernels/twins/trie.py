"""A trie as a sorted list: a node is a prefix, and its words lie side by side."""

from bisect import bisect_left

from solvers.kernels.forms import END_OF_WORD


def split_spellings(text: bytes) -> list[bytes]:
    return text.split(bytes([END_OF_WORD]))[:-1]


class SortedTrie:
    def __init__(self, words: list[bytes]) -> None:
        self.number = {word: number for number, word in reversed(list(enumerate(words))) if word}
        self._words = sorted(self.number)

    def follow(self, prefix: bytes, tile: bytes) -> bytes:
        """The longer prefix; or nothing, if no word goes on that way or the tile is empty."""
        longer = prefix + tile
        at = bisect_left(self._words, longer)
        return longer if tile and at < len(self._words) and self._words[at].startswith(longer) else b""

    def words_below(self, prefix: bytes) -> list[bytes]:
        past = prefix + bytes([END_OF_WORD])
        return self._words[bisect_left(self._words, prefix) : bisect_left(self._words, past)]


def build_trie(words: bytes) -> SortedTrie:
    """The trie of a list of spellings, in any order. Of equal words, the first is the one reported."""
    return SortedTrie(split_spellings(words))
