"""Advent of Code 2024, day 4: XMAS along straight lines, and MAS in the shape of an X."""

import unicodedata
from typing import TypedDict

from solvers.kinds.common import LINE_DIRECTIONS
from solvers.kinds.kind import Kind, parts_in
from solvers.model import limits
from solvers.model.display import MARKED_GRID_COLOURS
from solvers.model.letters import GAP, fold, graphemes, unbroken
from solvers.model.puzzle import Puzzle
from solvers.model.record import Cell, PlacedLine
from solvers.model.settings import Command, Setting, Settings, switch, whole_number


def _word(text: str) -> str:
    word = unbroken(unicodedata.normalize("NFC", text))
    if not 0 < len(word) <= limits.WORD_LETTERS:
        raise ValueError(f"write a word of 1 to {limits.WORD_LETTERS:,} letters")
    return word


LINE_WORD = Setting("line-word", _word, "XMAS", "the word of part 1 (default: XMAS)", form="WORD")
CROSS_WORD = Setting(
    "cross-word", _word, "MAS", "the word of part 2, of odd length (default: MAS)", form="WORD"
)
MATCHES = switch("matches", False, "say where each match is")
AGAINST = Setting[Command | None](
    "against",
    Command.parse,
    None,
    "run your own solver too, on standard input or the file {}, and find a small grid on which it differs",
    form="COMMAND",
    flag_only=True,
)
AGAINST_PART = Setting(
    "against-part",
    whole_number(1, 2),
    1,
    "the part that it answers, if it prints one number (default: 1)",
    form="1|2",
    flag_only=True,
)
SETTINGS = (LINE_WORD, CROSS_WORD, LINE_DIRECTIONS, MATCHES, AGAINST, AGAINST_PART)


def words_of(settings: Settings) -> tuple[str, str]:
    return fold(settings[LINE_WORD]), fold(settings[CROSS_WORD])


class Matches(TypedDict):
    lines: list[PlacedLine]
    crosses: list[Cell]  # their centres


class _WithMatches(TypedDict, total=False):
    matches: Matches


class XmasAnswer(_WithMatches):
    part1: int | None  # None if time ran out
    part2: int | None


def _fits(puzzle: Puzzle) -> bool:
    if puzzle.grid is None or puzzle.words:
        return False
    if puzzle.grid.is_plain:
        return True
    letters = {*"XMAS.", GAP, *graphemes("".join(words_of(puzzle.settings)))}
    return set(map(fold, puzzle.grid.tiles().values())) <= letters


XMAS = Kind[XmasAnswer](
    "xmas",
    **parts_in(__name__),
    settings=SETTINGS,
    fits=_fits,
    heeds_names=False,  # xmas.txt is as likely to be a word search for Christmas
    takes_words=False,
    takes_any_symbols=False,
    colours={**MARKED_GRID_COLOURS, r"^Part \d: .*": "bold", r"^Your solver differs.*": "red"},
)
