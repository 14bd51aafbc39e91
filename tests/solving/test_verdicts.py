import pytest

import solvers

BOARD = 'board = [["a","b"],["c","d"]], '


@pytest.mark.parametrize(
    ("text", "missed"),
    [
        ("expect: part1=1 part2=0\nXMAS", []),
        ("expect: part1=2 part2=0\nXMAS", [("part1", 2, 1)]),
        ("expect: score=1\nXMAS", [("score", 1, None)]),
        ("expect: found=1 words=2 covered=3\nCAT\nXXX\n\ncat, dog", []),
        ("expect: found=2\nCAT\nXAX\nXXR\n\ncar, caa", []),
        (BOARD + 'word = "abd"\nOutput: true', []),
        (BOARD + 'word = "ad"\nOutput: true', [("traceable", True, False)]),
        (BOARD + 'words = ["dc", "ad", "ab"]\nOutput: ["dc", "ab"]', []),
        (BOARD + 'words = ["ad", "ab"]\nOutput: []', [("found", [], ["ab"])]),
    ],
)
def test_misses(text, missed):
    result = solvers.solve(text)
    assert result.status == "solved"
    assert [tuple(miss.values()) for miss in result.mismatches] == missed
