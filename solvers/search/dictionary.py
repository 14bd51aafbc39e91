"""Lists of allowed words."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from solvers.model import limits
from solvers.model.errors import PuzzleError
from solvers.model.letters import fold, is_letters
from solvers.model.textfiles import FilePath, decode, read_limited

if TYPE_CHECKING:
    from solvers.search.lexicon import Lexicon

_BUNDLED = os.path.join(os.path.dirname(os.path.dirname(__file__)), "data", "english.txt")


class Dictionary:
    """The words that count. Get one from `load`, `from_words` or `default`; threads may share it."""

    def __init__(self, name: str, data: bytes | None) -> None:
        self.name = name
        self._data = data  # None for the bundled list, which every installation has

    @classmethod
    def load(cls, path: FilePath) -> Dictionary:
        """The list in a UTF-8 file of one word a line. Raises OSError or PuzzleError."""
        dictionary = open_dictionary(path)
        lexicon_of(dictionary)
        return dictionary

    @classmethod
    def from_words(cls, words: Iterable[str]) -> Dictionary:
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
    def default() -> Dictionary:
        """The bundled list of English words."""
        return Dictionary("bundled English", None)

    def __len__(self) -> int:
        return len(self._lexicon.words)

    def __repr__(self) -> str:
        return f"<Dictionary {self.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """A list travels as its text, and is built again where it is used."""
        return (Dictionary.default, ()) if self._data is None else (Dictionary, (self.name, self._data))

    @cached_property
    def _lexicon(self) -> Lexicon:
        from solvers.search.lexicon import Lexicon

        try:
            return Lexicon(
                _allowed_words(decode(read_limited(_BUNDLED) if self._data is None else self._data))
            )
        except PuzzleError as error:
            raise PuzzleError(f"the dictionary {self.name} cannot be used: {error}") from None


def open_dictionary(path: FilePath) -> Dictionary:
    """A list that is not built, or checked, until a puzzle needs it."""
    return Dictionary(os.path.basename(path), read_limited(path))


def lexicon_of(dictionary: Dictionary) -> Lexicon:
    return dictionary._lexicon


def content_of(dictionary: Dictionary) -> bytes:
    """What tells this list from others. The bundled one changes only with the version."""
    return (
        b""
        if dictionary._data is None
        else dictionary.name.encode(errors="replace") + b"\0" + dictionary._data
    )


def _allowed_words(text: str) -> list[str]:
    """The entries that are words and not names, in capitals.

    >>> _allowed_words("cat\\nParis\\ndog's\\n"), _allowed_words("CAT\\nDog\\n")
    (['CAT'], ['CAT', 'DOG'])
    """
    lines = text.replace("\r", "\n")
    if (
        lines.count("\n") >= limits.LIST_WORDS
        and len(lines.split(None, limits.LIST_WORDS)) > limits.LIST_WORDS
    ):
        raise PuzzleError(f"it is over the limit of {limits.LIST_WORDS:,} words")
    is_word = str.isalpha if text.isascii() else is_letters
    entries = list(filter(is_word, map(str.strip, lines.split("\n"))))
    joined = "\n".join(entries)
    if joined != joined.lower() and any(map(str.islower, entries)):
        joined = "\n".join(entry for entry in entries if not entry[0].istitle())
    if not entries:
        raise PuzzleError("it holds no word; write one word a line, in letters only")
    if max(map(len, entries)) > limits.WORD_LETTERS:
        raise PuzzleError(f"a word is over the limit of {limits.WORD_LETTERS:,} letters")
    return fold(joined).split("\n")
