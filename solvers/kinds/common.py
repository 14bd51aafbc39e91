"""The settings that several kinds take, and the warnings that go with them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from solvers.model import limits
from solvers.model.display import counted
from solvers.model.grid import DIRECTIONS
from solvers.model.letters import unaccented
from solvers.model.settings import Setting, Settings, one_of, whole_number
from solvers.search.dictionary import Dictionary, ListRules, may_have_accents, share_of_names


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


def list_rules(settings: Settings) -> ListRules:
    return ListRules(drops_accents=settings[ACCENTS] == "ignore", keeps_names=settings[NAMES] == "keep")


# Warnings that the way a dictionary is read has probably cost the user some words

_MANY_NAMES = 0.2  # English lists with names stay under this, and German ones are far over it


def about_names(dictionary: Dictionary, settings: Settings) -> Iterator[str]:
    if NAMES not in settings and (share := share_of_names(dictionary)) >= _MANY_NAMES:
        yield (
            f"{share:.0%} of the entries of {dictionary.name} are capitalised, and were skipped as names; "
            "to count them, as German nouns need, add --names keep"
        )


def about_accents(
    dictionary: Dictionary, settings: Settings, tiles: Iterable[str], words_gained: Callable[[], int]
) -> Iterator[str]:
    """`words_gained` solves the puzzle again without accents, and gives how many more words that finds."""
    if ACCENTS in settings or not may_have_accents(dictionary):
        return
    if all(unaccented(tile) == tile for tile in tiles) and (gained := words_gained()) > 0:
        yield (
            f"the grid has no accents, but {dictionary.name} has; "
            f"--accents ignore would add {counted(gained, 'word')}"
        )
