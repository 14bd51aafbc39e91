"""A board's answer, for people."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import groupby
from textwrap import wrap

from solvers.kinds.boggle.answer import BoggleAnswer
from solvers.kinds.boggle.board import as_printed, board_of
from solvers.kinds.solution import Solution
from solvers.model.grid import Grid
from solvers.model.letters import graphemes
from solvers.model.marks import Mark, MarkedGrid
from solvers.model.phrasing import counted, grid_lines
from solvers.model.puzzle import Puzzle

COLOURS = {r"^\d+ letters?, .*:$|^Claims, .*:$": "cyan", r"REFUSED: .*": "red", r"^Rules: .*": "dim"}


def headline(answer: BoggleAnswer) -> str:
    claimed = f"; {answer['claimed']} claimed" if "claimed" in answer else ""
    return f"{answer['score']} points, {counted(len(answer['words']), 'word')}{claimed}"


def describe(solution: Solution[BoggleAnswer]) -> Iterator[str]:
    yield headline(solution.answer)
    yield from board_and_words(solution.grid, solution.answer, solution.settings)


def board_and_words(board: Grid, answer: BoggleAnswer, settings: Mapping[str, object]) -> Iterator[str]:
    shortest = f"words of {settings['min-length']} letters or more"
    yield f"Rules: {settings['rules']}, {shortest}. Dictionary: {settings['dictionary']}"
    yield ""
    yield from grid_lines(as_printed(board))
    if "claims" in answer:
        yield ""
        yield f"Claims, worth {counted(answer['claimed'], 'point')}:"
        for claim in answer["claims"]:
            verdict = (
                f"REFUSED: {claim['refused']}" if claim["refused"] else counted(claim["points"], "point")
            )
            yield f"  {claim['word']:16}  {verdict}"
    for letters, group in groupby(answer["words"], key=lambda entry: len(graphemes(entry["word"]))):
        entries = list(group)
        yield ""
        worth = counted(entries[0]["points"], "point")
        yield f"{counted(letters, 'letter')}, {worth} each, {counted(len(entries), 'word')}:"
        words = " ".join(entry["word"] for entry in entries)
        yield from wrap(words, 78, initial_indent="  ", subsequent_indent="  ", break_long_words=False)


def draw(puzzle: Puzzle, answer: BoggleAnswer) -> MarkedGrid:
    return draw_board(as_printed(board_of(puzzle)[0]), answer)


def draw_board(board: Grid, answer: BoggleAnswer) -> MarkedGrid:
    marks = [Mark(entry["word"], str(entry["points"]), [entry["path"]]) for entry in answer["words"]]
    return MarkedGrid(board, marks, overlaid=False, remarks=list(_claims_in_brief(answer)))


def _claims_in_brief(answer: BoggleAnswer) -> Iterator[tuple[str, str]]:
    claims = answer.get("claims", ())
    if refused := [f"{claim['word']} ({claim['refused']})" for claim in claims if claim["refused"]]:
        yield "Claims refused", ", ".join(refused)
    if allowed := [f"{claim['word']} ({claim['points']})" for claim in claims if not claim["refused"]]:
        yield f"Claims, worth {counted(answer['claimed'], 'point')}", ", ".join(allowed)
