import pytest

from tests.reading.helpers import read, refusal, rows

IMPLIED = {"moves": "path", "match-case": True}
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
def test_code_implies_paths_and_case(text):
    puzzle = read(text)
    assert (rows(puzzle), puzzle.words, puzzle.settings) == ("Ab/Cd", ["Ab"], IMPLIED)


def test_a_setting_beats_the_notation():
    assert read(f"moves: both\n{LEETCODE}").settings == {"moves": "both", "match-case": True}


@pytest.mark.parametrize(
    ("output", "expected"),
    [("true", {"traceable": True}), ('["oath","eat"]', {"found": ["eat", "oath"]}), ("[]", {"found": []})],
)
def test_an_output_is_an_expectation(output, expected):
    puzzle = read(f"{LEETCODE}\nOutput: {output}")
    assert puzzle.settings["expect"] == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{LEETCODE}\n\n{LEETCODE}", "line 3: a second puzzle"),
        (f"{LEETCODE}\n\nA B\nC D", "line 3: a second puzzle"),
        (f"{LEETCODE}\n\nABC\nDEF\n\nAB", "line 3: a second puzzle"),
        ("\n@chars = ([A, B],\n[C, D],\n[E])", "line 4: row 3 of the grid has 1 cell, not 2"),
        ('\nboard = [["A","B"],\n["C"', "line 2: a bracket that opens here is never closed"),
        ('board = [["A","B"], "CD"]', "line 1: '\"CD\"' stands between the rows"),
        ("board = []", "line 1: the grid has no rows"),
    ],
)
def test_refused_code(text, message):
    assert refusal(text).startswith(message)
