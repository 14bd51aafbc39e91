"""A board's answer, for people."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, pairwise

from solvers.kinds.boggle import POINTS, TOP, BoggleAnswer, ScoredBoard, ScoredWord
from solvers.kinds.boggle.rules import as_printed, board_of
from solvers.kinds.common import dictionary_in
from solvers.kinds.kind import Solution
from solvers.model.display import Mark, MarkedGrid, Remark, counted, grid_lines, place
from solvers.model.grid import DIRECTIONS, Grid
from solvers.model.letters import graphemes
from solvers.model.puzzle import Puzzle
from solvers.model.record import Cell

_ARROWS = dict(zip(DIRECTIONS.values(), "↑↗→↘↓↙←↖", strict=True))
_COLUMNS = 80


def headline(answer: BoggleAnswer) -> str:
    claimed = f"; {answer['claimed']} claimed" if "claimed" in answer else ""
    return f"{in_points(answer['score'])}, {counted(len(answer['words']), 'word')}{claimed}"


def in_points(score: int) -> str:
    """Scores are known by their digits, as 3625 is, so they take no commas.

    >>> in_points(1), in_points(3625)
    ('1 point', '3625 points')
    """
    return f"{score} point{'s' * (score != 1)}"


def on_one_line(rows: Iterable[Iterable[str]]) -> str:
    return "/".join(map("".join, rows))


def ranking(top: Sequence[ScoredBoard]) -> Iterator[str]:
    boards = [on_one_line(entry["board"]) for entry in top]
    board_width, score_width = max(map(len, boards)), len(str(top[0]["score"]))
    for rank, (board, entry) in enumerate(zip(boards, top, strict=True), 1):
        yield f"  {rank:{len(str(len(top)))}}. {board:{board_width}}  {entry['score']:{score_width}}"


def ranked(top: Sequence[ScoredBoard]) -> Remark:
    return "The best boards", [f"{on_one_line(entry['board'])} ({entry['score']})" for entry in top]


def describe(solution: Solution[BoggleAnswer]) -> Iterator[str]:
    yield headline(solution.answer)
    most_words = solution.settings.get(TOP.name)
    yield rules_line(solution.settings)
    yield from board_and_words(
        solution.grid, solution.answer, most_words if isinstance(most_words, int) else None
    )


def rules_line(settings: Mapping[str, object]) -> str:
    points = settings.get(POINTS.name)
    scoring = f"points {' '.join(map(str, points))}" if isinstance(points, list) else settings["rules"]
    shortest = f"words of {settings['min-length']} letters or more"
    return f"Rules: {scoring}, {shortest}. Dictionary: {dictionary_in(settings)}"


def board_and_words(board: Grid, answer: BoggleAnswer, most_words: int | None = None) -> Iterator[str]:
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
    yield from _traced_words(answer["words"], most_words)


def _traced_words(words: Sequence[ScoredWord], most: int | None) -> Iterator[str]:
    """The best first."""
    shown = sorted(words, key=lambda entry: -entry["points"])[:most]
    if shown:
        yield ""
        if len(shown) < len(words):
            yield f"The best {len(shown):,} of {counted(len(words), 'word')}."
        yield "Each word starts at its (row,column), and follows its arrows from tile to tile."
    for letters, group in groupby(shown, key=lambda entry: len(graphemes(entry["word"]))):
        entries = list(group)
        yield ""
        worth = counted(entries[0]["points"], "point")
        yield f"{counted(letters, 'letter')}, {worth} each, {counted(len(entries), 'word')}:"
        yield from _in_columns([f"{entry['word']} {_trace(entry['path'])}" for entry in entries])


def _trace(path: Sequence[Cell]) -> str:
    """
    >>> _trace([[0, 1], [1, 0], [1, 1]])
    '(1,2) ↙ →'
    """
    return " ".join([place(path[0]), *[_ARROWS[to[0] - at[0], to[1] - at[1]] for at, to in pairwise(path)]])


def _in_columns(items: Sequence[str]) -> Iterator[str]:
    width = max(map(len, items)) + 3
    in_a_line = max(_COLUMNS // width, 1)
    for start in range(0, len(items), in_a_line):
        yield "  " + "".join([item.ljust(width) for item in items[start : start + in_a_line]]).rstrip()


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
