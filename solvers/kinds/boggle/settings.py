"""The settings of a Boggle board."""

import re
from collections.abc import Sequence

from solvers.kernels.forms import MOST_POINTS
from solvers.kinds.shared_settings import DICTIONARY_SETTINGS, DictionaryKeywords
from solvers.model.settings import Setting, one_of, switch, whole_number


def _points(text: str) -> list[int]:
    """
    >>> _points("1,2,4"), _points("400, 800, 1,400")
    ([1, 2, 4], [400, 800, 1400])
    """
    parts = text.split() if " " in text else text.split(",")
    numbers = [part.rstrip(",") for part in parts if part.strip(",")]
    try:
        return [
            whole_number(1, MOST_POINTS)(re.sub(r",(?=\d{3}$)", "", number)) for number in numbers or [""]
        ]
    except ValueError:
        raise ValueError(
            f"write a number from 1 to {MOST_POINTS:,} for each length, as in 100 400 800"
        ) from None


def _size(text: str) -> list[int]:
    """
    >>> _size("3x4"), _size("5")
    ([3, 4], [5, 5])
    """
    if not (sides := re.fullmatch(r"([1-9]\d{0,2})(?: ?(?:[x×* ]|by) ?([1-9]\d{0,2}))?", text.lower())):
        raise ValueError("write the rows and the columns, as in 3x4")
    return [int(sides[1]), int(sides[2] or sides[1])]


RULES = Setting[str | None](
    "rules",
    one_of(["standard", "big", "super"]),
    None,
    "how words score (default: by the size of the board)",
    form="standard|big|super",
)
QU = switch("qu", True, "a lone Q is the Qu tile")
POINTS = Setting[Sequence[int]](
    "points",
    _points,
    (),
    "points by length, from the shortest word up; the last repeats",
    form="'100 400 800'",
)
TOP = Setting[int | None](
    "top",
    whole_number(1, 1000),
    None,
    "how many of the best boards to give, or of one board's words",
    form="N",
)
SIZE = Setting[Sequence[int]]("size", _size, (), "the rows and columns of the boards", form="3x4")
SCORING_SETTINGS = (RULES, QU, POINTS, *DICTIONARY_SETTINGS)


class ScoringKeywords(DictionaryKeywords, total=False):
    rules: str | None
    qu: bool | str | None
    points: Sequence[int] | int | str | None


class BoggleKeywords(ScoringKeywords, total=False):
    top: int | str | None
    size: Sequence[int] | int | str | None
