"""One restart of the search: a roll of the dice, annealed in short tasks."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from math import isqrt
from random import Random
from typing import NamedTuple

from solvers import kernels
from solvers.kernels.forms import Cooling, Dice, Rank, Roll
from solvers.kinds.boggle.rules import Rules
from solvers.model.deadline import Deadline
from solvers.search.dictionary import Dictionary, lexicon_of

_BAG_SIZE = 200


class DiceSet(NamedTuple):
    """What all the climbs of one puzzle share."""

    rules: Rules
    tiles: Sequence[str]
    faces: Sequence[Sequence[int]]  # of each die, as tile numbers
    dice: Dice

    @classmethod
    def of(cls, dice: Sequence[Sequence[str]], rules: Rules, dictionary: Dictionary) -> DiceSet:
        tiles = sorted({rules.tile(face) for die in dice for face in die})
        faces = [[tiles.index(rules.tile(face)) for face in die] for die in dice]
        showing = [
            sum(1 << number for number, die in enumerate(faces) if tile in die) for tile in range(len(tiles))
        ]
        return cls(rules, tiles, faces, Dice(array("Q", showing).tobytes(), _bag(tiles, dictionary)))

    @property
    def side(self) -> int:
        return isqrt(len(self.faces))


def _bag(tiles: Sequence[str], dictionary: Dictionary) -> bytes:
    """Each tile at least once, and more often the more that the dictionary's words use it."""
    words = lexicon_of(dictionary).words
    sample = " ".join(words[:: 1 + len(words) // 10_000])
    uses = [sample.count(tile) for tile in tiles]
    copies = (1 + _BAG_SIZE * count // max(sum(uses), 1) for count in uses)
    return b"".join(bytes([tile]) * count for tile, count in enumerate(copies))


def _temperatures(cells: int) -> tuple[float, float]:
    """Hot and cold, found by trial. On a larger board one move sways the score less, and more of the board
    is astray at any moment, so it starts cooler and has to cool further."""
    hot = 0.51 / cells
    return hot, hot * min(0.55, 9 / cells)


class Climb(NamedTuple):
    cooling: Cooling
    roll: Roll
    move: int
    best_roll: Roll
    best: Rank

    @classmethod
    def start(cls, dice_set: DiceSet, seed: str, moves: int) -> Climb:
        rng = Random(seed)
        dice = rng.sample(range(len(dice_set.faces)), len(dice_set.faces))
        roll = bytes(rng.choice(dice_set.faces[die]) for die in dice), bytes(dice)
        cooling = Cooling(rng.getrandbits(63), moves, *_temperatures(len(dice)))
        return cls(cooling, roll, 0, roll, (0, 0, 0))

    @property
    def is_finished(self) -> bool:
        return self.move == self.cooling.moves

    def go_on(self, dice_set: DiceSet, dictionary: Dictionary, seconds: float) -> tuple[Climb, int]:
        """The climb after one more task, and the boards scored in it. Where it pauses changes nothing."""
        game = dice_set.rules.game(
            lexicon_of(dictionary, dice_set.rules.list_rules), dice_set.tiles, (dice_set.side, dice_set.side)
        )
        roll, move, best_roll, best, scored = kernels.engine.anneal(
            game, dice_set.dice, self.cooling, self.roll, self.move, Deadline(seconds).expired
        )
        if best <= self.best:
            best_roll, best = self.best_roll, self.best
        return Climb(self.cooling, roll, move, best_roll, best), scored

    def ranked(self, dice_set: DiceSet, dictionary: Dictionary) -> Climb:
        """Scores the first roll of a climb that got no time."""
        if self.move:
            return self
        standing_still = self._replace(cooling=self.cooling._replace(moves=0))
        return standing_still.go_on(dice_set, dictionary, 0)[0]
