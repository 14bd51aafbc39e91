from random import Random

import pytest

from solvers.kernels import native_engines, twins
from tests.search.paths.puzzles import Puzzle

each_engine = pytest.mark.parametrize("engine", native_engines, ids=lambda engine: engine.NAME)


@each_engine
@pytest.mark.parametrize("diagonals", [False, True])
@pytest.mark.parametrize(("height", "width"), [(1, 9), (9, 1), (8, 7), (14, 14), (3, 63), (3, 130)])
def test_keeps_the_same_trails_as_its_twin(engine, height, width, diagonals):
    random = Random(width)
    bits = Puzzle(["".join(random.choices("AAAB", k=width)) for _ in range(height)], "", diagonals).bits
    size = (bits.size + 63) // 64 * 8
    trails = twin_trails = b""
    for laid, symbol in enumerate(random.choices(["A", "A", "B", None], k=40)):
        sets = (cells.to_bytes(size, "little") for cells in (bits.holding(symbol), bits.everywhere))
        step = bits.stride, diagonals, laid > 5, *sets, height * width - laid - 8
        trails, links = engine.extend_trails(trails, step, 20, 7)
        twin_trails, twin_links = twins.extend_trails(twin_trails, step, 20, 7)
        assert links == twin_links


@each_engine
@pytest.mark.parametrize(
    ("trails", "stride", "cells"),
    [
        (b"", 3, bytes(16)),
        (b"", 65, bytes(8)),
        (b"", -1, bytes(8)),
        (b"x", 3, bytes(8)),
        (b"\xff" * 24, 3, bytes(8)),
    ],
)
def test_refuses_arguments_that_do_not_fit_together(engine, trails, stride, cells):
    with pytest.raises(ValueError, match="not of one grid"):
        engine.extend_trails(trails, (stride, False, True, cells, bytes(8), 0), 4, 0)
