"""Simulated annealing over the boards that a set of dice can roll, move for move as the kernel does it."""

from functools import lru_cache

from solvers.kernels.forms import Cooling, Dice, Expired, Game, Rank, Roll
from solvers.kernels.twins.scorer import Scorer

_SWAPS, _CHANGES, _SLIDES = 4, 4, 1  # the odds of each move


def _mixed(bits: int) -> int:
    """SplitMix64's mixing function."""
    bits %= 2**64
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
    return bits ^ bits >> 31


class _Move:
    """A roll with two cells swapped, one tile changed, or the whole board slid by one cell."""

    def __init__(self, game: Game, dice: Dice, roll: Roll, luck: int) -> None:
        self._showing, self._bag, self._luck = memoryview(dice.showing).cast("Q"), dice.bag, luck
        self.tiles, self.dice = map(bytearray, roll)
        cell = self.draw(len(self.tiles))
        kind = self.draw(_SWAPS + _CHANGES + _SLIDES)
        if kind < _SWAPS:
            other = self.draw(len(self.tiles))
            for row in self.tiles, self.dice:
                row[cell], row[other] = row[other], row[cell]
        elif kind < _SWAPS + _CHANGES:
            self._change_tile(cell)
        else:
            self._slide(game.height, game.width)

    def _slide(self, height: int, width: int) -> None:
        down, right = ((1, 0), (-1, 0), (0, 1), (0, -1))[self.draw(4)]
        order = [
            (r + down) % height * width + (c + right) % width for r in range(height) for c in range(width)
        ]
        for row in self.tiles, self.dice:
            row[:] = [row[cell] for cell in order]

    def draw(self, below: int) -> int:
        self._luck += 0x9E3779B97F4A7C15
        return _mixed(self._luck) % below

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


def anneal(
    game: Game, dice: Dice, cooling: Cooling, roll: Roll, move: int, expired: Expired
) -> tuple[Roll, int, Roll, Rank, int]:
    """Climbs on from `roll` at `move`, to the last move or until time is up.

    Gives the roll and the move to go on from, the best roll met and its rank, and how many boards it scored.
    """
    tally = lru_cache(2**15)(Scorer(game).tally)
    best_roll, best = roll, tally(roll[0])[0]
    score = best[0]
    while move < cooling.moves:
        tried = _Move(game, dice, roll, _mixed(cooling.seed + move))
        new_roll = bytes(tried.tiles), bytes(tried.dice)
        rank = tally(new_roll[0])[0]
        if rank > best:
            best_roll, best = new_roll, rank
        temperature = cooling.hot * (cooling.cold / cooling.hot) ** (move / cooling.moves)
        if rank[0] + 1 >= (score + 1) * (tried.draw(2**30) / 2**30) ** temperature:
            roll, score = new_roll, rank[0]
        move += 1
        if expired():
            break
    return roll, move, best_roll, best, tally.cache_info().misses
