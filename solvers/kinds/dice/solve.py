"""From a puzzle to its dice, and to the search or the proof that it asks for."""

from __future__ import annotations

import re
from collections import Counter
from math import isqrt

from solvers.kernels.forms import MOST_TILES, PROOF_CELLS
from solvers.kinds.boggle import SIZE, TOP
from solvers.kinds.boggle.rules import Rules, check_tiles
from solvers.kinds.boggle.solve import lines_in_time
from solvers.kinds.dice import ANY, DICE, PROVE
from solvers.kinds.dice.classes import Classes
from solvers.kinds.dice.climbs import DiceSet
from solvers.kinds.dice.proof import ProofSearch
from solvers.kinds.dice.search import BestBoardSearch
from solvers.kinds.kind import Question
from solvers.model.errors import PuzzleError
from solvers.model.letters import DIE_FACES, SQUARE_COUNTS, graphemes, is_letters, is_tile
from solvers.model.puzzle import Puzzle
from solvers.model.settings import KIND

_STRETCHES, _STRETCH_BYTES = 1000, 100


def solve(question: Question) -> BestBoardSearch | ProofSearch:
    puzzle, settings = question.puzzle, question.settings
    height, width = size = size_of(puzzle)
    if settings[PROVE] and height * width > PROOF_CELLS:
        cause = f"a board of {height}×{width} is over the proof's limit of {PROOF_CELLS} cells"
        raise PuzzleError(
            f"{cause}; leave out `prove` to search without a proof", puzzle.line_of_setting(PROVE)
        )
    rules = Rules.of(settings, size)
    words = lines_in_time(question, rules)
    sample = _sample_of_words(words)
    # A sample may lack a rare letter, and a proof must cover that too.
    dice = dice_of(puzzle, words.decode() if settings[PROVE] else sample)
    search = BestBoardSearch(DiceSet.of(dice, size, rules, sample, settings[TOP] or 1), settings)
    if not settings[PROVE]:
        return search
    return ProofSearch(search, Classes.of(search.dice_set, sample, words.count(b"\n")), words)


def _sample_of_words(lines: bytes) -> str:
    """Stretches from all through the list. Building its trie is left to the workers."""
    step = max(len(lines) // _STRETCHES, _STRETCH_BYTES)
    stretches = [lines[start : start + _STRETCH_BYTES] for start in range(0, len(lines), step)]
    return b"".join(stretches).decode(errors="ignore") if step > _STRETCH_BYTES else lines.decode()


# The dice, and the board that they fill: a puzzle's own dice, an edition's, or any letters at all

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
        if puzzle.settings[PROVE] and len(letters) > MOST_TILES:
            raise PuzzleError(f"a proof is for at most {MOST_TILES} letters, and the dictionary has more")
        return [letters[:MOST_TILES]] * (height * width)
    if name:
        return [[face.upper() for face in re.findall(".[a-z]?", die)] for die in EDITIONS[name].split()]
    grid = puzzle.required_grid()
    if grid.width != DIE_FACES:
        raise PuzzleError(
            f"a die has {DIE_FACES} faces, but these have {grid.width}", puzzle.line_of(grid.text[0])
        )
    check_tiles(puzzle, is_allowed=is_tile)
    return grid.folded().rows()
