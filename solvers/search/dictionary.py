"""Lists of allowed words."""

import os
import re
import unicodedata
from codecs import BOM_UTF8
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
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
_ENGLISH, _FEW_ENTRIES = "en", 10
_ENTRY = r"""(?x)
    (?: "?\d[\d.]*"? [\s,;]+ )?            # a rank or a count
    "? (?P<word> [^\s,;:/"]+ ) "?
    (?: [/\t] | [\s,;:]+ "?-?\d | [,;]*$ )  # Hunspell's flags, another column, a count, or nothing
"""

_lexicon: "Callable[[Any], Lexicon]" = lazy("solvers.search.lexicon:Lexicon")
_possible_words = lazy("solvers.search.sieve:possible_words")
_commonest_words = lazy("solvers.search.languages:commonest_words")
_only_common = lazy("solvers.search.languages:only_common")


def bundled_text() -> bytes:
    """The bundled list: sorted, in small letters, one word a line."""
    return read_limited(_BUNDLED)


class ListRules(NamedTuple):
    """How a list's entries become words."""

    drops_accents: bool = False
    keeps_names: bool = False  # the capitalised entries of a list that has others
    only_common: bool = False


_USUAL_RULES, _EVERY_WORD = ListRules(), ListRules(keeps_names=True)


class Skipped(NamedTuple):
    """The shares of a list's entries that are names, and that are no words."""

    names: float = 0.0
    others: float = 0.0
    example: str = ""  # of the others


class Dictionary:
    """The words that count. Get one from `load`, `from_words` or `default`; threads may share it."""

    def __init__(
        self, name: str, data: bytes | None, language: str = "", added: Sequence["Dictionary"] = ()
    ) -> None:
        self.name, self._language, self._added = name, language, added
        self._data = data  # None for the bundled list, which every installation has
        self._lexicons: dict[ListRules, Lexicon] = {}
        self._lines: dict[ListRules, bytes] = {}
        self._skipped = Skipped()  # known once there are lines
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
        plain = filter(is_letters, map(str.strip, "\n".join(words).splitlines()))
        dictionary = cls("given words", fold("\n".join(plain)).encode())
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
        if self is Dictionary.default():
            return Dictionary.default, ()
        return Dictionary, (self.name, self._data, self._language, self._added)

    def _read(self, rules: ListRules) -> bytes:
        if rules.drops_accents and may_have_accents(self):
            return unaccented(lines_of(self, rules._replace(drops_accents=False)).decode()).encode()
        try:
            lines = self._own_lines(rules.keeps_names)
            if rules.only_common:
                lines = _common_lines(lines, self._language or _ENGLISH)
        except PuzzleError as error:
            raise PuzzleError(f"the dictionary {self.name} cannot be used: {error}") from None
        # Whoever adds a word means it to count, be it a name or a rare one.
        return b"".join([lines, *(lines_of(added, _EVERY_WORD) for added in self._added)])

    def _own_lines(self, keeps_names: bool) -> bytes:
        if (data := self._data) is None:
            return bundled_text().upper()  # a test checks it, so that no run has to
        if lines := _plain_lines(data):
            return lines
        words, others = _entries(decode(data))
        no_names, count = _without_names(words), len(words) + len(others)
        self._skipped = Skipped(
            (len(words) - len(no_names)) / count, len(others) / count, "".join(others[:1])
        )
        return fold("\n".join([*(words if keeps_names else no_names), ""])).encode()


def open_dictionary(path: FilePath) -> Dictionary:
    """A list that is not built, or checked, until a puzzle needs it."""
    return Dictionary(os.path.basename(path), read_limited(path))


def chosen_dictionary(
    given: Dictionary | FilePath | None, language: str, added: Sequence[FilePath]
) -> Dictionary:
    """What the flags ask for. `language` is a checked code, or empty. Raises OSError or PuzzleError."""
    if given is not None:
        chosen = given if isinstance(given, Dictionary) else open_dictionary(given)
    elif language:
        chosen = Dictionary(f"commonest words of {language}", _commonest_words(language).encode())
    else:
        chosen = Dictionary.default()
    if not (language or added):
        return chosen
    more = list(map(open_dictionary, added))
    for each in more:
        lines_of(each, _EVERY_WORD)
    return Dictionary(" + ".join(each.name for each in [chosen, *more]), chosen._data, language, more)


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


def is_bundled(dictionary: Dictionary) -> bool:
    """Words may have been added to it."""
    return dictionary._data is None


def may_have_accents(dictionary: Dictionary) -> bool:
    return not all((each._data or b"").removeprefix(BOM_UTF8).isascii() for each in _lists_in(dictionary))


def skipped_of(dictionary: Dictionary) -> Iterator[tuple[str, Skipped]]:
    """For each list of a dictionary that has been used, with its name. An added list keeps its names."""
    yield dictionary.name, dictionary._skipped
    yield from ((each.name, each._skipped._replace(names=0)) for each in dictionary._added)


def content_of(dictionary: Dictionary) -> bytes:
    """What, with its name, tells this list from others. The bundled one changes only with the version."""
    return b"\0".join(each._data or b"" for each in _lists_in(dictionary))


def _lists_in(dictionary: Dictionary) -> list[Dictionary]:
    return [dictionary, *dictionary._added]


def _common_lines(lines: bytes, language: str) -> bytes:
    if not (words := _only_common(lines.decode().split(), language)):
        raise PuzzleError(f"none of its words is common in {language}; give its language with --language")
    return "\n".join([*words, ""]).encode()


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


def _entries(text: str) -> tuple[list[str], list[str]]:
    r"""The words, and the entries that have none. A heading, a comment or a bare number is no entry.

    >>> _entries("word,count\ncat,500\n  7 rat\ndog/SM\n# more\nice cream\n")
    (['cat', 'rat', 'dog'], ['ice cream'])
    """
    lines = text.replace("\r", "\n")
    if lines.count("\n") >= limits.LIST_WORDS and _is_over_the_limit(lines):
        raise PuzzleError(f"it is over the limit of {limits.LIST_WORDS:,} words")
    words, others, pattern = [], [], re.compile(_ENTRY)
    for number, line in enumerate(map(str.strip, lines.split("\n"))):
        if line.isalpha():
            words.append(line)
        elif (entry := pattern.match(line)) and is_letters(entry["word"]):
            words.append(entry["word"])
        elif number and any(map(str.isalpha, line)) and not line.startswith("#"):
            others.append(line)
    if not words:
        raise PuzzleError("it holds no word; write one word a line, in letters only")
    if max(map(len, words)) > limits.WORD_LETTERS:
        raise PuzzleError(f"a word is over the limit of {limits.WORD_LETTERS:,} letters")
    return words, others


def _is_over_the_limit(lines: str) -> bool:
    return re.subn(r"\S.*", "", lines, count=limits.LIST_WORDS + 1)[1] > limits.LIST_WORDS


def _without_names(entries: list[str]) -> list[str]:
    """
    >>> _without_names(["cat", "Paris"]), _without_names(["CAT", "Dog"])
    (['cat'], ['CAT', 'Dog'])
    """
    joined = "\n".join(entries)
    if joined == joined.lower() or not any(map(str.islower, entries)):
        return entries
    if len(entries) > _FEW_ENTRIES and joined[len(entries[0]) :].isupper():
        return entries  # under a heading in small letters
    return [entry for entry in entries if not entry[0].istitle()]
