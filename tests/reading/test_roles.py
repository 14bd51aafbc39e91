import pytest

from tests.reading.helpers import (
    FRUIT,
    SOLID,
    read,
)


@pytest.mark.parametrize(
    ("text", "wrap"),
    [
        (f"{FRUIT}WRAP\nPLUM\nPEAR", "both"),
        (f"NO_WRAP\n{FRUIT}\nPLUM", "none"),
        (f"{FRUIT}\nFIG\nWRAP\nPLUM", None),
    ],
)
def test_wrap_is_a_setting_outside_the_list(text, wrap):
    puzzle = read(text)
    assert (puzzle.settings.by_name.get("wrap"), "WRAP" in puzzle.words) == (wrap, wrap is None)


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
