"""The words on a line of a list, and the limits on words."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from solvers.model import limits
from solvers.model.errors import PuzzleError, quoted
from solvers.model.letters import graphemes, unbroken

_MARKER = re.compile(
    r"(?<![^\s,;])(?:\(?\d{1,7}[.)](?!\d)|[•◦▪‣·●○□☐✓]|\[[ x]\])"  # 1. or a bullet, in any column
    r"|(?:^|(?<=\t)|(?<=  ))[-–—*+](?=\s)"  # a dash, but not within a phrase
    r"|^\d{1,7}[\t,;](?=\D)"  # a spreadsheet's column of numbers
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
    if line.startswith(("# ", "## ", "### ")):  # a heading in Markdown, or a comment
        return []
    most = limits.LIST_WORDS + 2  # the first piece and the last may be empty
    pieces = _GAP.split(line, most)
    check_count(len(pieces) - 2, None)
    if not all(map(str.isalpha, pieces)):
        pieces = _GAP.split(_MARKER.sub("\t", line), 2 * most)
    return list(filter(None, map(_bare, pieces)))


def _bare(entry: str) -> str:
    entry = entry.strip(' "[]')
    if len(entry) > 1 and _PAIRS.get(entry[0]) == entry[-1]:
        return entry.strip(entry[0] + entry[-1] + " ")
    return entry


def check_count(count: int, line: int | None) -> None:
    if count > limits.LIST_WORDS:
        raise PuzzleError(f"the list is over the limit of {limits.LIST_WORDS:,} words", line)


def check_line_count(lines: Sequence[str]) -> None:
    """Refuse a list that is far too long before any line is looked at. Rows are all of one length."""
    if len(lines) > limits.LIST_WORDS:
        lengths = Counter(map(len, filter(None, lines)))
        check_count(lengths.total() - max(lengths.values(), default=0), None)


def check_length(words: Sequence[str], line: int | None) -> None:
    most = limits.WORD_LETTERS
    for word in words:
        # An enormous word is refused without counting its letters.
        if len(word) > most and (len(word) > 20 * most or len(graphemes(unbroken(word))) > most):
            raise PuzzleError(f"the word {quoted(word, 20)} is over the limit of {most:,} letters", line)
