"""Scores a file of boards in parts, which the workers share."""

from __future__ import annotations

from array import array
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate, islice
from math import isqrt, sqrt
from typing import NamedTuple

from solvers import kernels
from solvers.kinds.boards import showing
from solvers.kinds.boards.answer import BoardsAnswer, NumberedBoard
from solvers.kinds.boggle.board import as_printed, check_tiles
from solvers.kinds.boggle.rules import Rules
from solvers.kinds.boggle.scoring import Size, board_in_row, score_rows
from solvers.kinds.boggle.settings import SIZE, TOP
from solvers.kinds.boggle.solving import dictionary_cautions, lines_in_time
from solvers.kinds.solution import Question, Search, Solution
from solvers.model.errors import OutOfTimeError, PuzzleError
from solvers.model.grid import Grid
from solvers.model.puzzle import Puzzle
from solvers.model.record import LongList
from solvers.model.timing import Deadline
from solvers.search.dictionary import Dictionary, lines_of

_USUAL_TOP = 10
_MOST_WRITTEN_OUT = 100_000  # boards, in the text
_CELLS_IN_FIRST_PART, _SECONDS_A_PART = 2**15, 0.1
_LAST_PARTS, _FEW_BOARDS = 4, 2048  # parts shrink at the end, so that the workers finish together
_WRITING_SECONDS_A_SCORE = 3e-7  # kept back from the time, for the text and the record
_LAST_PARTS_SECONDS = 0.05  # how long parts that were cut short by the deadline get to come back


class Part(NamedTuple):
    start: int
    scores: array[int]
    counts: Counter[int]  # of each score
    digits: str  # the scores, with a comma and a space between them
    seconds: float


def _score_part(
    start: int, boards: Grid, size: Size, rules: Rules, seconds: float, dictionary: Dictionary
) -> Part:
    deadline = Deadline(seconds)
    scores = score_rows(boards, size, rules, dictionary, deadline)
    is_narrow = scores.typecode == "I"
    digits = kernels.engine.write_decimals(scores.tobytes()) if is_narrow else ", ".join(map(str, scores))
    return Part(start, scores, Counter(scores), digits, seconds - deadline.left())


def solve(question: Question) -> Scoring | Solution[BoardsAnswer]:
    scoring = Scoring(question)
    if len(question.puzzle.required_grid().text) > _CELLS_IN_FIRST_PART:
        return scoring
    scoring.begin(question.dictionary, question.deadline)
    scoring.run_here(question.dictionary)
    return scoring.solution()


def _size_of(puzzle: Puzzle) -> Size:
    grid = puzzle.required_grid()
    height, width = puzzle.settings[SIZE] or puzzle.board_size or (isqrt(grid.width), isqrt(grid.width))
    if height * width != grid.width:
        shape = f"a {height}×{width} board" if SIZE in puzzle.settings else "a square"
        raise PuzzleError(
            f"{grid.width} tiles do not make {shape}; part the rows with slashes, or give the size",
            puzzle.line_of(grid.text[0]),
        )
    return height, width


