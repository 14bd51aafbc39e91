"""One restart of the search: a roll of the dice, annealed in legs short enough to be pool tasks."""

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


class Table(NamedTuple):
    """What all the climbs of one puzzle share."""

    rules: Rules
    tiles: Sequence[str]
    faces: Sequence[Sequence[int]]  # of each die, as tile numbers
    dice: Dice

    @classmethod
    def lay(cls, dice: Sequence[Sequence[str]], rules: Rules, dictionary: Dictionary) -> Table:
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
    def start(cls, table: Table, seed: str, moves: int) -> Climb:
        luck = Random(seed)
        dice = luck.sample(range(len(table.faces)), len(table.faces))
        roll = bytes(luck.choice(table.faces[die]) for die in dice), bytes(dice)
        cooling = Cooling(luck.getrandbits(63), moves, *_temperatures(len(dice)))
        return cls(cooling, roll, 0, roll, (0, 0, 0))

    @property
    def is_finished(self) -> bool:
        return self.move == self.cooling.moves

    def go_on(self, table: Table, dictionary: Dictionary, seconds: float) -> tuple[Climb, int]:
        """The climb after one more leg, and the boards scored in it. Where it pauses changes nothing."""
        game = table.rules.game(lexicon_of(dictionary), table.tiles, table.side)
        roll, move, best_roll, best, scored = kernels.engine.anneal(
            game, table.dice, self.cooling, self.roll, self.move, Deadline(seconds).expired
        )
        if best <= self.best:
            best_roll, best = self.best_roll, self.best
        return Climb(self.cooling, roll, move, best_roll, best), scored

    def ranked(self, table: Table, dictionary: Dictionary) -> Climb:
        """A climb that time left no leg for still has its first roll to score."""
        if self.move:
            return self
        standing_still = self._replace(cooling=self.cooling._replace(moves=0))
        return standing_still.go_on(table, dictionary, 0)[0]
