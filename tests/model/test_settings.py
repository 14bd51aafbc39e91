import pytest

from solvers import PuzzleError
from solvers.kinds import known_settings
from solvers.model.settings import setting_named


def parse_setting(name, value, line=None):
    setting = setting_named(name, known_settings(), line)
    return setting.name, setting.read(value, line)


@pytest.mark.parametrize(
    ("name", "value", "parsed"),
    [
        ("Min_Length", " 5 ", ("min-length", 5)),
        ("qu", False, ("qu", False)),
        ("time", "1.5s", ("time", 1.5)),
        ("WRAP", "Rows", ("wrap", "rows")),
        ("line-word", "ice cream", ("line-word", "icecream")),
        ("expect", "part1 = 18, mean=2.5", ("expect", {"part1": 18, "mean": 2.5})),
    ],
)
def test_values_as_people_type_them(name, value, parsed):
    assert parse_setting(name, value) == parsed


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("diagonls", "yes", "did you mean 'diagonals'"),
        ("wrap", "colums", "did you mean 'columns'"),
        ("qu", "perhaps", "yes or no"),
        ("time", "nan", "above 0"),
        ("time", 0, "above 0"),
        ("runs", "9" * 5000, "whole number"),
        ("min-length", 2.5, "whole number"),
        ("expect", "part1=1 part1=2", "each field once"),
        ("expect", "18 9", "part1=18"),
    ],
)
def test_a_wrong_value_gets_advice(name, value, advice):
    with pytest.raises(PuzzleError, match=f"line 3: .*{advice}"):
        parse_setting(name, value, line=3)
