from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solvers.model.timing import never
from tests.obvious import crosses_of, grids, lines_of

SIDES = [1, 2, 3, 4, 7, 30, 31, 32, 33, 62, 63, 64, 65]


def flat(rows):
    return "".join("".join(row) + "\n" for row in rows).encode()


@pytest.mark.parametrize("side", SIDES)
def test_counts_at_the_sizes_where_vectors_end(engine, side):
    luck = Random(side)
    for height, width in (1, side), (side, 1), (4, side), (side, 5), (17, side):
        rows = [luck.choices("XMAS", k=width) for _ in range(height)]
        right = len(lines_of(rows, "XMAS")), crosses_of(rows, "MAS")
        for grid in flat(rows), flat(rows)[:-1]:
            assert engine.plain_width(grid) == width
            assert engine.count_xmas(grid, width, b"XMAS", b"MAS", never) == right


@given(
    grids("AB.", most=9),
    st.text("AB", min_size=1, max_size=10),
    st.sampled_from(["A", "ABA", "AAB", "AABAB"]),
)
def test_counts_any_words(engine, rows, line_word, cross_word):
    counts = engine.count_xmas(flat(rows), len(rows[0]), line_word.encode(), cross_word.encode(), never)
    assert counts == (len(lines_of(rows, line_word)), crosses_of(rows, cross_word))


def test_a_grid_full_of_matches_overflows_no_counter(engine):
    side = 300
    grid = flat(["A" * side] * side)
    assert engine.plain_width(grid) == side
    assert engine.count_xmas(grid, side, b"AAA", b"AAA", never) == (2 * side * 298 + 2 * 298**2, 298**2)


@pytest.mark.parametrize(
    "grid", [b"", b"\n", b"\n\n", b"XM\nX\n", b"X\nXMA\n", b"XM\n\nX\n", b"XM\r\n", b"xm\n", b"XM\nAS\n\n"]
)
def test_what_is_not_plain(engine, grid):
    assert engine.plain_width(grid) == 0


def test_one_odd_byte_anywhere_is_noticed(engine):
    grid = flat(["XMAS." * 7] * 3)
    for at in range(len(grid)):
        assert engine.plain_width(grid[:at] + b"B" + grid[at + 1 :]) == 0
    plain = [byte for byte in range(256) if engine.plain_width(bytes([byte]) + grid[1:])]
    assert bytes(plain) == b".AMSX"
