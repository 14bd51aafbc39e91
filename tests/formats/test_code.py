import pytest

from tests.reading.helpers import read, refusal, rows

LEETCODE = 'board = [["A","b"],["C","d"]], word = "Ab"'


@pytest.mark.parametrize(
    "text",
    [
        LEETCODE,
        "Input: @chars = (['A', 'b'],\n     ['C', 'd'])\n   $str = 'Ab'",
        "my @chars = (\n  [qw(A b)],\n  [qw(C d)],\n);\nmy $str = ‘Ab’;",
        "Example 1:\n\nInput: @chars = [A, b]\n  [C, d]\n$str = Ab",
        'words = ["Ab"]\nboard =\n["Ab", "Cd"]',
    ],
)
def test_code_is_a_notation(text):
    puzzle = read(text)
    assert (rows(puzzle), puzzle.words, puzzle.notation) == ("Ab/Cd", ["Ab"], "code")


@pytest.mark.parametrize(
    ("output", "expected"),
    [("true", True), ('["oath","eat"]', ["oath", "eat"]), ("[]", [])],
)
def test_an_output_is_an_expectation(output, expected):
    puzzle = read(f"{LEETCODE}\nOutput: {output}")
    assert puzzle.output == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n@chars = ([A, B],\n[C, D],\n[E])", "line 4: row 3 of the grid has 1 cell, not 2"),
        ('\nboard = [["A","B"],\n["C"', "line 2: a bracket that opens here is never closed"),
        ('board = [["A","B"], "CD"]', "line 1: 'CD' stands between the rows"),
        ("board = []", "line 1: the grid has no rows"),
    ],
)
def test_refused_code(text, message):
    assert refusal(text).startswith(message)


@pytest.mark.parametrize("marks", ["//", "()", "[]", "{}", "<>", "||"])
@pytest.mark.parametrize("grid", ["([qw{0}A B{1}],[qw{0}C D{1}])", "qw{0}AB CD{1}", "(qw{0}AB CD{1})"])
def test_perl_quotes_words(grid, marks):
    puzzle = read(f"@chars = {grid};\n@words = qw{{0}}ABD AC{{1}};".format(*marks))
    assert (rows(puzzle), puzzle.words) == ("AB/CD", ["ABD", "AC"])


@pytest.mark.parametrize(
    "text",
    [
        f"{LEETCODE}\nOutput\nfalse",
        'Input\nboard =\n[["A","b"],["C","d"]]\nword =\n"Ab"\nOutput\ntrue\nExpected\nfalse',
    ],
)
def test_the_panel_of_leetcode(text):
    puzzle = read(text)
    assert (puzzle.words, puzzle.title, puzzle.warnings) == (["Ab"], "", [])
    assert puzzle.output is False


def test_prose_after_the_output_is_ignored_with_a_warning():
    puzzle = read(f"{LEETCODE}\nOutput: true\n\nStart at A, then go right.\nNote: it bends\nmoves: both")
    assert (puzzle.words, puzzle.settings.by_name["moves"]) == (["Ab"], "both")
    assert puzzle.warnings == ["line 4: the text after the output is ignored"]
