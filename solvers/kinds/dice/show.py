"""The best board, for people."""

from __future__ import annotations

from collections.abc import Iterator

from solvers.kinds.boggle import show as boggle
from solvers.kinds.dice import DiceAnswer
from solvers.kinds.kind import Solution
from solvers.model.display import MarkedGrid, counted
from solvers.model.grid import Grid
from solvers.model.puzzle import Puzzle


def headline(answer: DiceAnswer) -> str:
    mean = f"; mean {answer['mean']:.1f}" if "mean" in answer else ""
    return f"{boggle.on_one_line(answer['board'])}: {boggle.headline(answer)}{mean}"


def describe(solution: Solution[DiceAnswer]) -> Iterator[str]:
    answer = solution.answer
    yield headline(answer)
    ending = "Converged" if answer["converged"] else "Stopped without converging"
    yield f"{ending} after {counted(answer['boards_scored'], 'board')}, with seed {solution.settings['seed']}"
    if "runs" in answer:
        yield f"Runs: {', '.join(map(str, answer['runs']))}"
    if "dice" in answer:
        rows = [" ".join(str(die + 1) for die in row) for row in answer["dice"]]
        yield f"Dice, counted from 1: {' / '.join(rows)}"
    yield boggle.rules_line(solution.settings)
    if "top" in answer:
        yield ""
        yield "The best boards, not counting turned and mirrored ones:"
        yield from boggle.ranking(answer["top"])
    yield from boggle.board_and_words(solution.grid, answer)
    yield ""
    yield boggle.in_points(answer["score"])


def draw(puzzle: Puzzle, answer: DiceAnswer) -> MarkedGrid:
    return boggle.draw_board(Grid.from_rows(answer["board"]), answer)
