import pytest

from tests.reading.helpers import (
    FRUIT,
    SPACED,
    contents,
    read,
)


def test_notes_are_listed_and_quoted_but_comments_are_only_listed():
    text = f"Theme: Fruit\n// by hand\n{FRUIT}\nPLUM\nPEAR\n\nSee https://example.org"
    _, warnings, ignored = contents(text)
    assert ignored == [1, 2, 15]
    assert warnings == ["passed over as notes: 'Theme: Fruit' (line 1), 'See https://example.org' (line 15)"]


@pytest.mark.parametrize(
    "heading", ["Answer Key:", "Solution", "## Answers", "ANSWER KEY", "SOLUTION", "ANSWERS"]
)
def test_an_answer_key_is_ignored_with_a_warning(heading):
    puzzle = read(f"{SPACED}\nELF\n\n{heading}\nELF: row 1\n{SPACED}moves: line")
    assert (puzzle.words, puzzle.settings.by_name) == (["ELF"], {"moves": "line"})
    assert [warning[:22] for warning in puzzle.warnings] == ["line 7: the answer key"]
