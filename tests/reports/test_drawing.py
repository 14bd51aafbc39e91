import pytest

from solvers.model.display import Mark, MarkedGrid
from solvers.model.grid import Grid
from solvers.reports.drawing import draw, line_through

GRID = Grid.from_rows(["ABC", "CBA"])


@pytest.mark.parametrize(
    ("stroke", "line"),
    [
        ([[1, 2]], "M2 1h0"),
        ([[0, 0], [1, 1], [2, 2]], "M0 0L2 2"),
        ([[0, 0], [0, 1], [0, 2], [1, 2]], "M0 0L2 0L2 1"),
        ([[0, 3], [0, 4], [0, 0], [0, 1]], "M3 0L4.5 0M-0.5 0L1 0"),
        ([[0, 1], [3, 1]], "M1 0L1 -0.5M1 3.5L1 3"),
        ([[3, 4], [0, 0]], "M4 3L4.5 3.5M-0.5 -0.5L0 0"),
        ([[1, 0], [2, 4]], "M0 1L-0.5 1.5M4.5 1.5L4 2"),
    ],
)
def test_lines_turn_at_corners_and_wrap_at_edges(stroke, line):
    assert line_through(stroke) == line


def test_only_simple_rows_are_lettered_in_one_piece():
    letters = draw(MarkedGrid(Grid.from_rows(["AB", ["Qu", "I"], "سل"]), [])).letters
    assert [(each.row, [*each.columns], each.text, each.is_long) for each in letters] == [
        (0, [0, 1], "AB", False),
        (1, [0], "Qu", True),
        (1, [1], "I", False),
        (2, [0], "س", False),
        (2, [1], "ل", False),
    ]


def test_a_word_inside_another_is_one_step_deeper():
    cells = [[0, 0], [0, 1], [0, 2]]
    marks = [Mark("B", "", [cells[1:2]]), Mark("ABC", "", [cells]), Mark("BA", "", [cells[1::-1]])]
    crossing = Mark("AC", "", [[[0, 0], [1, 0]]])
    assert [shape.depth for shape in draw(MarkedGrid(GRID, [*marks, crossing])).shapes] == [2, 0, 1, 0]


def test_a_stroke_given_backwards_shows_no_start():
    marks = [Mark("ab", "", [[[0, 0], [0, 1]]]), Mark("ba", "", [[[0, 0], [0, 1]]])]
    assert [shape.starts for shape in draw(MarkedGrid(GRID, marks)).shapes] == ["M0 0h0", ""]


def test_marks_shown_one_at_a_time_begin_with_the_longest():
    marks = [Mark("A", "", [[[0, 0]]]), Mark("AB", "", [[[0, 0], [0, 1]]])]
    assert draw(MarkedGrid(GRID, marks, overlaid=False)).first_lit.label == "AB"
    assert draw(MarkedGrid(GRID, marks)).first_lit is None
