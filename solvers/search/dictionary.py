"""Lists of allowed words."""

import os
import unicodedata
from codecs import BOM_UTF8
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from solvers.model import limits
from solvers.model.errors import PuzzleError
from solvers.model.grid import Grid
from solvers.model.letters import fold, is_letters, unaccented
from solvers.model.textfiles import FilePath, decode, read_limited
from solvers.model.timing import lazy, setting_up

if TYPE_CHECKING:
    from solvers.search.lexicon import Lexicon

_BUNDLED = os.path.join(os.path.dirname(os.path.dirname(__file__)), "data", "english.txt")
_SMALL_LETTERS = b"abcdefghijklmnopqrstuvwxyz"
# A list is sieved for each of its first few small boards. After that, one trie of it all is cheaper.
_MOST_SIEVINGS, _MOST_SIEVED_CELLS = 30, 100

_lexicon: "Callable[[Any], Lexicon]" = lazy("solvers.search.lexicon:Lexicon")
_possible_words = lazy("solvers.search.sieve:possible_words")


def bundled_text() -> bytes:
    """The bundled list: sorted, in small letters, one word a line."""
    return read_limited(_BUNDLED)


class ListRules(NamedTuple):
    """How a list's entries become words."""

    drops_accents: bool = False
    keeps_names: bool = False  # the capitalised entries of a list that has others


_USUAL_RULES = ListRules()


