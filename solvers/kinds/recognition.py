"""Which kind of puzzle a file holds."""

from __future__ import annotations

import re
from collections.abc import Sequence
from operator import eq

from solvers.kinds import BUILT_IN, built_in, built_in_kinds
from solvers.kinds.kind import AnyKind
from solvers.model.display import counted
from solvers.model.errors import PuzzleError, quoted
from solvers.model.grid import Grid
from solvers.model.letters import GAP, WILDCARD, fold, is_letters, is_tile
from solvers.model.puzzle import Puzzle

_LONGEST_GUESS, _SAMPLE = 60, 10_000
_OUR_DAY, _LAST_DAY = 4, 25
_FEW_LETTERS = 4
_DAY = re.compile(r"(?i)(?<![a-z])day[ _-]?(\d\d?)(?!\d)")


def hints_in(file: str = "", folder: str = "") -> tuple[str, ...]:
    """The kinds named by the name of a file, or else by that of its folder.

    >>> hints_in("indices.txt", "my-Boggle"), hints_in("dice.txt", "boggle")
    (('boggle',), ('dice',))
    """
    if not any(map(f"{file}/{folder}".lower().__contains__, BUILT_IN)):
        return ()
    named = _kinds_named_in(file) or [kind for kind in _kinds_named_in(folder) if kind.heeds_folders]
    return tuple(kind.name for kind in named)


def day_in(file: str) -> int:
    """The day of Advent of Code that a file is named after, or 0.

    >>> day_in("day07.txt"), day_in("2024_Day-4_example"), day_in("friday13.txt"), day_in("day100")
    (7, 4, 0, 0)
    """
    named = _DAY.search(file)
    return int(named[1]) if named and int(named[1]) <= _LAST_DAY else 0


def is_other_day(day: int) -> bool:
    return day not in (0, _OUR_DAY)


def _kinds_named_in(name: str) -> list[AnyKind]:
    parts = re.findall(r"[^\W\d_]+", name.lower())
    return [kind for kind in map(built_in, filter(parts.__contains__, BUILT_IN)) if kind.heeds_names]


def recognise(puzzle: Puzzle, hints: Sequence[str], day: int = 0) -> tuple[AnyKind, str]:
    """The kind of a puzzle that names none, and a warning if that is a guess. Raises PuzzleError."""
    if puzzle.words and not _has_real_words(puzzle):
        puzzle = puzzle._replace(words=())
    hinted = [
        kind
        for kind in map(built_in, hints)
        if puzzle.grid and (kind.takes_words or not puzzle.words) and kind.may_be(puzzle)
    ]
    for kind in hinted or built_in_kinds():
        if kind.fits(puzzle):
            if not (hinted or puzzle.has_sure_words) and (cause := _against_guessing(puzzle, day)):
                raise PuzzleError(
                    f"{cause}; if it is a puzzle, give its kind, or put 'Words:' above its words"
                )
            if kind.guess and not (hinted or puzzle.words) and _is_other_data(puzzle.required_grid()):
                break
            return kind, "" if hinted or puzzle.words else kind.guess
    if hinted and any(map(is_letters, puzzle.required_grid().tiles().values())):
        return hinted[-1], ""
    raise _fits_no_kind(puzzle)


def _against_guessing(puzzle: Puzzle, day: int) -> str:
    """What shows that a grid is no puzzle, if nothing shows that it is one."""
    if puzzle.grid is None or (puzzle.is_bare and not puzzle.is_table and not is_other_day(day)):
        return ""
    letters = set(filter(is_letters, map(fold, puzzle.grid.tiles().values())))
    if letters == set("XMAS") and not puzzle.words:
        return ""
    if is_other_day(day):
        return f"by its name, this is the input of day {day}, and gridsolve solves only day {_OUR_DAY}"
    if puzzle.is_table:
        return "this looks like a table, with names for its rows, and not like a puzzle"
    if len(letters) <= _FEW_LETTERS and not (puzzle.words or day or letters <= set("XMAS")):
        return f"with only {counted(len(letters), 'different letter')}, this looks like a table or a sequence"
    return ""


def _is_other_data(grid: Grid) -> bool:
    """A long strip is a list, and a grid whose letters mostly repeat their neighbours is a map of regions."""
    (short, long), sample = sorted(grid.size), "".join(grid.text[:_SAMPLE].split())
    is_map = len(set(sample)) > 2 and 2 * sum(map(eq, sample, sample[1:])) > len(sample)
    return is_map or long > max(_LONGEST_GUESS, 12 * short)


def _has_real_words(puzzle: Puzzle) -> bool:
    """A map and its moves are laid out like a grid and its words, but are written in punctuation."""
    tiles = puzzle.grid.tiles().values() if puzzle.grid else ()
    return _is_mostly_text("".join(puzzle.words[:100])) and any(map(_is_mostly_text, tiles))


def _is_mostly_text(text: str) -> bool:
    return 2 * sum(c.isalnum() or c == WILDCARD or not c.isascii() for c in text) > len(text)


def _fits_no_kind(puzzle: Puzzle) -> PuzzleError:
    grid = puzzle.required_grid()
    tiles = grid.tiles()
    not_letters = [symbol for symbol, tile in tiles.items() if not is_letters(tile) and tile != GAP]
    # Dots and blocks belong in some grids, so any other symbol is more to blame.
    odd = min(not_letters, key=lambda symbol: symbol == "." or is_tile(tiles[symbol]), default=None)
    cause = f", in which {quoted(tiles[odd])} is not a letter" if odd else ""
    return PuzzleError(
        f"no kind of puzzle takes this {grid.height}×{grid.width} grid{cause}; "
        "if it is a puzzle, give its kind or its words",
        puzzle.line_of(odd) if odd else None,
    )
