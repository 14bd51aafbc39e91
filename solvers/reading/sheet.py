"""The lines of a file or a page while they are being read."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress, count, groupby, pairwise, starmap
from operator import not_
from typing import TYPE_CHECKING

from solvers.model.puzzle import Guide
from solvers.reading.rows import MARGIN

if TYPE_CHECKING:
    from solvers.reading.labels import Label
    from solvers.reading.lattice import Lattice

_NO_CONTENT = re.compile(r"[!->@\[-`{-~\s\u2010-\u2015•…\u2500-\u257f]+(?<![0-9])")
_DIGIT = re.compile(r"\d")
_PHRASE_WITH_COMMA = re.compile(r'[^",:]{3,99}, [^":]{1,99}')
_DRAWN_CELLS = re.compile(r"(?:[\[(] ?\w\w? ?[\])] ?){3,}|(?:\w-){3,}\w")  # [A][B][C] or A-B-C-D
_MARKS = re.compile(r"[^\s,;|]+")


class Sheet:
    """Lines are counted from 0. Each is in one place: `lines` has only those that are not yet labels."""

    def __init__(self, typed: list[str], guide: Guide, is_numbered: bool = True) -> None:
        self.guide = guide
        self.is_numbered = is_numbered  # a page has no line numbers that its user could see
        self.typed = typed
        self.lines = [line.strip(MARGIN) if line else line for line in typed]
        guide.deadline.check()
        # Most lines of a long file are empty or one word, and need no further look.
        unusual = compress(count(), map(not_, map(str.isalpha, self.lines)))
        self.unusual = list(filter(self.lines.__getitem__, unusual))
        self.labels: dict[int, Label] = {}
        self.listed: dict[int, list[str]] = {}  # words that are given as code
        self.given: list[Lattice] = []  # the lattices that the format itself has found
        for index in self.each(self.unusual):
            if _DRAWN_CELLS.fullmatch(self.lines[index]):
                self.typed[index] = self.lines[index] = re.sub(r"[-\[\]() ]+", " ", self.lines[index]).strip()
            self.lines[index] = "" if self._is_divider(index) else unwrapped(self.lines[index])

    @cached_property
    def closing_tags(self) -> set[str]:
        """Such as `/words`, which shows that `words` above it is no word."""
        return {self.lines[at] for at in self.unusual if self.lines[at].startswith("/")}

    def number(self, index: int) -> int | None:
        return index + 1 if self.is_numbered else None

    def line(self, index: int) -> str:
        return self.lines[index] if 0 <= index < len(self.lines) else ""

    def each(self, indices: Sequence[int]) -> Iterator[int]:
        """For a loop that heeds the deadline."""
        for start in range(0, len(indices), 256):
            self.guide.deadline.check()
            yield from indices[start : start + 256]

    def paragraphs(self, start: int, stop: int) -> Iterator[range]:
        """The runs of lines that touch. A line that opens with a heading starts a new one."""
        for has_text, run in groupby(self.lines[start:stop], bool):
            self.guide.deadline.check()
            first, start = start, start + len(list(run))
            if has_text:
                headed = filter(self.labels.__contains__, range(first + 1, start)) if self.labels else ()
                yield from starmap(range, pairwise([first, *headed, start]))

    def label_above(self, index: int) -> Label | None:
        """The label on this line, or else the last one before it, unless text comes between."""
        for above in range(index, max(index - 6, -1), -1):
            if above < index and self.lines[above]:
                break
            if above in self.labels:
                return self.labels[above]
        return None

    def heading_of(self, index: int) -> Label | None:
        """The label that speaks for this line. One with a value of its own speaks for its own line alone."""
        label = self.label_above(index)
        return label if label and (not label.value or index in self.labels) else None

    def _is_divider(self, index: int) -> bool:
        """A line of punctuation is a row only if it is written like one next to it."""
        line = self.lines[index]
        if not _NO_CONTENT.fullmatch(line) or _DIGIT.search(line):
            return False
        marks = _MARKS.findall(line)
        above, below = self.line(index - 1), self.line(index + 1)
        is_amid = len(marks) > 1 or not (above and below) or len(above) == len(below)
        for other in (above, below):
            is_as_long = len(marks) == len(_MARKS.findall(other)) > 1 or len(other) == len(line) > 1
            is_filler = (
                line[0] == "." or (line[0] in other and line[0] != "+") or (line[0] == "#" and is_amid)
            )
            if is_as_long and (is_filler or self.guide.takes_any_symbols):
                return False
        return True


def unwrapped(line: str) -> str:
    """A line without the brackets or quotes around it.

    >>> unwrapped('"Winter","",""'), unwrapped('["A","B",""]')
    ('Winter', '"A","B"')
    """
    if line.startswith("[") and line.endswith("]") and line[2:4] != "] ":
        line = line.strip("[]" + MARGIN)
    if line.startswith("‘"):
        line = line.replace("‘", "'").replace("’", "'")
    quote = line[:1]
    if quote not in ("'", '"'):
        return line
    line = line.replace(2 * quote, "").strip(MARGIN)
    if line.count(quote) != 2 or not line[0] == line[-1] == quote:
        return line
    is_phrase = quote == '"' and _PHRASE_WITH_COMMA.fullmatch(line[1:-1])
    return line if is_phrase else line[1:-1].strip(MARGIN)  # only its quotes tell "Snow, ice" from a list
