import pytest

from tests.benchmarks.compare import MOST_SLOWDOWN, slowdown


@pytest.mark.parametrize(
    ("rounds", "fails"),
    [([1.0, 1.7, 0.99], False), ([1.3, 1.2, 1.0, 1.01, 0.98], False), ([1.0, 1.2, 1.15, *[1.14] * 8], True)],
)
def test_only_a_lasting_slowdown_fails(rounds, fails):
    assert (slowdown(iter(rounds).__next__) > MOST_SLOWDOWN) == fails
