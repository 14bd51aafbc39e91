"""Sets of dice: a puzzle's own, or an edition's."""

from __future__ import annotations

import re

from solvers.kinds.boggle.board import check_tiles
from solvers.kinds.dice.settings import DICE
from solvers.model.errors import PuzzleError
from solvers.model.letters import SQUARE_COUNTS
from solvers.model.puzzle import Puzzle

FACES = 6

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


def dice_of(puzzle: Puzzle) -> list[list[str]]:
    """The faces of each die, in capitals."""
    if name := puzzle.settings[DICE]:
        if puzzle.grid and puzzle.states(DICE):
            raise PuzzleError(
                "an edition is named and dice are listed too; keep one", puzzle.line_of_setting(DICE)
            )
        edition = EDITIONS[name].split()
        return [[face.upper() for face in re.findall(".[a-z]?", die)] for die in edition]
    grid = puzzle.required_grid()
    if grid.height not in SQUARE_COUNTS:
        raise PuzzleError(f"{grid.height} dice make no square board; list 9, 16, 25 or 36, one a line")
    if grid.width != FACES:
        raise PuzzleError(
            f"a die has {FACES} faces, but these have {grid.width}", puzzle.line_of(grid.text[0])
        )
    check_tiles(puzzle)
    return grid.folded().rows()
