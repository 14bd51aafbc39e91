"""What the classifier can say of a cell: its shape, and the accent on it."""

from string import ascii_uppercase
from unicodedata import normalize

# The small letters that are left out look like their capitals, and count as them.
SMALL = (*"abdefghijklmnpqrty", "æ", "ł")
CASELESS = (*"COSUVWXZ", "Ø", "Œ", "ß", "Qu", "Th", "In", "Er", "He", "An")
CAPITALS = tuple(letter for letter in ascii_uppercase + "ÆŁ" if letter not in CASELESS)
LETTER_SHAPES = (*CAPITALS, *CASELESS, *SMALL)

FOREIGN = "a digit, or a letter of another alphabet"
BLANK = "an empty cell"
CLUTTER = "anything else, such as a letter that is lighter than its ground"
SHAPES = (*LETTER_SHAPES, FOREIGN, BLANK, CLUTTER)

ACCENTED = "ÁÀÂÄÃÅĄĂÇĆČÉÈÊËĘĚĞÍÌÎÏİÑŃŇÓÒÔÖÕŐŘŚŠŞÚÙÛÜŮŰÝŹŽŻ"
ACCENTS = ("", *sorted({normalize("NFD", letter)[1] for letter in ACCENTED}))


def shape_and_accent(tile: str) -> tuple[str, str]:
    """The two things that the classifier should say of a tile.

    >>> shape_and_accent("c"), shape_and_accent("é") == ("e", "\N{COMBINING ACUTE ACCENT}")
    (('C', ''), True)
    """
    parts = normalize("NFD", tile)
    base, accent = (parts[0], parts[1]) if parts != tile else (tile, "")
    return (base if base in LETTER_SHAPES else base.capitalize()), accent
