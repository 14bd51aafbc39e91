"""The words on one line of a list."""

from __future__ import annotations

import re
from collections.abc import Sequence

from solvers import limits
from solvers.errors import PuzzleError, quoted
from solvers.letters import graphemes, unbroken

_MARKER = re.compile(
    r"(?<![^\s,;])(?:\(?\d{1,7}[.)](?!\d)|[-–—*+](?=\s)|[•◦▪‣·●○□☐✓]|\[[ x]\])|^\d{1,7}[\t,;](?=\D)"
)
_GAP = re.compile(r"(?:[,;|/\t]|  )[\s,;|/]*")  # one space joins a phrase; two part columns
_PAIRS = {"'": "'", "‘": "’", "*": "*", "`": "`"}


def entries(line: str) -> list[str]:
    """The words and phrases on a line, without their bullets, numbers and quotes.

    >>> entries('1. ICE CREAM   2. "holly", elf')
    ['ICE CREAM', 'holly', 'elf']
    """
    if line.isalpha():
        return [line]
    pieces = _GAP.split(line, limits.LIST_WORDS + 1)
    check_count(len(pieces) - 2, None)  # the first and the last may be empty
    if len(pieces) == 1 or not all(map(str.isalpha, pieces)):
        pieces = _GAP.split(_MARKER.sub("\t", line), limits.LIST_WORDS + 1)
    return list(filter(None, map(_bare, pieces)))


def _bare(entry: str) -> str:
    entry = entry.strip(' "[]')
    if len(entry) > 1 and _PAIRS.get(entry[0]) == entry[-1]:
        return entry.strip(entry[0] + entry[-1] + " ")
    return entry


def check_count(count: int, line: int | None) -> None:
    if count > limits.LIST_WORDS:
        raise PuzzleError(f"the list is over the limit of {limits.LIST_WORDS:,} words", line)


def check_length(words: Sequence[str], line: int | None) -> None:
    most = limits.WORD_LETTERS
    for word in words:
        # Only the start is counted, so that an enormous word is refused as quickly as a long one.
        if len(word) > most and (len(word) > 20 * most or len(graphemes(unbroken(word))) > most):
            raise PuzzleError(f"the word {quoted(word, 20)} is over the limit of {most:,} letters", line)
