"""Sets of dice, and the boards that they fill: a puzzle's own dice, an edition's, or any letters at all."""

from __future__ import annotations

import re
from collections import Counter
from math import isqrt

from solvers.kernels.forms import MOST_TILES
from solvers.kinds.boggle.board import check_tiles
from solvers.kinds.boggle.settings import SIZE
from solvers.kinds.dice.settings import ANY, DICE
from solvers.model.errors import PuzzleError
from solvers.model.letters import DIE_FACES, SQUARE_COUNTS, graphemes, is_letters
from solvers.model.puzzle import Puzzle
from solvers.model.settings import KIND

_LONGEST_SIDE, _USUAL_SIZE = 6, (4, 4)

# `new` is the set of the best-board challenge. The others are as collectors list them; printings vary.
EDITIONS = {
    "new": """AAEEGN ELRTTY AOOTTW ABBJOO EHRTVW CIMOTU DISTTY EIOSST
              DELRVY ACHOPS HIMNQuU EEINSU EEGHNW AFFKPS HLNNRZ DEILRX""",
    "classic": """AACIOT ABILTY ABJMOQu ACDEMP ACELRS ADENVZ AHMORS BIFORX
                  DENOSW DKNOTU EEFHIY EGKLUY EGINTV EHINPS ELPSTU GILRUW""",
    "big": """AAAFRS AAEEEE AAFIRS ADENNN AEEEEM AEEGMU AEGMNN AFIRSY BJKQuXZ CCENST CEIILT CEIPST DDHNOT
              DHHLOR DHHLOR DHLNOR EIIITT CEILPT EMOTTT ENSSSU FIPRSY GORRVW IPRRRY NOOTUW OOOTTU""",
    "super": """AAAFRS AAEEEE AAEEOO AAFIRS ABDEIO ADENNN AEEEEM AEEGMU AEGMNN AEILMN AEINOU AFIRSY
                QuInThErHeAn BBJKXZ CCENST CDDLNN CEIITT CEIPST CFGNUY DDHNOT DHHLOR DHHNOW DHLNOR EHILRS
                EIILST EILPST EIO### EMTTTO ENSSSU GORRVW HIRSTV HOPRST IPRSYY JKQuWXZ NOOTUW OOOTTU""",
}


def size_of(puzzle: Puzzle) -> tuple[int, int]:
    """The rows and columns of the board to fill. Raises PuzzleError."""
    name, line = puzzle.settings[DICE], puzzle.line_of_setting(SIZE)
    count = None if name == ANY else len(EDITIONS[name].split()) if name else puzzle.required_grid().height
    if SIZE in puzzle.settings:
        height, width = puzzle.settings[SIZE]
        if max(height, width) > _LONGEST_SIDE:
            raise PuzzleError(f"a board of {height}×{width} is over the search's limit of 6×6", line)
        if count not in (None, height * width):
            raise PuzzleError(f"{count} dice do not fill a board of {height}×{width}", line)
        return height, width
    if count is None:
        return _USUAL_SIZE
    if count not in SQUARE_COUNTS:
        raise _no_square(count, is_told=KIND in puzzle.settings)
    return isqrt(count), isqrt(count)


def _no_square(count: int, is_told: bool) -> PuzzleError:
    ways = ["list 9, 16, 25 or 36, one a line"]
    height = max(side for side in range(1, isqrt(count) + 1) if count % side == 0)
    if count // height <= _LONGEST_SIDE:
        ways.append(f"say `size: {height}x{count // height}`")
    if not is_told:
        ways.append("say `kind: boggle` if this is a board")
    return PuzzleError(f"{count} dice make no square board; {', or '.join(ways)}")


def dice_of(puzzle: Puzzle, sample: str = "") -> list[list[str]]:
    """The faces of each die, in capitals. With `any`, each has all the letters of a sample of words."""
    name = puzzle.settings[DICE]
    if name and puzzle.grid and puzzle.states(DICE):
        raise PuzzleError(
            "an edition is named and dice are listed too; keep one", puzzle.line_of_setting(DICE)
        )
    if name == ANY:
        height, width = size_of(puzzle)
        letters = [letter for letter, _ in Counter(graphemes(sample)).most_common() if is_letters(letter)]
        return [letters[:MOST_TILES]] * (height * width)
    if name:
        return [[face.upper() for face in re.findall(".[a-z]?", die)] for die in EDITIONS[name].split()]
    grid = puzzle.required_grid()
    if grid.width != DIE_FACES:
        raise PuzzleError(
            f"a die has {DIE_FACES} faces, but these have {grid.width}", puzzle.line_of(grid.text[0])
        )
    check_tiles(puzzle)
    return grid.folded().rows()
