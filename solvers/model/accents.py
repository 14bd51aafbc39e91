"""How a letter is written where it cannot be had: É as E, Ä as A or AE, ß as SS."""

from __future__ import annotations

import unicodedata
from functools import cache

from solvers.model.letters import fold

# The customs that Unicode's decompositions do not give. Hebrew grids often do without final forms.
_CUSTOMS = {
    "Ä": "A AE",
    "Ö": "O OE",
    "Ü": "U UE",
    "Å": "A AA",
    "Ø": "O OE",
    "ß": "SS",
    "Æ": "AE",
    "Œ": "OE",
    "Ł": "L",
    "Ŀ": "L",
    "Đ": "D DJ",
    "Ð": "D",
    "Þ": "TH",
    "Ħ": "H",
    "Ŧ": "T",
    "ı": "I",
    "·": "",
    "‧": "",
    **dict(zip("ךםןףץ", "כמנפצ", strict=True)),
}


def _is_accent(mark: str) -> bool:
    """The combining classes from 10 to 36 are Hebrew and Arabic vowel points. Those left out, such as the
    signs of Thai, Hindi and kana, are parts of a letter."""
    order = unicodedata.combining(mark)
    return 10 <= order <= 36 or order >= 200


@cache
def respellings(letter: str) -> tuple[str, ...]:
    """The other ways to write a capital letter, the plainest first.

    >>> respellings("Ä"), respellings("Ệ"), respellings("ﬁ"), respellings("E")
    (('A', 'AE'), ('E', 'Ẹ', 'Ê'), ('FI',), ())
    """
    if letter in _CUSTOMS:
        return tuple(_CUSTOMS[letter].split(" "))
    parts = unicodedata.normalize("NFKD", letter)
    bare, accents = "".join(part for part in parts if not _is_accent(part)), filter(_is_accent, parts)
    ways = [fold(unicodedata.normalize("NFC", bare + accent)) for accent in ["", *accents]]
    return tuple(way for way in dict.fromkeys(ways) if way != letter)


def unaccented(capitals: str) -> str:
    """
    >>> unaccented("CŒUR BRISÉ")
    'COEUR BRISE'
    """
    if capitals.isascii():
        return capitals
    for letter in set(capitals):  # a few replacements beat a lookup for each letter of a long list
        if ways := respellings(letter):
            capitals = capitals.replace(letter, ways[0])
    return capitals