class Dictionary:
    """The words that count. Get one from `load`, `from_words` or `default`; threads may share it."""

    def __init__(self, name: str, data: bytes | None) -> None:
        self.name = name
        self._data = data  # None for the bundled list, which every installation has
        self._lexicons: dict[ListRules, Lexicon] = {}
        self._lines: dict[ListRules, bytes] = {}
        self._share_of_names = 0.0  # known once there are lines
        self._sievings = 0

    @classmethod
    def load(cls, path: FilePath) -> "Dictionary":
        """The list in a UTF-8 file of one word a line. Raises OSError or PuzzleError."""
        dictionary = open_dictionary(path)
        lexicon_of(dictionary)
        return dictionary

    @classmethod
    def from_words(cls, words: Iterable[str]) -> "Dictionary":
        """These words, whatever their case. Those with anything but letters are skipped. Raises PuzzleError.

        >>> len(Dictionary.from_words(["cat", "Paris", "b2b"]))
        2
        """
        if isinstance(words, str):
            raise TypeError("from_words takes a list of words, not one string")
        dictionary = cls("given words", fold("\n".join(words)).encode(errors="surrogatepass"))
        lexicon_of(dictionary)
        return dictionary

    @staticmethod
    @cache
    def default() -> "Dictionary":
        """The bundled list of English words."""
        return Dictionary("bundled English", None)

    def __contains__(self, word: object) -> bool:
        """In any case."""
        return isinstance(word, str) and fold(unicodedata.normalize("NFC", word)) in self._words

    def __iter__(self) -> Iterator[str]:
        """Each word once, in capitals and in the order of the list."""
        return iter(self._words)

    def __len__(self) -> int:
        return len(self._words)

    @cached_property
    def _words(self) -> Collection[str]:
        return dict.fromkeys(lines_of(self).decode().split())

    def __repr__(self) -> str:
        return f"<Dictionary {self.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """A list travels as its text, and is built again where it is used."""
        return (Dictionary.default, ()) if self._data is None else (Dictionary, (self.name, self._data))

    def _read(self, rules: ListRules) -> bytes:
        if (data := self._data) is None:
            return bundled_text().upper()  # a test checks it, so that no run has to
        if lines := _plain_lines(data):
            return lines
        if rules.drops_accents:
            return unaccented(lines_of(self, rules._replace(drops_accents=False)).decode()).encode()
        try:
            entries = _entries(decode(data))
        except PuzzleError as error:
            raise PuzzleError(f"the dictionary {self.name} cannot be used: {error}") from None
        common = _without_names(entries)
        self._share_of_names = 1 - len(common) / len(entries)
        return fold("\n".join([*(entries if rules.keeps_names else common), ""])).encode()


def open_dictionary(path: FilePath) -> Dictionary:
    """A list that is not built, or checked, until a puzzle needs it."""
    return Dictionary(os.path.basename(path), read_limited(path))


def lines_of(dictionary: Dictionary, rules: ListRules = _USUAL_RULES) -> bytes:
    """The words in capitals and UTF-8, with a newline after each. Raises PuzzleError."""
    if rules not in dictionary._lines:
        with setting_up():
            dictionary._lines[rules] = dictionary._read(rules)
    return dictionary._lines[rules]


def lexicon_of(dictionary: Dictionary, rules: ListRules = _USUAL_RULES) -> "Lexicon":
    if rules not in dictionary._lexicons:
        with setting_up():
            dictionary._lexicons[rules] = _lexicon(lines_of(dictionary, rules))
    return dictionary._lexicons[rules]


def lexicon_for(board: Grid, dictionary: Dictionary, rules: ListRules) -> "Lexicon":
    """One that has at least the words of this board."""
    dictionary._sievings += 1
    is_worth_sieving = (
        board.height * board.width <= _MOST_SIEVED_CELLS and dictionary._sievings <= _MOST_SIEVINGS
    )
    if rules in dictionary._lexicons or not is_worth_sieving:
        return lexicon_of(dictionary, rules)
    return _lexicon(_possible_words(lines_of(dictionary, rules), board))


def may_have_accents(dictionary: Dictionary) -> bool:
    return not (dictionary._data or b"").removeprefix(BOM_UTF8).isascii()


def share_of_names(dictionary: Dictionary) -> float:
    """How much of a list that has been used is capitalised, and so taken for names."""
    return dictionary._share_of_names


def content_of(dictionary: Dictionary) -> bytes:
    """What, with its name, tells this list from others. The bundled one changes only with the version."""
    return dictionary._data or b""


def _plain_lines(data: bytes) -> bytes:
    r"""Most lists are of A to Z in one case, and within the limits, so they need no look at each entry.

    >>> _plain_lines(b"cat\r\ndog"), _plain_lines(b"cat\nParis\n")
    (b'CAT\nDOG\n', b'')
    """
    lines = data.replace(b"\r\n", b"\n") if b"\r" in data else data
    lines += b"\n" * (not lines.endswith(b"\n"))
    breaks = lines.translate(None, _SMALL_LETTERS if lines[:1].islower() else _SMALL_LETTERS.upper())
    if breaks.strip(b"\n") or len(breaks) > limits.LIST_WORDS or not lines[:1].isalpha() or b"\n\n" in lines:
        return b""
    stretch = limits.WORD_LETTERS // 2
    has_short_words = all(b"\n" in lines[at : at + stretch] for at in range(0, len(lines), stretch))
    return lines.upper() if has_short_words else b""


def _entries(text: str) -> list[str]:
    """The lines that are nothing but letters."""
    lines = text.replace("\r", "\n")
    if (
        lines.count("\n") >= limits.LIST_WORDS
        and len(lines.split(None, limits.LIST_WORDS)) > limits.LIST_WORDS
    ):
        raise PuzzleError(f"it is over the limit of {limits.LIST_WORDS:,} words")
    stripped = map(str.strip, lines.split("\n"))
    entries = [entry for entry in stripped if entry.isalpha() or (not entry.isascii() and is_letters(entry))]
    if not entries:
        raise PuzzleError("it holds no word; write one word a line, in letters only")
    if max(map(len, entries)) > limits.WORD_LETTERS:
        raise PuzzleError(f"a word is over the limit of {limits.WORD_LETTERS:,} letters")
    return entries


def _without_names(entries: list[str]) -> list[str]:
    """
    >>> _without_names(["cat", "Paris"]), _without_names(["CAT", "Dog"])
    (['cat'], ['CAT', 'Dog'])
    """
    joined = "\n".join(entries)
    if joined == joined.lower() or not any(map(str.islower, entries)):
        return entries
    return [entry for entry in entries if not entry[0].istitle()]
