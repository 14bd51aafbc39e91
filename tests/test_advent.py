from importlib.metadata import entry_points

import pytest
from aocd.runner import run_one

from tests.running import SAMPLES

EXAMPLE = (SAMPLES / "example.txt").read_text()


@pytest.mark.parametrize(("day", "answers"), [(4, ("18", "9")), (5, ("None", "None"))])
def test_the_aoc_runner_calls_our_day_4(day, answers):
    [plugin] = entry_points(group="adventofcode.user", name="gridsolve")
    *parts, _, error = run_one(2024, day, EXAMPLE.rstrip(), plugin, progress=None)
    assert (tuple(map(str, parts)), error) == (answers, "")
