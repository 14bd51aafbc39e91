"""The settings that several kinds take."""

from __future__ import annotations

from typing import TypedDict

from solvers.model import limits
from solvers.model.parsers import whole_number
from solvers.model.settings import Setting

MIN_LENGTH = Setting[int | None](
    "min-length",
    whole_number(1, limits.WORD_LETTERS),
    None,
    "the shortest dictionary word to count",
    form="N",
)


class DictionaryKeywords(TypedDict, total=False):
    min_length: int | str | None
