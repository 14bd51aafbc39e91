from random import Random

import pytest

from solvers import kernels
from solvers.kernels import twins
from solvers.kinds.boggle.rules import Rules
from solvers.kinds.dice.climb import Climb, DiceSet
from tests.obvious import boggle_points, dictionary_of

LUCK = Random(1)
WORDS = ["".join(LUCK.choices("ABCDE", k=LUCK.randint(3, 8))) for _ in range(150)]
# Crowding the useful letters on few dice makes the matching fail often.
DICE = ["ABCDE#", "ABCDEQ", "AAAAAB", "BBBBBC", "CCCCCC", "DDXXXX", "EEEEXX", "XXXXXA", "ABXXXX"]


def climbed(moves, seconds=1e9):
    dictionary = dictionary_of(WORDS)
    dice_set = DiceSet.of(DICE, Rules("standard", 3, True), dictionary)
    climb, tasks = Climb.start(dice_set, "seed", moves), 0
    while not climb.is_finished:
        climb, tasks = climb.go_on(dice_set, dictionary, seconds)[0], tasks + 1
    return dice_set, climb, tasks


def test_the_best_roll_is_legal_and_rightly_ranked(engine):
    dice_set, climb, _ = climbed(400)
    tiles, dice = climb.best_roll
    assert sorted(dice) == list(range(9))
    assert all(tile in dice_set.faces[die] for tile, die in zip(tiles, dice, strict=True))
    points = boggle_points(
        [[dice_set.tiles[tile] for tile in tiles[at : at + 3]] for at in (0, 3, 6)], set(WORDS)
    )
    assert climb.best == (sum(points.values()), len(points), sum(len(word) >= 8 for word in points))
    assert climb.best > climbed(1)[1].best


@pytest.mark.parametrize("native", kernels.native_engines, ids=lambda engine: engine.NAME)
def test_the_kernel_and_its_twin_make_the_same_moves(native, monkeypatch):
    climbs = []
    for engine in native, twins:
        monkeypatch.setattr(kernels, "engine", engine)
        climbs.append(climbed(1500)[1])
    assert climbs[0] == climbs[1]


def test_pausing_changes_nothing(engine):
    moves = 60 if engine is twins else 60_000
    _, paused, tasks = climbed(moves, seconds=0)
    assert tasks > 1
    assert paused == climbed(moves)[1]
