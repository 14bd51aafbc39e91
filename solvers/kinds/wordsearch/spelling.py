"""The ways that a listed word may be spelt in a grid: `école` is hidden as ECOLE."""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
from itertools import islice, product

from solvers.model.errors import PuzzleError, quoted
from solvers.model.letters import fold, respellings, unbroken

_MOST_RESPELLINGS = 16  # of one word
_DOTTED_I = "İ"


def as_typed(words: Sequence[str], match_case: bool) -> list[str]:
    """Each word as it would run through a grid."""
    if (letters := "".join(words)).isascii() and letters.isalpha():  # as in most long lists
        spellings = list(words if match_case else map(str.upper, words))
    else:
        spellings = list(map(unbroken, words if match_case else map(fold, words)))
    if "" in spellings:
        raise PuzzleError(f"the word {quoted(words[spellings.index('')])} has no letters")
    return spellings


def other_spellings(words: Sequence[str], in_grid: Set[str]) -> dict[str, list[str]]:
    """For the words that have any, the spellings to try if the typed one is not there.

    Only a letter that the grid lacks altogether is respelt, so a grid with Ñ does not hide AÑO as ANO.

    >>> other_spellings(["Bär", "año", "sol"], set("ABERÑNO"))
    {'Bär': ['BAR', 'BAER']}
    """
    doubtful = words if _DOTTED_I in in_grid else (word for word in words if not word.isascii())
    return {word: others for word in doubtful if (others := _others(word, in_grid))}


def _others(word: str, in_grid: Set[str]) -> list[str]:
    typed = unbroken(fold(word))
    # Turkish keeps the dot of a small i, and a list in plain capitals may have lost it.
    turkish = [unbroken(fold(word.replace("i", _DOTTED_I)))] if _DOTTED_I in in_grid else []
    spellings = (other for capitals in [*turkish, typed] for other in _respelt(capitals, in_grid))
    return [other for other in dict.fromkeys(spellings) if other and other != typed]


def _respelt(capitals: str, in_grid: Set[str]) -> Iterator[str]:
    lacking = {letter: ways for letter in dict.fromkeys(capitals) if (ways := _ways(letter, in_grid))}
    for chosen in islice(product(*lacking.values()), _MOST_RESPELLINGS):
        yield capitals.translate(dict(zip(map(ord, lacking), chosen, strict=True)))


def _ways(letter: str, in_grid: Set[str]) -> list[str]:
    """What the grid could have in place of a letter that it lacks."""
    if letter in in_grid:
        return []
    return [way for way in ([_DOTTED_I] if letter == "I" else respellings(letter)) if set(way) <= in_grid]
