from itertools import permutations

import pytest

from tests.reading.helpers import ROWS, SOLID, SPACED, read, refusal, rows


@pytest.mark.parametrize("grid", [SOLID, SPACED])
@pytest.mark.parametrize("above", list(permutations(["Winter fun", "3 4", "moves: line"])))
def test_title_size_and_settings_come_in_any_order(above, grid):
    puzzle = read("\n".join([*above, grid]))
    assert (rows(puzzle), puzzle.title, puzzle.words, puzzle.row_lines[0]) == (ROWS, "Winter fun", [], 4)


@pytest.mark.parametrize(
    ("above", "title", "words"),
    [
        ("ELF\n", "ELF", []),
        ("# Snow, ice", "Snow, ice", []),
        ('"Snow, ice",,,', "Snow, ice", []),
        ("Day 4: Ceres Search", "Day 4: Ceres Search", []),
        ("title: Snow, ice\nELF\n", "Snow, ice", ["ELF"]),
        ("Winter\n\nELF\nHOLLY\n", "Winter", ["ELF", "HOLLY"]),
        ("ELF, OX", "", ["ELF", "OX"]),
        ("Words:\nELF\n", "", ["ELF"]),
    ],
)
def test_a_lone_entry_above_the_grid_is_its_title(above, title, words):
    puzzle = read(f"{above}\n{SOLID}")
    assert (rows(puzzle), puzzle.title, puzzle.words) == (ROWS, title, words)


@pytest.mark.parametrize("size", ["3", "3x4", "3 × 4", "3,4,,", "Size: 3x4"])
def test_a_size_must_agree_with_the_grid(size):
    assert rows(read(f"{size}\n{SOLID}")) == ROWS
    assert refusal(f"{size}\n{SOLID}MNOP").startswith("line 1: the size is given as")


def test_a_board_in_one_row_has_the_size_of_its_square():
    assert read("4x4\nperslatgsineters").grid.size == (4, 4)
