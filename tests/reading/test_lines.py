import random
import string
from itertools import product

import pytest

from solvers.model import limits
from solvers.reading.lines import lines_in
from tests.reading.helpers import (
    contents,
    read,
    refusal,
)


def test_the_lines_of_mixed_sorts_are_limited(monkeypatch):
    monkeypatch.setattr(limits, "LINES", 100)
    assert "over 100 lines" in refusal("INFO 12:07 served\nWARN: slow\n" * 51)
    assert read("ABCDEFGH\n" * 1000).grid.height == 1000


@pytest.mark.parametrize("width", [4, 2100])
def test_a_very_large_grid_is_read_whole(width):
    grid = ("ABCD" * (width // 4) + "\n") * (2**22 // width + 9)
    puzzle = read(f"Large\n\n{grid}\nELF, OX")
    assert (puzzle.title, puzzle.words, puzzle.row_lines[0]) == ("Large", ["ELF", "OX"], 3)
    assert puzzle.grid.text == grid
    assert refusal(f"{grid}ABC").startswith(f"line {puzzle.grid.height + 1}:")


def long_files():
    rng = random.Random(1)
    grid = ["".join(rng.choices(string.ascii_uppercase, k=30)) for _ in range(400)]
    words = [row[at % 9 :][: 4 + at % 7] for at, row in enumerate(grid)]
    forms = ["".join, " ".join, ",".join, lambda row: f"{''.join(row)}\n"]
    lists = [words, [f"{at}. {word}" for at, word in enumerate(words, 1)], [f"- {word}" for word in words]]
    for form, listed in product(forms, lists):
        yield "\n".join(["Long", "", *map(form, grid), "", *listed, "", "Good luck!"]), grid, words


def test_abridged_runs_lose_no_row_or_word():
    for text, grid, words in long_files():
        assert len(lines_in(text)) < 300
        [puzzle], _, ignored = contents(text)
        assert (puzzle.title, puzzle.grid.text.split(), puzzle.words) == ("Long", grid, words)
        assert ignored == [text.count("\n") + 1]


def test_damage_amid_a_long_run_is_found():
    text, grid, _ = next(long_files())
    assert refusal(text.replace(grid[250], grid[250][1:])).startswith("line 253: row 251 of the grid has 29")
