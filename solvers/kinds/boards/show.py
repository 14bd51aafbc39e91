"""The scores of many boards, for people."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from solvers.kinds.boards import BoardsAnswer
from solvers.kinds.boggle.show import in_points, on_one_line, ranked, ranking, rules_line
from solvers.kinds.kind import Solution
from solvers.model.display import MarkedGrid, counted
from solvers.model.grid import Grid
from solvers.model.puzzle import Puzzle

SCORES_ALONE = "Every score, in the order of the boards:"
_COLUMNS = 160


def headline(answer: BoardsAnswer) -> str:
    scored, boards = len(answer["scores"]), counted(answer["count"], "board")
    count = boards if scored == answer["count"] else f"{scored:,} of {boards}"
    best = answer["top"][0]
    return (
        f"{count}, mean {answer['mean']:.1f}; best {on_one_line(best['board'])}: {in_points(best['score'])}"
    )


def describe(solution: Solution[BoardsAnswer]) -> Iterator[str]:
    answer = solution.answer
    yield headline(answer)
    yield (
        f"Spread: from {answer['lowest']} to {answer['top'][0]['score']}, median {answer['median']:.10g}, "
        f"standard deviation {answer['deviation']:.1f}"
    )
    yield rules_line(solution.settings)
    yield ""
    yield "The best boards:"
    for line, entry in zip(ranking(answer["top"]), answer["top"], strict=True):
        yield f"{line}  board {entry['index'] + 1:,}"
    yield ""


def every_board(boards: Grid, width: int, scores: Sequence[int]) -> Iterator[str]:
    """In a form that can be read again as a file of boards."""
    yield "Every score:"
    tiles = str.maketrans(dict(boards.stand_ins))
    rows = [slice(start, start + width) for start in range(0, boards.width, width)]
    for line, score in zip(boards.text.split("\n"), scores, strict=False):
        yield f"  {'/'.join(map(line.__getitem__, rows)).translate(tiles)}: {score}"


def in_lines(scores: str) -> Iterator[str]:
    """The scores alone, for so many boards that writing them out would take as long as scoring them."""
    start = 0
    while (end := scores.find(" ", start + _COLUMNS)) > 0:
        yield "  " + scores[start : end - 1]
        start = end + 1
    yield "  " + scores[start:]


def draw(puzzle: Puzzle, answer: BoardsAnswer) -> MarkedGrid:
    return MarkedGrid(Grid.from_rows(answer["top"][0]["board"]), [], remarks=[ranked(answer["top"])])
