import pytest

from tests.reading.helpers import ROWS, SOLID, SPACED, read, refusal, rows


def test_settings_stand_above_or_below_the_grid():
    puzzle = read(f"Min length: 5\nexpect: part1=1\n{SOLID}moves = line\nexpect: part2=2")
    assert puzzle.settings.by_name == {"min-length": 5, "moves": "line", "expect": {"part1": 1, "part2": 2}}
    assert puzzle.setting_lines == {"min-length": 1, "expect": 2, "moves": 6}
    assert (rows(puzzle), puzzle.row_lines[0]) == (ROWS, 3)


@pytest.mark.parametrize("text", ["dice: classic", "My dice\ndice: classic"])
def test_an_edition_needs_no_grid(text):
    puzzle = read(text)
    assert (puzzle.grid, puzzle.settings.by_name) == (None, {"dice": "classic"})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("diagonls: yes\n" + SOLID, "line 1: unknown setting 'diagonls'; did you mean 'diagonals'?"),
        (SOLID + "line-wrod: ELF", "line 4: unknown setting 'line-wrod'; did you mean 'line-word'?"),
        ("moves: line\nmoves: path\n" + SOLID, "line 2: moves is set twice"),
        (SOLID + "Output: maybe", "line 4: the output cannot be 'maybe'"),
    ],
)
def test_refused_labels(text, message):
    assert refusal(text).startswith(message)


@pytest.mark.parametrize(
    "heading", ["Answer Key:", "Solution", "## Answers", "ANSWER KEY", "SOLUTION", "ANSWERS"]
)
def test_an_answer_key_is_ignored_with_a_warning(heading):
    puzzle = read(f"{SPACED}\nELF\n\n{heading}\nELF: row 1\n{SPACED}moves: line")
    assert (puzzle.words, puzzle.settings.by_name) == (["ELF"], {"moves": "line"})
    assert [warning[:22] for warning in puzzle.warnings] == ["line 7: the answer key"]


@pytest.mark.parametrize("entry", ["TIME: row 1", "TIME: 3", "WRAP: down", "WORD: row 2", "Kind: row 3"])
def test_an_entry_of_the_key_is_no_setting(entry):
    puzzle = read(f"{SOLID}Words: ELF\nAnswer key:\n{entry}\nOX: row 2")
    assert (puzzle.words, puzzle.settings.by_name) == (["ELF"], {})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"{SOLID}\nWORDS\nHOLLY\nSANTA", "HOLLY SANTA"),
        (f"WORDS\nELF\nOX\n\n{SOLID}", "ELF OX"),
        (f"{SOLID}\nELF\n\nANSWERS\nELF", "ELF"),
        (f"{SOLID}\nELF\nWORDS\nSOLUTION\nOX", "ELF WORDS SOLUTION OX"),
        (f"{SOLID}\nELF\n\nANSWERS\n\nOX", "ELF ANSWERS OX"),
        (f"{SOLID}\nANSWERS\nQUIZ", "ANSWERS QUIZ"),
        ("WORDS\nABCDE\nFGHIJ\n\nELF", "ELF"),
    ],
)
def test_capitals_are_a_heading_only_in_a_heading_s_place(text, words):
    puzzle = read(text)
    assert (puzzle.grid.height, puzzle.words) == (3, words.split())
