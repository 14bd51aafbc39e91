"""Pictures of puzzles: find the lattice, name each letter on it, and read the text around it.

`reading.py` is the way in. All but this file needs the `pictures` extra.
"""

from shutil import which

TESSERACT = "tesseract"


def has_tesseract() -> bool:
    return which(TESSERACT) is not None
