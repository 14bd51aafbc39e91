"""The settings of the built-in kinds as keywords, for editors and type checkers. None means "not given"."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TypedDict

from solvers.model.textfiles import FilePath


class LineKeywords(TypedDict, total=False):
    directions: str | list[str] | None


class DictionaryKeywords(TypedDict, total=False):
    min_length: int | str | None
    accents: str | None
    names: str | None
    common: bool | str | None


class CountKeywords(LineKeywords, total=False):
    line_word: str | None
    cross_word: str | None


class XmasKeywords(CountKeywords, total=False):
    matches: bool | str | None
    against: str | None
    against_part: int | str | None


class WordSearchKeywords(DictionaryKeywords, LineKeywords, total=False):
    moves: str | None
    diagonals: bool | str | None
    wrap: str | None
    match_case: bool | str | None
    once: bool | str | None
    forbid: FilePath | None


class ScoringKeywords(DictionaryKeywords, total=False):
    rules: str | None
    qu: bool | str | None
    points: Sequence[int] | int | str | None


class BoggleKeywords(ScoringKeywords, total=False):
    top: int | str | None
    size: Sequence[int] | int | str | None


class DiceKeywords(BoggleKeywords, total=False):
    dice: str | None
    seed: int | str | None
    runs: int | str | None
    prove: bool | str | None


class _CommonKeywords(TypedDict, total=False):
    kind: str | None
    time: float | str | None
    expect: Mapping[str, float | str] | str | None
    explain: bool | str | None


class SettingKeywords(_CommonKeywords, XmasKeywords, WordSearchKeywords, DiceKeywords):
    pass
