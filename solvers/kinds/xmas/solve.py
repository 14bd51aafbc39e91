"""Counts both parts of day 4 with one kernel, and finds each match with patterns."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from contextlib import suppress

from solvers import kernels
from solvers.kinds.common import LINE_DIRECTIONS
from solvers.kinds.kind import Question, Solution
from solvers.kinds.xmas import AGAINST, CROSS_WORD, LINE_WORD, MATCHES, XmasAnswer, words_of
from solvers.model.errors import OutOfTimeError, PuzzleError, quoted
from solvers.model.grid import DIRECTIONS, Grid
from solvers.model.letters import distinct, fold, graphemes
from solvers.model.settings import Settings
from solvers.model.timing import Deadline, lazy, setting_up

_check_room = lazy("solvers.kinds.xmas.matches:check_room")
_find_matches = lazy("solvers.kinds.xmas.matches:find_matches")
_compare = lazy("solvers.kinds.xmas.against:compare")


def solve(question: Question) -> Solution[XmasAnswer]:
    grid, settings = question.puzzle.required_grid(), question.settings
    line_word, cross_word = words_of(settings)
    if len(graphemes(cross_word)) % 2 == 0:
        raise PuzzleError(
            f"the cross-word {quoted(cross_word)} has no middle letter; give one of odd length",
            question.puzzle.line_of_setting(CROSS_WORD),
        )
    given = settings.given(LINE_DIRECTIONS, MATCHES)
    answer: XmasAnswer = {"part1": None, "part2": None}
    in_force = {LINE_WORD.name: line_word, CROSS_WORD.name: cross_word, **given}
    solution = Solution(answer, grid, in_force, decided=False)
    with suppress(OutOfTimeError):
        counts = answer["part1"], answer["part2"] = Day4(grid, settings, question.deadline).counts()
        if settings[MATCHES]:
            _check_room(sum(counts), question.deadline)
            answer["matches"] = _find_matches(grid, settings, question.deadline)
        solution.decided = True
    if solution.decided and (command := settings[AGAINST]):
        with setting_up():  # the user's solver is no part of our time
            _compare(command, question, solution)
    return solution


_NEWLINE = ord("\n")
_BYTES_A_STEP = 2**20
_BACKWARDS = {"E": "W", "SE": "NW", "S": "N", "SW": "NE"}


class Day4:
    """A grid and the two words, with one byte for each letter. A place is an index into the grid's text.

    >>> day4 = Day4(Grid.from_rows(["SAMX", "XMAS"]), Settings(), Deadline())
    >>> day4.counts(), list(day4.lines())
    ((2, 0), [(5, 'E'), (3, 'W')])
    """

    def __init__(self, grid: Grid, settings: Settings, deadline: Deadline) -> None:
        self._cells, self._line, self._cross = _as_bytes(grid, *words_of(settings))
        self._width, self._deadline = grid.width, deadline
        self._directions: Collection[str] = settings[LINE_DIRECTIONS]

    def counts(self) -> tuple[int, int]:
        """Raises OutOfTimeError, as the other methods do."""
        expired = self._deadline.expired
        counts = kernels.engine.count_xmas(self._cells, self._width, self._line, self._cross, expired)
        if counts is None:
            raise OutOfTimeError
        if len(self._directions) == len(DIRECTIONS):
            return counts
        return sum(1 for _ in self.lines()), counts[1]

    def lines(self) -> Iterator[tuple[int, str]]:
        """The place of each line's first letter, and its direction. A palindrome is one line, not two."""
        word = self._line
        if len(word) == 1:
            yield from ((place, "E") for place in self._places(word, 1))
            return
        for forwards, backwards in _BACKWARDS.items():
            step = self._step(forwards)
            if forwards in self._directions:
                yield from ((place, forwards) for place in self._places(word, step))
            if backwards in self._directions and not (word == word[::-1] and forwards in self._directions):
                span = (len(word) - 1) * step
                yield from ((place + span, backwards) for place in self._places(word[::-1], step))

    def crosses(self) -> list[int]:
        """The place of each cross's centre."""
        falling, rising = (set(self._centres(self._step(direction))) for direction in ("SE", "SW"))
        return sorted(falling & rising)

    def _centres(self, step: int) -> Iterator[int]:
        for word in {self._cross, self._cross[::-1]}:
            yield from (place + len(word) // 2 * step for place in self._places(word, step))

    def _step(self, direction: str) -> int:
        down, right = DIRECTIONS[direction]
        return down * (self._width + 1) + right

    def _places(self, word: bytes, step: int) -> Iterator[int]:
        """Where the letters stand that far apart. A line that leaves the grid meets a newline, and ends."""
        first, *others = (re.escape(bytes([letter])) for letter in word)
        rest = b"".join(b".{%d}%s" % (step - 1, letter) for letter in others)
        pattern = re.compile(b"%s(?=%s)" % (first, rest), re.DOTALL)
        for start in range(0, len(self._cells), _BYTES_A_STEP):
            self._deadline.check()
            end = start + _BYTES_A_STEP + (len(word) - 1) * step
            yield from map(re.Match.start, pattern.finditer(self._cells, start, end))


def _as_bytes(grid: Grid, line_word: str, cross_word: str) -> tuple[bytes, bytes, bytes]:
    """The grid and the words with one byte for each letter."""
    if grid.text.isascii() and line_word.isascii() and cross_word.isascii():
        text, wanted = grid.text, set(line_word + cross_word)
        if not grid.is_plain and any(letter.lower() in text for letter in wanted):
            if any(letter in text for letter in wanted):
                text = text.upper()
            else:  # all in small letters, which need not cost a copy of the grid
                line_word, cross_word = line_word.lower(), cross_word.lower()
        return text.encode(), line_word.encode(), cross_word.encode()
    line, cross = graphemes(line_word), graphemes(cross_word)
    letters = distinct([*line, *cross])
    if len(letters) > 255 - _NEWLINE:
        raise PuzzleError(f"the line-word and cross-word have over {255 - _NEWLINE} different letters")
    byte = {letter: number for number, letter in enumerate(letters, _NEWLINE + 1)}
    cells = grid.text.translate(
        {ord(symbol): byte.get(fold(tile), 0) for symbol, tile in grid.tiles().items()}
    )
    return (
        cells.encode("latin-1"),
        bytes(byte[letter] for letter in line),
        bytes(byte[letter] for letter in cross),
    )
