import pytest

from tests.benchmarks.compare import MOST_SLOWDOWN, main, slowdown


@pytest.mark.parametrize(
    ("rounds", "fails"),
    [([1.0, 1.7, 0.99], False), ([1.3, 1.2, 1.0, 1.01, 0.98], False), ([1.0, 1.2, 1.15, *[1.14] * 8], True)],
)
def test_only_a_lasting_slowdown_fails(rounds, fails):
    assert (slowdown(iter(rounds).__next__) > MOST_SLOWDOWN) == fails


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["HEAD", "--help"], 0, "startup"),
        (["HEAD", "fast"], 2, "no workload fast"),
        (["nowhere"], 2, "no revision"),
    ],
)
def test_help_and_wrong_usage_are_no_traceback(capsys, arguments, code, message):
    with pytest.raises(SystemExit) as stop:
        main(arguments)
    assert stop.value.code == code and message in "".join(capsys.readouterr())
