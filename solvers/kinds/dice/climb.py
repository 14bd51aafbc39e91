"""One climb of the search: a roll of the dice, annealed in short tasks."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from more_itertools import sliced, take, unique_everseen

from solvers import kernels
from solvers.kernels.forms import Cooling, Dice, Position, RankedRoll, Roll
from solvers.kinds.boggle.rules import Rules
from solvers.model.grid import Grid
from solvers.model.timing import Deadline
from solvers.search.dictionary import Dictionary, lexicon_of

_BAG_SIZE = 200
_FORMS = 8  # of a square board, turned and mirrored, which the kernel takes for different boards


class DiceSet(NamedTuple):
    """What all the climbs of one puzzle share."""

    rules: Rules
    size: tuple[int, int]
    tiles: Sequence[str]
    faces: Sequence[Sequence[int]]  # of each die, as tile numbers
    dice: Dice
    boards_wanted: int

    @classmethod
    def of(
        cls,
        dice: Sequence[Sequence[str]],
        size: tuple[int, int],
        rules: Rules,
        sample: str,
        boards_wanted: int = 1,
    ) -> DiceSet:
        """`sample` is some of the dictionary's words."""
        tiles = sorted({rules.tile(face) for die in dice for face in die})
        faces = [[tiles.index(rules.tile(face)) for face in die] for die in dice]
        showing = [
            sum(1 << number for number, die in enumerate(faces) if tile in die) for tile in range(len(tiles))
        ]
        packed = Dice(array("Q", showing).tobytes(), _bag(tiles, sample))
        return cls(rules, size, tiles, faces, packed, boards_wanted)

    def rolled(self, rng: Random) -> Roll:
        dice = rng.sample(range(len(self.faces)), len(self.faces))
        return bytes(rng.choice(self.faces[die]) for die in dice), bytes(dice)

    def board(self, roll: Roll) -> Grid:
        return Grid.from_rows(list(sliced([self.tiles[tile] for tile in roll[0]], self.size[1])))


def _bag(tiles: Sequence[str], sample: str) -> bytes:
    """Each tile at least once, and more often the more that the dictionary's words use it."""
    uses = [sample.count(tile) for tile in tiles]
    copies = (1 + _BAG_SIZE * count // max(sum(uses), 1) for count in uses)
    return b"".join(bytes([tile]) * count for tile, count in enumerate(copies))


def upright(tiles: bytes, width: int) -> bytes:
    """The one way up that a board shares with its turned and mirrored forms.

    >>> upright(b"DCBA", 2), upright(b"FEDCBA", 3)
    (b'ABCD', b'ABCDEF')
    """
    ways = [list(sliced(tiles, width))]
    if len(tiles) == width * width:
        ways.append([tiles[column::width] for column in range(width)])
    forms = [b"".join(rows[::step]) for rows in ways for step in (1, -1)]
    return min(min(form, form[::-1]) for form in forms)


def best_boards(rolls: Iterable[RankedRoll], most: int, dice_set: DiceSet) -> list[RankedRoll]:
    """The best first, each in one form only. Of two rolls of one form, the earlier stays."""
    ranked = sorted(rolls, key=lambda ranked: (ranked[0], ranked[1][0]), reverse=True)
    return take(most, unique_everseen(ranked, key=lambda ranked: upright(ranked[1][0], dice_set.size[1])))


class Climb(NamedTuple):
    cooling: Cooling
    position: Position
    best: Sequence[RankedRoll] = ()  # of the boards that it has met

    @classmethod
    def start(cls, cooling: Cooling, roll: Roll) -> Climb:
        return cls(cooling, (roll, 0, b""))

    @property
    def is_finished(self) -> bool:
        return self.position[1] == self.cooling.moves

    def go_on(self, dice_set: DiceSet, dictionary: Dictionary, seconds: float) -> tuple[Climb, int]:
        """The climb after one more task, and the boards scored in it. Where it pauses changes nothing."""
        rules, wanted = dice_set.rules, dice_set.boards_wanted
        game = rules.game(lexicon_of(dictionary, rules.list_rules), dice_set.tiles, dice_set.size)
        position, best, scored = kernels.engine.anneal(
            game,
            dice_set.dice,
            self.cooling,
            self.position,
            1 + _FORMS * (wanted - 1),
            Deadline(seconds).expired,
        )
        return Climb(self.cooling, position, best_boards([*self.best, *best], wanted, dice_set)), scored
