"""`make bench`. Under `make test` each workload runs once, for its answer alone."""

import pytest

from tests.benchmarks.workloads import WORKLOADS

WITH_BASELINES = ["xmas", "startup", "rolled_boards", "rich_boards", "board_command", "board_file", "batch"]


class Stopwatch:
    """A clock that shows only the seconds that a workload says count, and none of its set-up or checks."""

    seconds = 0.0

    def __call__(self):
        return self.seconds

    def run(self, measure):
        self.seconds += measure()


STOPWATCH = Stopwatch()


@pytest.mark.benchmark(timer=STOPWATCH)
@pytest.mark.parametrize(
    ("name", "side"),
    sorted([(name, "ours") for name in WORKLOADS] + [(name, "baseline") for name in WITH_BASELINES]),
)
def test_speed(benchmark, pytestconfig, tmp_path, name, side):
    benchmark.group = name
    rounds = pytestconfig.getoption("benchmark_min_rounds")
    benchmark.pedantic(STOPWATCH.run, [getattr(WORKLOADS[name](tmp_path), side)], rounds=rounds)
