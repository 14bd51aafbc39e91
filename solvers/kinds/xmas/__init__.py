"""Advent of Code 2024, day 4: XMAS along straight lines, and MAS in the shape of an X."""

from solvers.kinds.kind import Kind
from solvers.kinds.xmas import showing
from solvers.kinds.xmas.answer import XmasAnswer
from solvers.kinds.xmas.settings import SETTINGS, words_of
from solvers.kinds.xmas.solving import solve
from solvers.model.letters import GAP, fold, graphemes
from solvers.model.puzzle import Puzzle


def _fits(puzzle: Puzzle) -> bool:
    if puzzle.grid is None or puzzle.words:
        return False
    if puzzle.grid.is_plain:
        return True
    letters = {*"XMAS.", GAP, *graphemes("".join(words_of(puzzle.settings)))}
    return set(map(fold, puzzle.grid.tiles().values())) <= letters


KIND = Kind[XmasAnswer](
    "xmas",
    solve,
    settings=SETTINGS,
    fits=_fits,
    heeds_names=False,  # xmas.txt is as likely to be a word search for Christmas
    takes_words=False,
    takes_any_symbols=False,
    headline=showing.headline,
    describe=showing.describe,
    colours=showing.COLOURS,
    draw=showing.draw,
)
