"""Day 4's settings."""

from __future__ import annotations

import unicodedata
from typing import TypedDict

from solvers.model import limits
from solvers.model.letters import unbroken
from solvers.model.settings import Setting


def _word(text: str) -> str:
    word = unbroken(unicodedata.normalize("NFC", text))
    if not 0 < len(word) <= limits.WORD_LETTERS:
        raise ValueError(f"write a word of 1 to {limits.WORD_LETTERS:,} letters")
    return word


LINE_WORD = Setting("line-word", _word, "XMAS", "the word of part 1 (default: XMAS)", form="WORD")
CROSS_WORD = Setting(
    "cross-word", _word, "MAS", "the word of part 2, of odd length (default: MAS)", form="WORD"
)
SETTINGS = (LINE_WORD, CROSS_WORD)


class XmasKeywords(TypedDict, total=False):
    line_word: str | None
    cross_word: str | None
