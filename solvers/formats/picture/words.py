"""The words that Tesseract read: which are text at all, and what else each could say."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple
from unicodedata import normalize

from solvers.formats.picture.lines import LOOK_ALIKE, RIVAL, SLIP, PicturedLines, Place, Sought
from solvers.formats.picture.tiles import TILES
from solvers.model.letters import fold
from solvers.model.page import Piece, x_of, y_of

# Tesseract's confidences run to 100. A clear word gets 96 if it is English and else 91. Those of letters
# are seldom under 90, even in a drawing.
_KNOWN_WORD, _SURE_SHORT_WORD, _SURE_WORD, _GUESSED_WORD = 93, 88, 75, 35
_SURE_LETTER, _LEGIBLE_LETTERS, _FAINT_LETTERS = 98.5, 97.5, 96
_SHORTEST = 3

# What Tesseract's English takes one thing for, however sure it is. It knows hardly any accent either.
_ALWAYS_ALIKE = {"l": "I", "I": "L", "1": "IL", "|": "IL", "!": "IL", "0": "O", "5": "S", "B": "ß"}
# And those that only its dictionary tells apart.
_ALIKE = {"C": "G", "G": "C", "O": "Q", "Q": "O", "T": "I", "c": "E", "e": "C", "i": "L", "t": "F", "f": "T"}
_SPECKS = "“”‘’\"'`_~=*«»•·°¢©®+—-"
_TICK_BOXES = frozenset("O0DCUQoJ()[]")


class Letter(NamedTuple):
    text: str
    confidence: float


class Word(NamedTuple):
    piece: Piece
    confidence: float
    letters: Sequence[Letter]

    def sought(self) -> list[Sought]:
        """One for each character of its text."""
        is_guess, is_known = self.confidence < _GUESSED_WORD, self.confidence >= _KNOWN_WORD
        return [
            Sought(fold(text), _look_alikes(text, is_known), is_guess or confidence < _SURE_LETTER)
            for text, confidence in self.letters
        ]


@cache
def _look_alikes(letter: str, is_known: bool) -> frozenset[str]:
    plain = {normalize("NFD", fold(letter))[0], *_ALWAYS_ALIKE.get(letter, "")}
    plain.update("" if is_known else _ALIKE.get(letter, ""))
    return frozenset(tile for tile in TILES if normalize("NFD", tile)[0] in plain and len(tile) == 1)


def places_of(word: Sequence[Sought], lines: PicturedLines) -> list[Place]:
    """Where a scanned word may be. With more changes than one in three letters, it would be anywhere."""
    if len(word) < _SHORTEST:
        return []
    changes = (len(word) - 1) // 3
    return lines.nearest(word, changes * SLIP + LOOK_ALIKE + 2 * RIVAL)


def are_listed(words: Sequence[Word], lines: PicturedLines) -> bool:
    """Whether more of the words lie on the lines of a small grid than chance would put there."""
    spellings = [[each for each in word.sought() if each.tile.isalpha()] for word in words]
    lengths = [len(word) for word in spellings if len(word) >= _SHORTEST and lines.nearest(word, LOOK_ALIKE)]
    return len(lengths) > 1 or any(length > _SHORTEST for length in lengths)


def legible(phrase: Sequence[Word], lines: PicturedLines) -> list[Word]:
    """The words of a phrase, without what Tesseract made of drawings, bullets and tick boxes."""
    words = list(map(_without_specks, phrase))
    if len(words) > 1 and len(words[0].letters) <= 2 and _TICK_BOXES.issuperset(words[0].piece.text):
        del words[0]
    whole = [Sought(fold(letter.text)) for word in words for letter in word.letters]
    if len(whole) <= _SHORTEST + 1 or not lines.nearest(whole, 0):
        good = [at for at, word in enumerate(words) if _is_text(word, lines)]
        words = words[good[0] : good[-1] + 1] if good else []
    if sum(letter.text.isalnum() for word in words for letter in word.letters) < 2:
        return []
    # They are known to be one phrase, so no space between them should look like the end of a column.
    joined = [a._replace(piece=a.piece._replace(right=b.piece.left)) for a, b in pairwise(words)]
    return [*joined, *words[-1:]]


def without_doubles(words: Iterable[Word]) -> list[Word]:
    """A word and its shadow or outline are both read. The surer reading stays."""
    kept: list[Word] = []
    for word in sorted(words, key=lambda word: -word.confidence):
        if not any(_covers(surer.piece, word.piece) for surer in kept):
            kept.append(word)
    return kept


def _covers(piece: Piece, other: Piece) -> bool:
    return piece.left < x_of(other) < piece.right and piece.top < y_of(other) < piece.bottom


def _is_text(word: Word, lines: PicturedLines) -> bool:
    """Tesseract makes short words of anything, and many of those lie somewhere in a grid."""
    letters = [letter for letter in word.letters if letter.text.isalnum()]
    if len(letters) < _SHORTEST:
        return bool(letters) and word.confidence >= _SURE_SHORT_WORD
    clarity = fmean(letter.confidence for letter in letters)
    if word.confidence >= _SURE_WORD or (len(letters) > _SHORTEST and clarity >= _LEGIBLE_LETTERS):
        return True
    may_be_listed = len(letters) > _SHORTEST + 2 or clarity >= _FAINT_LETTERS
    return may_be_listed and bool(places_of([each for each in word.sought() if each.tile.isalpha()], lines))


def _without_specks(word: Word) -> Word:
    """A speck, a bullet or the end of a line that touches a word is read as a sign."""
    text, is_sure = word.piece.text, word.confidence >= _KNOWN_WORD
    start = len(text) - len(text.lstrip(_SPECKS + ".,"))
    end = len(text.rstrip(_SPECKS + "." * (not is_sure and text[:-1].isalpha())))
    return word._replace(piece=word.piece._replace(text=text[start:end]), letters=word.letters[start:end])
