import pytest

from tests.reading.helpers import (
    ROWS,
    SOLID,
    read,
    refusal,
    rows,
)


def test_settings_stand_above_or_below_the_grid():
    puzzle = read(f"Min length: 5\nexpect: part1=1\n{SOLID}moves = line\nexpect: part2=2")
    assert puzzle.settings.by_name == {"min-length": 5, "moves": "line", "expect": {"part1": 1, "part2": 2}}
    assert puzzle.setting_lines == {"min-length": 1, "expect": 2, "moves": 6}
    assert (rows(puzzle), puzzle.row_lines[0]) == (ROWS, 3)


@pytest.mark.parametrize("text", ["dice: classic", "My dice\ndice: classic"])
def test_an_edition_needs_no_grid(text):
    puzzle = read(text)
    assert (puzzle.grid, puzzle.settings.by_name) == (None, {"dice": "classic"})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("diagonls: yes\n" + SOLID, "line 1: unknown setting 'diagonls'; did you mean 'diagonals'?"),
        (SOLID + "line-wrod: ELF", "line 4: unknown setting 'line-wrod'; did you mean 'line-word'?"),
        ("moves: line\nmoves: path\n" + SOLID, "line 2: moves is set twice"),
        (SOLID + "Output: maybe", "line 4: the output cannot be 'maybe'"),
    ],
)
def test_refused_labels(text, message):
    assert refusal(text).startswith(message)


@pytest.mark.parametrize(
    "line", ["Directions: circle each word", "Time: 10 minutes", "Name: ____", "King: Arthur", "against: ls"]
)
def test_a_note_may_have_a_name_like_a_setting_s(line):
    puzzle = read(f"{line}\n{SOLID}")
    assert not puzzle.settings and line in puzzle.warnings[0]
