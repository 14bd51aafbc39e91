"""The scores of many boards. Those of a file are worked out in parts, which the workers share."""

from __future__ import annotations

import unicodedata
from array import array
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate, islice
from math import isqrt, sqrt
from typing import NamedTuple

from more_itertools import sliced

from solvers import kernels
from solvers.kernels.forms import MOST_CELLS, MOST_TILES, TOO_BIG
from solvers.kinds.boards import BoardsAnswer, NumberedBoard, show
from solvers.kinds.boggle import SIZE, TOP
from solvers.kinds.boggle.rules import Rules, as_printed, check_tiles
from solvers.kinds.boggle.solve import dictionary_cautions, lines_in_time, solve_board
from solvers.kinds.kind import Question, Search, Solution
from solvers.model.errors import OutOfTimeError, PuzzleError, quoted
from solvers.model.grid import Grid
from solvers.model.letters import fold, graphemes
from solvers.model.puzzle import Puzzle
from solvers.model.record import LongList
from solvers.model.settings import Settings
from solvers.model.timing import Deadline, Pace
from solvers.search.dictionary import Dictionary, lexicon_of, lines_of

_USUAL_TOP = 10
_MOST_WRITTEN_OUT = 100_000  # boards, in the text
_CELLS_IN_FIRST_PART = 2**15
_WRITING_SECONDS_A_SCORE = 3e-7  # kept back from the time, for the text and the record
_LAST_PARTS_SECONDS = 0.05  # how long parts that were cut short by the deadline get to come back


class ScoredPart(NamedTuple):
    start: int
    scores: array[int]
    counts: Counter[int]  # of each score
    digits: str  # the scores, with a comma and a space between them
    seconds: float


def _score_part(
    start: int, boards: Grid, size: Size, rules: Rules, seconds: float, dictionary: Dictionary
) -> ScoredPart:
    deadline = Deadline(seconds)
    scores = score_rows(boards, size, rules, dictionary, deadline)
    is_narrow = scores.typecode == "I"
    digits = kernels.engine.write_decimals(scores.tobytes()) if is_narrow else ", ".join(map(str, scores))
    return ScoredPart(start, scores, Counter(scores), digits, seconds - deadline.left())


def solve(question: Question) -> Scoring | Solution[BoardsAnswer]:
    scoring = Scoring(question)
    if len(question.puzzle.required_grid().text) > _CELLS_IN_FIRST_PART:
        return scoring
    return scoring.solved_here(question.dictionary, question.deadline)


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


class Scoring(Search[BoardsAnswer, ScoredPart]):
    def __init__(self, question: Question) -> None:
        self._boards, self._size = question.puzzle.required_grid(), _size_of(question.puzzle)
        if question.puzzle.board_size is None:  # or the reader has seen to it
            check_tiles(question.puzzle)
        self._settings = question.settings
        self._rules = Rules.of(self._settings, self._size)
        lines_in_time(question, self._rules)  # a bad list is refused once, not by every task
        self._pace = Pace(max(_CELLS_IN_FIRST_PART // self._boards.width, 1))
        self._given = self._parts_out = 0
        self._early: dict[int, ScoredPart] = {}  # parts that came back before an earlier one
        # From the first board up to the first that has no score yet.
        self._parts: list[ScoredPart] = []
        self._scores = LongList()
        self._counts = Counter[int]()
        self._lines: list[str] = []

    def begin(self, dictionary: Dictionary, deadline: Deadline) -> None:
        self._dictionary, self._deadline = dictionary, deadline
        lines_of(dictionary, self._rules.list_rules)  # the solution needs them, when time is up

    def _seconds_left(self) -> float:
        return self._deadline.left() - _LAST_PARTS_SECONDS - len(self._scores) * _WRITING_SECONDS_A_SCORE

    def next_task(self) -> Callable[[Dictionary], ScoredPart] | None:
        start, stride = self._given, self._boards.width + 1
        if start >= self._boards.height or self._seconds_left() <= 0:
            return None
        self._given += self._pace.size(self._boards.height - start)
        self._parts_out += 1
        boards = self._boards._replace(text=self._boards.text[start * stride : self._given * stride])
        return partial(_score_part, start, boards, self._size, self._rules, self._seconds_left())

    def accept(self, result: ScoredPart) -> None:
        self._parts_out -= 1
        if result.scores:
            self._early[result.start] = result
            self._pace.learn(len(result.scores), result.seconds)
        while part := self._early.pop(len(self._scores), None):
            self._parts.append(part)
            self._scores += part.scores
            self._counts.update(part.counts)
            self._lines += show.in_lines(part.digits)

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
                show.every_board(self._boards, self._size[1], scores)
                if self._boards.height <= _MOST_WRITTEN_OUT
                else [show.SCORES_ALONE, *self._lines]
            ),
        )


