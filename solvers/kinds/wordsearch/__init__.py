"""Word searches: along straight lines, along bending paths, or both."""

from solvers.kinds.kind import Kind
from solvers.kinds.wordsearch import showing
from solvers.kinds.wordsearch.answer import WordSearchAnswer, measure
from solvers.kinds.wordsearch.settings import SETTINGS, implied_settings
from solvers.kinds.wordsearch.solving import solve
from solvers.model.letters import GAP, graphemes, is_letters
from solvers.model.puzzle import Puzzle

_MOST_DOTS = 0.02  # of the cells; with more, a grid that has no words is a map


def _fits(puzzle: Puzzle) -> bool:
    if puzzle.grid is None:
        return False
    if puzzle.words:
        return True
    text = puzzle.grid.text
    strays = {GAP, "."} if text.count(".") < _MOST_DOTS * len(text) else {GAP}
    return all(map(_is_one_letter, set(puzzle.grid.tiles().values()) - strays))


def _is_one_letter(tile: str) -> bool:
    return is_letters(tile) and len(graphemes(tile)) == 1


KIND = Kind[WordSearchAnswer](
    "wordsearch",
    solve,
    settings=SETTINGS,
    fits=_fits,
    guess=(
        "no words or kind were given, so this is a guess: a word search for every dictionary word "
        "(for a Boggle board on each line, add --kind boards)"
    ),
    takes_any_symbols=False,
    implied_settings=implied_settings,
    measure=measure,
    headline=showing.headline,
    describe=showing.describe,
    colours=showing.COLOURS,
    draw=showing.draw,
)
