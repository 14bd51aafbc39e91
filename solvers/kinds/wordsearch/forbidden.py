"""A list of words that a puzzle must not hide by accident."""

from __future__ import annotations

from functools import cached_property
from hashlib import sha256
from typing import Any

from solvers.kinds.wordsearch.answer import Entry
from solvers.kinds.wordsearch.spelling import other_spellings
from solvers.model.errors import PuzzleError, explain
from solvers.model.grid import Grid
from solvers.model.letters import fold, unbroken
from solvers.model.puzzle import Guide
from solvers.model.textfiles import read_limited
from solvers.model.timing import Deadline, setting_up
from solvers.reading import read_words
from solvers.search.lexicon import Lexicon
from solvers.search.lines import find_lines, placed


class ForbiddenList:
    """The file is read at once, and travels to workers as its words. Raises PuzzleError."""

    def __init__(self, path: str, words: str | None = None) -> None:
        try:
            self._path, self._text = path, _words_of(read_limited(path)) if words is None else words
        except OSError as error:
            raise PuzzleError(f"cannot read it: {explain(error)}") from None
        if not any(map(str.isalpha, self._text)):
            raise PuzzleError("it holds no words")

    def __fspath__(self) -> str:
        return self._path

    def __repr__(self) -> str:
        """It goes into each record's key, so an edit of the list has every puzzle checked again."""
        return f"<ForbiddenList {sha256(self._text.encode()).hexdigest()}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return ForbiddenList, (self._path, self._text)

    def found_in(self, grid: Grid, wrap: str, deadline: Deadline) -> tuple[list[Entry], bool]:
        """The words that are on a line, in any direction and case; and whether time sufficed."""
        grid = grid.folded()
        lines, finished = find_lines(self._lexicon, grid, wrap, 1, deadline)
        entries: list[Entry] = [
            {"word": word, "lines": [placed(grid, line) for line in lines[word]]} for word in sorted(lines)
        ]
        others = other_spellings(self._accented, set("".join(grid.tiles().values())))
        if word_of := {other: word for word in others for other in others[word] if other not in lines}:
            lines, finished = find_lines(Lexicon(list(word_of), str), grid, wrap, 1, deadline)
            entries += [
                {"word": word_of[other], "as": other, "lines": [placed(grid, line) for line in lines[other]]}
                for other in sorted(lines)
            ]
        return entries, finished

    @cached_property
    def _lexicon(self) -> Lexicon:
        with setting_up():
            return Lexicon(self._text.split("\n"), str)

    @cached_property
    def _accented(self) -> list[str]:
        return [] if self._text.isascii() else [word for word in self._lexicon.words if not word.isascii()]


def _words_of(data: bytes) -> str:
    """One a line, in capitals. With no grid to ask, spaces part words only in a list of one entry.

    >>> _words_of(b"# rude\\n1. rat, old goat\\n").split(), _words_of(b"rat goat").split()
    (['RAT', 'OLDGOAT'], ['RAT', 'GOAT'])
    """
    entries = read_words(data, Guide(dict))
    return fold("\n".join(filter(None, map(unbroken, entries[0].split() if len(entries) == 1 else entries))))
