from random import Random

import pytest

from solvers import kernels
from solvers.kernels import twins
from solvers.kernels.forms import Cooling
from solvers.kinds.boggle.rules import Rules
from solvers.kinds.dice.climbs import Climb, DiceSet
from tests.obvious import boggle_points, dictionary_of

RNG = Random(1)
WORDS = ["".join(RNG.choices("ABCDE", k=RNG.randint(3, 8))) for _ in range(150)]
# Crowding the useful letters on few dice makes the matching fail often.
DICE = ["ABCDE#", "ABCDEQ", "AAAAAB", "BBBBBC", "CCCCCC", "DDXXXX", "EEEEXX", "XXXXXA", "ABXXXX"]


def climbed(moves, seconds=1e9, size=(3, 3)):
    dictionary = dictionary_of(WORDS)
    dice_set = DiceSet.of(DICE[: size[0] * size[1]], size, Rules("standard", 3, True), " ".join(WORDS), 5)
    climb, tasks = Climb.start(Cooling(1, moves, 0.06, 0.03), dice_set.rolled(Random(1))), 0
    while not climb.is_finished:
        climb, tasks = climb.go_on(dice_set, dictionary, seconds)[0], tasks + 1
    return dice_set, climb, tasks


@pytest.mark.parametrize("size", [(3, 3), (2, 4)])
def test_the_best_rolls_are_legal_different_and_rightly_ranked(engine, size):
    dice_set, climb, _ = climbed(400, size=size)
    for rank, (tiles, dice) in climb.best:
        assert sorted(dice) == list(range(size[0] * size[1]))
        assert all(tile in dice_set.faces[die] for tile, die in zip(tiles, dice, strict=True))
        points = boggle_points(dice_set.board((tiles, dice)).rows(), set(WORDS))
        assert rank == (sum(points.values()), len(points), sum(len(word) >= 8 for word in points))
    assert len({tiles for _, (tiles, _) in climb.best}) == 5
    assert climb.best == sorted(climb.best, reverse=True)
    assert climb.best[0] > climbed(1, size=size)[1].best[0]


@pytest.mark.parametrize("size", [(3, 3), (2, 4)])
@pytest.mark.parametrize("native", kernels.native_engines, ids=lambda engine: engine.NAME)
def test_the_kernel_and_its_twin_make_the_same_moves(native, size, monkeypatch):
    climbs = []
    for engine in native, twins:
        monkeypatch.setattr(kernels, "engine", engine)
        climbs.append(climbed(1500, size=size)[1])
    assert climbs[0] == climbs[1]


def test_pausing_changes_nothing(engine):
    moves = 60 if engine is twins else 120_000
    _, paused, tasks = climbed(moves, seconds=0)
    assert tasks > 1
    assert paused == climbed(moves)[1]
