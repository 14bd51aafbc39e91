"""Warns when the way that a dictionary is read has probably cost the user some words."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from solvers.kinds.shared_settings import ACCENTS, NAMES
from solvers.model.display import counted
from solvers.model.settings import Settings
from solvers.search.dictionary import Dictionary, may_have_accents, share_of_names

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
    from solvers.model.letters import unaccented

    if all(unaccented(tile) == tile for tile in tiles) and (gained := words_gained()) > 0:
        yield (
            f"the grid has no accents, but {dictionary.name} has; "
            f"--accents ignore would add {counted(gained, 'word')}"
        )
