"""The settings of the built-in kinds as keywords, for editors and type checkers. None means "not given"."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypedDict

from solvers.kinds.dice.settings import DiceKeywords
from solvers.kinds.wordsearch.settings import WordSearchKeywords
from solvers.kinds.xmas.settings import XmasKeywords


class _CommonKeywords(TypedDict, total=False):
    kind: str | None
    time: float | str | None
    expect: Mapping[str, float] | str | None
    explain: bool | str | None


class SettingKeywords(_CommonKeywords, XmasKeywords, WordSearchKeywords, DiceKeywords):
    pass
