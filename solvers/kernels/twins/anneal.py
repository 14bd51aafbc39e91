"""Simulated annealing over the boards that a set of dice can roll, move for move as the kernel does it."""

from array import array

from solvers.kernels.forms import Cooling, Dice, Expired, Game, Position, RankedRoll, Roll
from solvers.kernels.twins.scorer import Scorer
from solvers.model.grid import DIRECTIONS

_NEAR_SWAPS, _FAR_SWAPS, _CHANGES, _SLIDES = 8, 2, 8, 1  # the odds of each move
_SETTLING = 0.2  # the share of a climb in which the temperature falls on to 0
_LOSSES_REMEMBERED = 2**13
_TRUST = 0.6  # the share of a loss that the same move is expected to lose again
_FADING = 0.8  # of a remembered loss, each time that it spares a scoring


def _mixed(bits: int) -> int:
    """SplitMix64's mixing function."""
    bits %= 2**64
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
    return bits ^ bits >> 31


class _Change:
    """A roll with two cells swapped, one tile changed, or the whole board slid by one cell."""

    def __init__(self, game: Game, dice: Dice, roll: Roll, random: int) -> None:
        self._showing, self._bag, self._random = memoryview(dice.showing).cast("Q"), dice.bag, random
        self.tiles, self.dice = map(bytearray, roll)
        cell = self.draw(len(self.tiles))
        kind = self.draw(_NEAR_SWAPS + _FAR_SWAPS + _CHANGES + _SLIDES)
        if kind < _NEAR_SWAPS + _FAR_SWAPS:
            other = self._cell_near(cell, game) if kind < _NEAR_SWAPS else self.draw(len(self.tiles))
            for row in self.tiles, self.dice:
                row[cell], row[other] = row[other], row[cell]
        elif kind < _NEAR_SWAPS + _FAR_SWAPS + _CHANGES:
            self._change_tile(cell)
        else:
            self._slide(game.height, game.width)

    def _cell_near(self, cell: int, game: Game) -> int:
        """One of its eight neighbours; or the cell itself, in place of one that is off the board."""
        down, right = sorted(DIRECTIONS.values())[self.draw(8)]
        row, column = cell // game.width + down, cell % game.width + right
        return row * game.width + column if 0 <= row < game.height and 0 <= column < game.width else cell

    def _slide(self, height: int, width: int) -> None:
        down, right = ((1, 0), (-1, 0), (0, 1), (0, -1))[self.draw(4)]
        order = [
            (r + down) % height * width + (c + right) % width for r in range(height) for c in range(width)
        ]
        for row in self.tiles, self.dice:
            row[:] = [row[cell] for cell in order]

    def draw(self, below: int) -> int:
        self._random += 0x9E3779B97F4A7C15
        return _mixed(self._random) % below

    def _draw_tile(self, cell: int) -> None:
        self.tiles[cell] = self._bag[self.draw(len(self._bag))]

    def _dice_for(self, cell: int) -> list[int]:
        return [die for die in range(len(self.dice)) if self._showing[self.tiles[cell]] >> die & 1]

    def _rematch(self, cell: int, spare: int, tried: set[int]) -> bool:
        """Finds `cell` a die with its tile: the `spare` one, or one whose cell can find another."""
        for die in [spare] if spare in self._dice_for(cell) else self._dice_for(cell):
            if die not in tried:
                tried.add(die)
                if die == spare or self._rematch(self.dice.index(die), spare, tried):
                    self.dice[cell] = die
                    return True
        return False

    def _change_tile(self, cell: int) -> None:
        spare = self.dice[cell]
        self._draw_tile(cell)
        if not self._rematch(cell, spare, set()):
            showing = self._dice_for(cell)
            other = self.dice.index(showing[self.draw(len(showing))])
            self.dice[cell], self.dice[other] = self.dice[other], spare
            self._draw_tile(other)
            while spare not in self._dice_for(other):
                self._draw_tile(other)


def _hash_of(tiles: bytes) -> int:
    """A sum over the cells, so the difference of two boards' hashes tells the move between them."""
    return sum(_mixed(cell << 8 | tile) for cell, tile in enumerate(tiles, 1))


def _temperature(cooling: Cooling, move: int) -> float:
    done = move / cooling.moves
    return float(cooling.hot * (cooling.cold / cooling.hot) ** done * min(1, (1 - done) / _SETTLING))


def anneal(
    game: Game, dice: Dice, cooling: Cooling, position: Position, best_wanted: int, expired: Expired
) -> tuple[Position, list[RankedRoll], int]:
    """Climbs on from a position, to the last move or until time is up. A new climb has no losses.

    Gives the position to go on from, the best of the different boards that it met, and how many it scored.
    """
    scorer, met = Scorer(game), dict[bytes, RankedRoll]()

    def points_of(roll: Roll) -> int:
        if roll[0] not in met:
            met[roll[0]] = scorer.tally(roll[0])[0], roll
        return met[roll[0]][0][0]

    roll, move, packed_losses = position
    losses = array("H", packed_losses or bytes(4 * _LOSSES_REMEMBERED))  # a move's hash, then its loss
    points = points_of(roll)
    while move < cooling.moves:
        tried = _Change(game, dice, roll, _mixed(cooling.seed + move))
        new_roll = bytes(tried.tiles), bytes(tried.dice)
        move_hash = (_hash_of(new_roll[0]) - _hash_of(roll[0])) % 2**64
        allowed = 1 - (tried.draw(2**30) / 2**30) ** _temperature(cooling, move)
        at = move_hash % _LOSSES_REMEMBERED * 2
        if losses[at] == move_hash >> 48 and losses[at + 1] > allowed * 65536:
            losses[at + 1] = int(losses[at + 1] * _FADING)
        else:
            loss = 1 - (points_of(new_roll) + 1) / (points + 1)
            losses[at], losses[at + 1] = move_hash >> 48, int(max(loss, 0) * _TRUST * 65536)
            if loss <= allowed:
                roll, points = new_roll, points_of(new_roll)
        move += 1
        if expired():
            break
    return (roll, move, losses.tobytes()), sorted(met.values(), reverse=True)[:best_wanted], len(met)
