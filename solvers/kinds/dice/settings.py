"""The settings of the search for the best board."""

from solvers.kinds.boggle import settings as boggle
from solvers.model.settings import Setting, one_of, whole_number

ANY = "any"
DICE = Setting[str | None](
    "dice",
    one_of(["new", "classic", "big", "super", ANY]),
    None,
    "an edition, in place of listing its dice; or any letters at all",
    form="new|classic|big|super|any",
    replaces_grid=True,
)
SEED = Setting[int | None](
    "seed", whole_number(-(2**64), 2**64), None, "seed the search (default: a fresh seed)", form="N"
)
RUNS = Setting[int | None](
    "runs", whole_number(1, 1000), None, "repeat the search, and give each score and their mean", form="N"
)
SETTINGS = (*boggle.SCORING_SETTINGS, boggle.TOP, boggle.SIZE, DICE, SEED, RUNS)


class DiceKeywords(boggle.BoggleKeywords, total=False):
    dice: str | None
    seed: int | str | None
    runs: int | str | None
