"""The search for the best board: its dice, and its runs until they converge or time runs out."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from math import isqrt
from random import Random, SystemRandom
from typing import NamedTuple

from more_itertools import flatten, sliced

from solvers.kernels.forms import MOST_TILES, Rank, RankedRoll, Roll
from solvers.kinds.boggle import SIZE, TOP, BoggleAnswer
from solvers.kinds.boggle.rules import Rules, as_printed, check_tiles
from solvers.kinds.boggle.show import in_points
from solvers.kinds.boggle.solve import dictionary_cautions, lines_in_time, solve_board
from solvers.kinds.dice import ANY, DICE, RUNS, SEED, DiceAnswer
from solvers.kinds.dice.climbs import Climb, DiceSet, Run, best_boards
from solvers.kinds.kind import Question, Search, Solution
from solvers.model.errors import PuzzleError
from solvers.model.letters import DIE_FACES, SQUARE_COUNTS, graphemes, is_letters
from solvers.model.puzzle import Puzzle
from solvers.model.settings import KIND
from solvers.model.timing import TASK_SECONDS, Deadline
from solvers.search.dictionary import Dictionary, lines_of

_LAST_TASKS_SECONDS = 0.03  # how long tasks that were cut short by the deadline get to come back
_LISTING_SECONDS = 1.0  # only boards of very few letters, with a list made to match, need it
_STRETCHES, _STRETCH_BYTES = 1000, 100


class ClimbTask(NamedTuple):
    run: int
    number: int
    climb: Climb
    boards_scored: int = 0


def _climb_on(dice_set: DiceSet, task: ClimbTask, seconds: float, dictionary: Dictionary) -> ClimbTask:
    return ClimbTask(task.run, task.number, *task.climb.go_on(dice_set, dictionary, seconds))


def _sample_of_words(lines: bytes) -> str:
    """Stretches from all through the list. Building its trie is left to the workers."""
    step = max(len(lines) // _STRETCHES, _STRETCH_BYTES)
    stretches = [lines[start : start + _STRETCH_BYTES] for start in range(0, len(lines), step)]
    return b"".join(stretches).decode(errors="ignore") if step > _STRETCH_BYTES else lines.decode()


def solve(question: Question) -> BestBoardSearch:
    return BestBoardSearch(question)


class BestBoardSearch(Search[DiceAnswer, ClimbTask]):
    """The runs come one after another, each with an equal share of the time that is left."""

    def __init__(self, question: Question) -> None:
        self._settings = settings = question.settings
        size = size_of(question.puzzle)
        rules = Rules.of(settings, size)
        sample = _sample_of_words(lines_in_time(question, rules))
        self._dice_set = DiceSet.of(dice_of(question.puzzle, sample), size, rules, sample, settings[TOP] or 1)
        self._seed = settings[SEED] if SEED in settings else SystemRandom().randrange(10**9)
        self._runs_asked = settings[RUNS]
        self._runs: list[Run] = []
        self._tasks_out = self._boards_scored = 0

    def begin(self, dictionary: Dictionary, deadline: Deadline) -> None:
        self._dictionary, self._deadline = dictionary, deadline
        self._begin_run()
        lines_of(dictionary, self._dice_set.rules.list_rules)  # the solution needs them, when time is up

    @property
    def _runs_to_come(self) -> int:
        return (self._runs_asked or 1) - len(self._runs)

    def _begin_run(self) -> None:
        self._run_deadline = self._deadline.after(
            (self._deadline.left() - _LAST_TASKS_SECONDS) / self._runs_to_come
        )
        self._runs.append(Run(self._dice_set, f"{self._seed}/{len(self._runs)}"))
        self._tasks_out = 0

    def _run_is_over(self) -> bool:
        grace = _LAST_TASKS_SECONDS if self._tasks_out else 0
        return self._runs[-1].converged or self._run_deadline.left() + grace <= 0

    def is_over(self) -> bool:
        while self._run_is_over():
            if not self._runs_to_come:
                return True
            self._begin_run()
        return False

    def next_task(self) -> Callable[[Dictionary], ClimbTask] | None:
        if self.is_over() or self._run_deadline.expired() or not (climb := self._runs[-1].next_climb()):
            return None
        self._tasks_out += 1
        task = ClimbTask(len(self._runs), *climb)
        return partial(_climb_on, self._dice_set, task, min(TASK_SECONDS, self._run_deadline.left()))

    def accept(self, result: ClimbTask) -> None:
        self._boards_scored += result.boards_scored
        if result.run == len(self._runs):
            self._tasks_out -= 1
            self._runs[-1].accept(result.number, result.climb)

    def progress(self) -> str:
        run = f"run {len(self._runs)} of {self._runs_asked}, " if self._runs_asked else ""
        points = max((rank[0] for rank, _ in self._runs[-1].best()), default=0)
        return f"{run}best so far {in_points(points)}, {self._boards_scored:,} boards scored"

    def _solved(self, roll: Roll) -> Solution[BoggleAnswer]:
        listing = Deadline(max(self._deadline.left(), _LISTING_SECONDS))
        return solve_board(self._dice_set.board(roll), self._dice_set.rules, self._dictionary, listing)

    def _best_of(self, run: Run, number: int) -> Sequence[RankedRoll]:
        """A run that got no time has just a roll of the dice."""
        if best := run.best():
            return best
        roll = self._dice_set.rolled(Random(f"{self._seed}/{number}"))
        answer = self._solved(roll).answer
        return [((answer["score"], len(answer["words"]), 0), roll)]

    def solution(self) -> Solution[DiceAnswer]:
        dice_set, given = self._dice_set, self._settings
        of_runs = [self._best_of(run, number) for number, run in enumerate(self._runs)]
        top = best_boards(flatten(of_runs), dice_set.boards_wanted, dice_set)
        rank, roll = top[0]
        listed = self._solved(roll)
        answer: DiceAnswer = {
            "score": listed.answer["score"],
            "words": listed.answer["words"],
            "board": as_printed(listed.grid).rows(),
            "boards_scored": self._boards_scored,
            "converged": all(run.converged for run in self._runs),
        }

        def score(other: Rank) -> int:
            """A rank falls short if its board outgrew the scorer."""
            return answer["score"] if other == rank else other[0]

        if given[DICE] != ANY:
            answer["dice"] = list(sliced(list(roll[1]), dice_set.size[1]))
        if TOP in given:
            answer["top"] = [
                {"board": as_printed(dice_set.board(roll)).rows(), "score": score(rank)} for rank, roll in top
            ]
        if self._runs_asked:
            answer["runs"] = [score(best[0][0]) for best in of_runs]
            answer["mean"] = sum(answer["runs"]) / len(of_runs)
        settings = {
            **listed.settings,
            SEED.name: self._seed,
            **self._settings.given(RUNS, TOP),
        }
        cautions = dictionary_cautions(
            listed.grid,
            dice_set.rules,
            self._dictionary,
            given,
            Deadline(self._deadline.left() + _LISTING_SECONDS / 4),
        )
        return Solution(answer, listed.grid, settings, decided=listed.decided, warnings=list(cautions))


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