def _places_of(score: int, part: ScoredPart) -> Iterator[int]:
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


# Scoring many boards at once

Size = tuple[int, int]


def score_boards(boards: Sequence[str], dictionary: Dictionary, settings: Settings) -> list[int]:
    """Each board is the letters of a square, row after row."""
    if grid := _as_plain_rows(boards):
        return _score_squares(grid, dictionary, settings)
    tiles = [_tiles_of(board) for board in boards]
    scores = {
        cells: iter(
            _score_squares(Grid.from_rows([row for row in tiles if len(row) == cells]), dictionary, settings)
        )
        for cells in set(map(len, tiles))
    }
    return [next(scores[len(row)]) for row in tiles]


def _as_plain_rows(boards: Sequence[str]) -> Grid | None:
    """If they are squares of one size in ASCII, which takes no look at each in Python."""
    text, cells = "\n".join(boards) + "\n", len(boards[0]) if boards else 0
    is_even = len(text) == len(boards) * (cells + 1) and text[cells :: cells + 1] == "\n" * len(boards)
    is_plain = is_even and text.isascii() and text.count("\n") == len(boards)
    return Grid(text, cells, {}) if is_plain and 0 < isqrt(cells) ** 2 == cells else None


def _tiles_of(board: str) -> Sequence[str]:
    tiles = graphemes(unicodedata.normalize("NFC", board))
    if not 0 < isqrt(len(tiles)) ** 2 == len(tiles) or "\n" in board:
        raise PuzzleError(
            f"the board {quoted(board)} is not a square;"
            " write its letters with nothing between them, and q for Qu"
        )
    return tiles


def _score_squares(boards: Grid, dictionary: Dictionary, settings: Settings) -> list[int]:
    size = isqrt(boards.width), isqrt(boards.width)
    return score_rows(boards, size, Rules.of(settings, size), dictionary, Deadline()).tolist()


def score_rows(
    boards: Grid, size: Size, rules: Rules, dictionary: Dictionary, deadline: Deadline
) -> array[int]:
    """Each row of the grid is a board of that size. If time runs out, there are fewer scores than boards."""
    faces = boards.tiles()
    check_tiles(Puzzle(boards), faces)
    tiles = {symbol: rules.tile(fold(face)) for symbol, face in faces.items()}
    if boards.width <= MOST_CELLS and len(tiles) <= MOST_TILES:
        game = rules.game(lexicon_of(dictionary, rules.list_rules), tiles.values(), size)
        scores = array(
            "I", kernels.engine.score_boards(game, _numbered(boards, list(tiles)), deadline.expired)[0]
        )
    else:
        scores = array("I", [TOO_BIG]) * boards.height
    if TOO_BIG.to_bytes(4, "little") not in scores.tobytes():
        return scores
    all_scores = array("Q")
    for number, score in enumerate(scores):
        if score == TOO_BIG:
            solution = solve_board(board_in_row(boards, number, size, rules), rules, dictionary, deadline)
            if not solution.decided or deadline.expired():
                break
            score = solution.answer["score"]
        all_scores.append(score)
    return all_scores


def _numbered(boards: Grid, symbols: Sequence[str]) -> bytes:
    """The place of each cell's symbol among these."""
    if boards.text.isascii():
        table = bytes.maketrans("".join(symbols).encode(), bytes(range(len(symbols))))
        return boards.text.encode().translate(table, b"\n")
    numbers = {symbol: number for number, symbol in enumerate(symbols)}
    return boards.text.translate(str.maketrans({**numbers, "\n": None})).encode("latin-1")


def board_in_row(boards: Grid, number: int, size: Size, rules: Rules) -> Grid:
    start = number * (boards.width + 1)
    rows = sliced(boards.text[start : start + boards.width], size[1])
    return Grid("\n".join([*rows, ""]), size[1], boards.stand_ins).folded().with_tiles(rules.tile)
