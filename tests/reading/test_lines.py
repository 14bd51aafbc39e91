import pytest

from solvers.model import limits
from tests.reading.helpers import (
    read,
    refusal,
)


def test_a_log_is_refused_after_so_many_notes(monkeypatch):
    monkeypatch.setattr(limits, "NOTES", 3)
    assert refusal("INFO 12:07 served\n" * 9).startswith("line 4: over 3 lines are neither a grid nor words")


@pytest.mark.parametrize("width", [4, 2100])
def test_a_very_large_grid_is_read_whole(width):
    grid = ("ABCD" * (width // 4) + "\n") * (2**22 // width + 9)
    puzzle = read(f"Large\n\n{grid}\nELF, OX")
    assert (puzzle.title, puzzle.words, puzzle.row_lines[0]) == ("Large", ["ELF", "OX"], 3)
    assert puzzle.grid.text == grid
    assert refusal(f"{grid}ABC").startswith(f"line {puzzle.grid.height + 1}:")
