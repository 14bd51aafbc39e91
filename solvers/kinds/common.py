"""The settings that several kinds take, and the warnings that go with them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping

from solvers.model import limits
from solvers.model.display import counted
from solvers.model.errors import quoted
from solvers.model.grid import DIRECTIONS
from solvers.model.letters import is_letters, unaccented
from solvers.model.settings import Setting, Settings, one_of, switch, whole_number
from solvers.search.dictionary import Dictionary, ListRules, Skipped, is_bundled, may_have_accents, skipped_of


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
COMMON = switch("common", False, "count only the dictionary's everyday words")
DICTIONARY_SETTINGS = (MIN_LENGTH, ACCENTS, NAMES, COMMON)


def list_rules(settings: Settings) -> ListRules:
    return ListRules(settings[ACCENTS] == "ignore", settings[NAMES] == "keep", settings[COMMON])


def list_settings(rules: ListRules) -> dict[str, object]:
    """Those that are not as usual, for a record."""
    values = {ACCENTS.name: "ignore", NAMES.name: "keep", COMMON.name: True}
    return {name: value for (name, value), is_set in zip(values.items(), rules, strict=True) if is_set}


def dictionary_in(settings: Mapping[str, object]) -> str:
    """What to call it, from the settings of a record."""
    return f"{settings['dictionary']}{', common words only' * bool(settings.get(COMMON.name))}"


# Warnings that the way a dictionary is read has probably cost the user some words

# Most English lists lose less than this to names, and German ones far more.
_MANY_SKIPPED, _WORTH_NAMING = 0.2, 0.05
OTHER_LANGUAGE = (
    "the dictionary is English; for another language, add --language with its code, as in --language es, "
    "or --dictionary FILE"
)


def about_dictionary(
    dictionary: Dictionary, settings: Settings, tiles: Collection[str], words_gained: Callable[[], int]
) -> Iterator[str]:
    """`words_gained` solves the puzzle again without accents, and gives how many more words that finds."""
    for name, skipped in skipped_of(dictionary):
        yield from _about_skipped(name, skipped._replace(names=0) if NAMES in settings else skipped)
    if is_bundled(dictionary) and (foreign := sorted(t for t in tiles if is_letters(t) and not t.isascii())):
        yield f"the grid has {quoted(foreign[0])}, but {OTHER_LANGUAGE}"
    if ACCENTS in settings or not may_have_accents(dictionary):
        return
    if all(unaccented(tile) == tile for tile in tiles) and (gained := words_gained()) > 0:
        yield (
            f"the grid has no accents, but {dictionary.name} has; "
            f"--accents ignore would add {counted(gained, 'word')}"
        )


def _about_skipped(name: str, skipped: Skipped) -> Iterator[str]:
    if skipped.names + skipped.others < _MANY_SKIPPED:
        return
    if skipped.names >= _WORTH_NAMING:
        yield (
            f"{skipped.names:.0%} of the entries of {name} are capitalised, and were skipped as names; "
            "to count them, as German nouns need, add --names keep"
        )
    if skipped.others >= _WORTH_NAMING:
        yield (
            f"{skipped.others:.0%} of the entries of {name} were skipped, such as {quoted(skipped.example)}; "
            "an entry is one word, in letters only"
        )
