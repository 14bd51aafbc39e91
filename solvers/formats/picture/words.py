"""The words that Tesseract read: which are text at all, and what else each could say."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from statistics import fmean
from typing import NamedTuple
from unicodedata import normalize

from solvers.formats.picture.lines import Lines, Spelling
from solvers.formats.picture.tiles import TILES
from solvers.model.letters import fold
from solvers.model.page import Piece

# Tesseract's confidences run to 100. Those of letters are seldom under 90, even in a drawing.
_SURE_WORD = 75
_SURE_SHORT_WORD = 88
_SURE_LETTER = 98.5
_LEGIBLE_LETTERS = 97.5
_FAINT_LETTERS = 96
_LEAST_KEPT = 3  # letters that must agree with the grid, for the first change, and two more for the second
_MOST_DOUBTFUL = 6

_ANY = frozenset(tile for tile in TILES if len(tile) == 1)
# What Tesseract's English takes one thing for, however sure it is. It knows hardly any accent either.
_LOOK_ALIKES = {"l": "I", "I": "L", "1": "IL", "|": "IL", "!": "IL", "0": "O", "5": "S", "B": "ß"}


class Letter(NamedTuple):
    text: str
    confidence: float = 100


class Word(NamedTuple):
    piece: Piece
    confidence: float
    letters: Sequence[Letter]


def legible(phrase: Sequence[Word], lines: Lines) -> list[Word]:
    """The words of a phrase, without what Tesseract made of drawings, bullets and tick boxes."""
    good = [at for at, word in enumerate(phrase) if _is_text(word, lines)]
    words = list(map(_without_specks, phrase[good[0] : good[-1] + 1])) if good else []
    # They are known to be one phrase, so no space between them should look like the end of a column.
    joined = [
        word._replace(piece=word.piece._replace(right=after.piece.left)) for word, after in pairwise(words)
    ]
    return [*joined, *words[-1:]]


def _is_text(word: Word, lines: Lines) -> bool:
    """Tesseract makes short words of anything, and many of those lie somewhere in a grid."""
    letters = [letter for letter in word.letters if letter.text.isalnum()]
    if len(letters) < _LEAST_KEPT:
        return bool(letters) and word.confidence >= _SURE_SHORT_WORD
    clarity = fmean(letter.confidence for letter in letters)
    if word.confidence >= _SURE_WORD or (len(letters) > _LEAST_KEPT and clarity >= _LEGIBLE_LETTERS):
        return True
    may_be_listed = len(letters) > _LEAST_KEPT + 1 or clarity >= _FAINT_LETTERS
    return may_be_listed and any(lines.find(each) for near in spellings(letters) for each in near)


def _without_specks(word: Word) -> Word:
    """A speck, or a bullet, that touches a word is read as a sign at its end."""
    text = word.piece.text
    start = len(text) - len(text.lstrip("“”‘’\"'`_~=*«»•·°¢©®+—-.,"))
    end = len(text.rstrip("“”‘’\"'`_~=*«»•·°¢©®+—"))
    return word._replace(piece=word.piece._replace(text=text[start:end]), letters=word.letters[start:end])


def spellings(letters: Sequence[Letter]) -> Iterator[list[Spelling]]:
    """What else a word could be: with look-alikes, then with one doubtful letter changed, then with two."""
    if len(letters) < _LEAST_KEPT:
        return
    alike = [_look_alikes(letter.text) for letter in letters]
    yield [alike]
    doubtful = [at for at, letter in enumerate(letters) if letter.confidence < _SURE_LETTER]
    for count in (1, 2):
        if len(letters) - count >= _LEAST_KEPT + 2 * (count - 1):
            yield [
                [_ANY if at in chosen else tiles for at, tiles in enumerate(alike)]
                for chosen in combinations(doubtful[:_MOST_DOUBTFUL], count)
            ]
    if len(letters) > _LEAST_KEPT:
        # A narrow letter is lost beside another, and a speck or a broken letter makes one too many.
        inner = {gap for at in doubtful for gap in (at, at + 1) if 0 < gap < len(letters)}
        longer: list[Spelling] = [[*alike[:gap], _ANY, *alike[gap:]] for gap in sorted(inner)]
        yield longer
    if len(letters) > _LEAST_KEPT + 1:
        yield [alike[:at] + alike[at + 1 :] for at in doubtful]


def _look_alikes(letter: str) -> frozenset[str]:
    plain = {normalize("NFD", fold(letter))[0], *_LOOK_ALIKES.get(letter, "")}
    return frozenset({fold(letter), *plain, *(tile for tile in _ANY if normalize("NFD", tile)[0] in plain)})