class Scoring(Search[BoardsAnswer, Part]):
    def __init__(self, question: Question) -> None:
        self._boards, self._size = question.puzzle.required_grid(), _size_of(question.puzzle)
        if question.puzzle.board_size is None:  # or the reader has seen to it
            check_tiles(question.puzzle)
        self._settings = question.settings
        self._rules = Rules.of(self._settings, self._size)
        lines_in_time(question, self._rules)  # a bad list is refused once, not by every task
        self._part_size = max(_CELLS_IN_FIRST_PART // self._boards.width, 1)
        self._given = self._parts_out = 0
        self._early: dict[int, Part] = {}  # parts that came back before an earlier one
        # From the first board up to the first that has no score yet.
        self._parts: list[Part] = []
        self._scores = LongList()
        self._counts = Counter[int]()
        self._lines: list[str] = []

    def begin(self, dictionary: Dictionary, deadline: Deadline) -> None:
        self._dictionary, self._deadline = dictionary, deadline
        lines_of(dictionary, self._rules.list_rules)  # the solution needs them, when time is up

    def _seconds_left(self) -> float:
        return self._deadline.left() - _LAST_PARTS_SECONDS - len(self._scores) * _WRITING_SECONDS_A_SCORE

    def next_task(self) -> Callable[[Dictionary], Part] | None:
        start, stride = self._given, self._boards.width + 1
        if start >= self._boards.height or self._seconds_left() <= 0:
            return None
        self._given += min(self._part_size, max((self._boards.height - start) // _LAST_PARTS, _FEW_BOARDS))
        self._parts_out += 1
        boards = self._boards._replace(text=self._boards.text[start * stride : self._given * stride])
        return partial(_score_part, start, boards, self._size, self._rules, self._seconds_left())

    def accept(self, result: Part) -> None:
        self._parts_out -= 1
        if result.scores:
            self._early[result.start] = result
            self._part_size = max(int(len(result.scores) * _SECONDS_A_PART / max(result.seconds, 0.01)), 1)
        while part := self._early.pop(len(self._scores), None):
            self._parts.append(part)
            self._scores += part.scores
            self._counts.update(part.counts)
            self._lines += showing.in_lines(part.digits)

    def is_over(self) -> bool:
        if self._parts_out:
            return self._seconds_left() + _LAST_PARTS_SECONDS <= 0
        return self._given >= self._boards.height or self._seconds_left() <= 0

    def progress(self) -> str:
        return f"{len(self._scores):,} of {self._boards.height:,} boards scored"

    def _top(self) -> list[NumberedBoard]:
        """Of equal boards, the first."""
        most = self._settings[TOP] or _USUAL_TOP
        found = (
            (score, part.start + index)
            for score in sorted(self._counts, reverse=True)
            for part in self._parts
            for index in _places_of(score, part)
        )
        return [
            {"board": as_printed(self._board(index)).rows(), "score": score, "index": index}
            for score, index in islice(found, most)
        ]

    def _board(self, index: int) -> Grid:
        return board_in_row(self._boards, index, self._size, self._rules)

    def solution(self) -> Solution[BoardsAnswer]:
        scores, counts = self._scores, self._counts
        if not scores:
            raise OutOfTimeError
        scores.items_as_json = ", ".join(part.digits for part in self._parts)
        mean = sum(score * count for score, count in counts.items()) / len(scores)
        answer: BoardsAnswer = {
            "count": self._boards.height,
            "scores": scores,
            "mean": mean,
            "deviation": sqrt(
                sum((score - mean) ** 2 * count for score, count in counts.items()) / len(scores)
            ),
            "lowest": min(counts),
            "median": _median(counts),
            "top": self._top(),
        }
        best = self._board(answer["top"][0]["index"])
        return Solution(
            answer,
            best,
            {**self._rules.as_settings(), "dictionary": self._dictionary.name, TOP.name: len(answer["top"])},
            decided=len(scores) == self._boards.height,
            warnings=list(
                dictionary_cautions(best, self._rules, self._dictionary, self._settings, self._deadline)
            ),
            remarks=list(
                showing.every_board(self._boards, self._size[1], scores)
                if self._boards.height <= _MOST_WRITTEN_OUT
                else [showing.SCORES_ALONE, *self._lines]
            ),
        )


def _places_of(score: int, part: Part) -> Iterator[int]:
    index = -1
    for _ in range(part.counts[score]):
        yield (index := part.scores.index(score, index + 1))


def _median(counts: Counter[int]) -> float:
    """
    >>> _median(Counter([1, 1, 2, 9])), _median(Counter([1, 2, 9]))
    (1.5, 2.0)
    """
    scores = sorted(counts)
    ends = list(accumulate(counts[score] for score in scores))
    return sum(scores[bisect_right(ends, middle)] for middle in ((ends[-1] - 1) // 2, ends[-1] // 2)) / 2
