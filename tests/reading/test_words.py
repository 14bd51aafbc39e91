import pytest

import solvers
from solvers.model import limits
from solvers.model.errors import PuzzleError
from solvers.reading import read_words
from tests.reading.helpers import (
    FRUIT,
    GUIDE,
    SOLID,
    SPACED,
    read,
    refusal,
    spaced,
)

LISTS = [
    "ICE CREAM\nox\nelf",
    "ICE CREAM, ox,\nelf,",
    "Words to find:\n\nICE CREAM;;\nox;;\n;;\nelf;;",
    "WORDS:ICE CREAM,ox,elf",
    "Words\nICE CREAM\tox\nelf",
    "1. ICE CREAM   2) ox\n3.\telf",
    "1,ICE CREAM\n2,ox\n3,elf",
    "## Words\n- ICE CREAM\n- ox\n• elf",
    "Food:\nICE CREAM\n\nBeasts:\nox\n## Folk\nelf",
    "“ICE CREAM”, 'ox', \"elf\"",
    'words = ["ICE CREAM",\n "ox", "elf"]',
    '["ICE CREAM", "ox", "elf"]',
]


@pytest.mark.parametrize("text", LISTS)
def test_a_list_reads_the_same_alone_and_below_a_grid(text):
    assert read_words(text.encode(), GUIDE) == read(f"{SPACED}\n{text}").words == ["ICE CREAM", "ox", "elf"]


def test_words_are_kept_as_typed():
    words = ["WRAP", "jack-o’-lantern", "'tis", "H?LLY", "SOLUTION", "WORDS", "A", "A"]
    assert read_words("\n".join(words).encode(), GUIDE) == words


def test_a_word_file_holds_no_settings():
    with pytest.raises(PuzzleError, match="line 2: a word file holds only words"):
        read_words(b"elf\nmoves: line", GUIDE)


@pytest.mark.parametrize("listed", ["A\nBB\nCCC\nDDDD\nEEEEE", "ELF\nOWL\nFOX\nYEW", "AAA," * 4, "AAA," * 40])
def test_the_length_of_a_list_is_limited(monkeypatch, listed):
    monkeypatch.setattr(limits, "LIST_WORDS", 3)
    assert read("ABC/DEF/GHI\nAAA, BBB, CCC,").words == ["AAA", "BBB", "CCC"]
    assert "limit of 3 words" in refusal(f"ABC/DEF/GHI\n{listed}")


def test_the_length_of_a_word_is_limited():
    assert read(f"{SPACED}\n{'A' * 10_000}").words == ["A" * 10_000]
    message = refusal(f"{SPACED}\nELF\n{'A' * 10_001}")
    assert message.startswith("line 6:") and "limit of 10,000 letters" in message


def test_the_words_of_a_grid_of_digits_are_numbers():
    assert read("1 2 3 4\n5 6 7 8\n9 0 1 2\n\n1234\n159").words == ["1234", "159"]


def test_a_word_file_is_split_to_suit_each_grid(tmp_path):
    (path := tmp_path / "words").write_text("PLUM PEAR MANGO\n")
    listed = [
        [each["word"] for each in solvers.solve(grid, word_file=path).answer["words"]]
        for grid in (FRUIT, SOLID)
    ]
    assert listed == [["PLUM", "PEAR", "MANGO"], ["PLUM PEAR MANGO"]]


def test_a_spaced_row_that_lies_in_the_rows_above_by_chance_is_no_word():
    puzzle = read(spaced("AAAA AAAA AAAA AAEA AAAE AAAÉ"))
    assert (puzzle.grid.size, puzzle.words) == ((6, 4), [])


@pytest.mark.parametrize("listed", ["cat, R2D2", "cat, cats, dog, R2D2", "cat, <b>dog"])
def test_one_line_is_no_table_of_words_and_clues(listed):
    assert read(f"CAT\nXXS\n\nWords: {listed}").words == listed.split(", ")


def test_a_column_that_is_left_out_with_nothing_to_show_it_is_reported():
    result = solvers.solve("SNOWX\nELFXQ\nTOYSZ\n\nsnow,It is cold\nelf,He is small\ntoys,He makes them")
    assert [entry["word"] for entry in result.answer["words"]] == ["snow", "elf", "toys"]
    assert "'It is cold' is passed over, and the like on 2 more lines" in result.warnings[0]
