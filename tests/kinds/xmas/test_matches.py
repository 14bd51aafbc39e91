import pytest
from hypothesis import given
from hypothesis import strategies as st

import solvers
from solvers.model import limits
from solvers.model.grid import DIRECTIONS
from tests.kinds.xmas.test_solve import EXAMPLE
from tests.obvious import grids
from tests.solving.helpers import text_of


def reads(rows, start, direction, length):
    down, right = DIRECTIONS[direction]
    cells = [(start[0] + i * down, start[1] + i * right) for i in range(length)]
    return "".join(rows[r][c] for r, c in cells if 0 <= r < len(rows) and 0 <= c < len(rows[0])), cells


@given(
    grids("AÉ", 6),
    st.text("AÉ", min_size=2, max_size=3),
    st.sets(st.sampled_from(list(DIRECTIONS)), min_size=1),
)
def test_matches_are_those_of_a_slow_search(rows, word, directions):
    answer = solvers.solve(
        rows, kind="xmas", line_word=word, cross_word="AÉÉ", directions=sorted(directions), matches=True
    ).answer
    starts = [(r, c) for r in range(len(rows)) for c in range(len(rows[0]))]
    runs = [reads(rows, start, direction, len(word)) for start in starts for direction in directions]
    found = [reads(rows, line["start"], line["direction"], len(word)) for line in answer["matches"]["lines"]]
    assert {frozenset(cells) for _, cells in found} == {
        frozenset(cells) for text, cells in runs if text == word
    }
    assert all(text == word for text, _ in found) and len(found) == answer["part1"]
    assert {line["direction"] for line in answer["matches"]["lines"]} <= directions

    def arms(r, c):
        return {reads(rows, (r - 1, c - 1), "SE", 3)[0], reads(rows, (r - 1, c + 1), "SW", 3)[0]}

    assert answer["matches"]["crosses"] == [[r, c] for r, c in starts if arms(r, c) <= {"AÉÉ", "ÉÉA"}]
    assert len(answer["matches"]["crosses"]) == answer["part2"]


def test_the_text_counts_by_direction_and_shows_only_the_matches():
    text = text_of(EXAMPLE, matches=True)
    assert "XMAS by direction: N 2, NE 4, E 3, SE 1, S 1, SW 1, W 2, NW 4\n  · · · · X X M A S ·\n" in text
    assert "Crosses of MAS:\n  · M · S · · · · · ·\n" in text


def test_directions_limit_part_1_alone():
    assert solvers.count_xmas(EXAMPLE, directions="E S") == (4, 9)


def test_too_many_matches_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "LINES_FOUND", 20)
    with pytest.raises(solvers.PuzzleError, match="more than 20 times"):
        solvers.solve(EXAMPLE, matches=True)
