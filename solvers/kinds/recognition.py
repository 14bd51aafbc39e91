"""Which kind of puzzle a file holds."""

from __future__ import annotations

import re
from collections.abc import Sequence

from solvers.kinds import KINDS, Kind, has_two_letter_tile, kind_named
from solvers.model.errors import PuzzleError, quoted
from solvers.model.letters import WILDCARD, is_letters, is_tile
from solvers.model.puzzle import Puzzle

_HINTS = "|".join(kind.name for kind in KINDS.values() if kind.heeds_names)
_HINT = re.compile(rf"(?<![^\W\d_])({_HINTS})(?![^\W\d_])")  # with no letter on either side


def hints_in(*names: str) -> tuple[str, ...]:
    """The kinds named by the first of these names that names any.

    >>> hints_in("indices.txt", "my-Boggle"), hints_in("dice.txt", "boggle")
    (('boggle',), ('dice',))
    """
    for name in names:
        if named := _HINT.findall(name.lower()):
            return tuple(kind for kind in KINDS if kind in named)
    return ()


def recognise(puzzle: Puzzle, hints: Sequence[str]) -> tuple[Kind, str]:
    """The kind of a puzzle, and a warning if that is a guess."""
    if "kind" in puzzle.settings:
        return kind_named(puzzle.settings["kind"], puzzle.setting_lines.get("kind")), ""
    if puzzle.grid is None and "dice" in puzzle.settings:
        return KINDS["dice"], ""
    grid = puzzle.required_grid()
    has_words = puzzle.words and _is_mostly_text("".join(puzzle.words[:100]))
    if has_words and any(map(_is_mostly_text, grid.tiles().values())):
        return KINDS["boggle" if "boggle" in hints or has_two_letter_tile(grid) else "wordsearch"], ""
    for kind in map(KINDS.__getitem__, hints or KINDS):
        if kind.resembles(grid, puzzle.settings):
            return kind, "" if hints else kind.guess
    if hints and any(map(is_letters, grid.tiles().values())):
        return KINDS[hints[-1]], ""
    odd = next((symbol for symbol, tile in grid.tiles().items() if tile != "." and not is_tile(tile)), None)
    odd = odd or next(symbol for symbol, tile in grid.tiles().items() if not is_letters(tile))
    raise PuzzleError(
        f"no kind of puzzle takes this {grid.height}×{grid.width} grid, in which {quoted(grid.tiles()[odd])}"
        " is not a letter; if it is a puzzle, give its kind or its words",
        puzzle.line_of(odd),
    )


def _is_mostly_text(text: str) -> bool:
    """A map and its moves are laid out like a grid and its words, but in punctuation."""
    return 2 * sum(c.isalnum() or c == WILDCARD or not c.isascii() for c in text) > len(text)
