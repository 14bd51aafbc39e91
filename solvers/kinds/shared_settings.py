"""The settings that several kinds take."""

from typing import TypedDict

from solvers.model import limits
from solvers.model.grid import DIRECTIONS
from solvers.model.settings import Setting, Settings, one_of, whole_number
from solvers.search.dictionary import ListRules


def _directions(text: str) -> list[str]:
    given = set(text.upper().replace(",", " ").split())
    if not given or not given <= DIRECTIONS.keys():
        raise ValueError(f"write some of {' '.join(DIRECTIONS)}, where E is to the right and S is down")
    return [direction for direction in DIRECTIONS if direction in given]


LINE_DIRECTIONS = Setting(
    "directions",
    _directions,
    list(DIRECTIONS),
    "the ways that a line may run (default: all)",
    form="'E S SE'",
)
MIN_LENGTH = Setting[int | None](
    "min-length",
    whole_number(1, limits.WORD_LETTERS),
    None,
    "the shortest dictionary word to count",
    form="N",
)
ACCENTS = Setting(
    "accents",
    one_of(["keep", "ignore"]),
    "keep",
    "whether a dictionary's É differs from E (default: keep)",
    form="keep|ignore",
)
NAMES = Setting(
    "names",
    one_of(["skip", "keep"]),
    "skip",
    "whether a dictionary's capitalised entries count (default: skip)",
    form="skip|keep",
)
DICTIONARY_SETTINGS = (MIN_LENGTH, ACCENTS, NAMES)


class LineKeywords(TypedDict, total=False):
    directions: str | list[str] | None


class DictionaryKeywords(TypedDict, total=False):
    min_length: int | str | None
    accents: str | None
    names: str | None


def list_rules(settings: Settings) -> ListRules:
    return ListRules(drops_accents=settings[ACCENTS] == "ignore", keeps_names=settings[NAMES] == "keep")
