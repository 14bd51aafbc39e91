import random
from string import ascii_uppercase

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.reading.helpers import (
    FRUIT,
    POND,
    SOLID,
    contents,
    read,
    spaced,
)
from tests.reading.rendering import make_puzzle, render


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


@pytest.mark.parametrize("title", ["Holly Word Search", "Santa fun", "HOLLY"])
@pytest.mark.parametrize("below", ["\n", "\n\n", "\nFind the words below.\n"])
def test_a_title_may_share_a_word_with_the_list(title, below):
    puzzle = read(f"{title}{below}H O L L Y K\nW S A N T A\nE L F Q Z J\n\nELF\nHOLLY\nSANTA")
    assert (puzzle.title, puzzle.words) == (title, ["ELF", "HOLLY", "SANTA"])


def test_the_first_word_of_a_list_is_no_title_though_the_key_repeats_it():
    puzzle = read(
        "HOLLY\nSANTA\n\nH O L L Y K\nW S A N T A\nE L F Q Z J\n\nAnswers:\nHOLLY row 1\nSANTA row 2"
    )
    assert (puzzle.title, puzzle.words) == ("", ["HOLLY", "SANTA"])


LIKE_LABELS = [
    *["ANSWER", "ANSWERS", "ANSWER KEY", "SOLUTION", "BOARD", "GRID", "THE MATRIX", "PUZZLE", "LETTERS"],
    *[
        "WORDS",
        "WORD LIST",
        "FIND",
        "END",
        "WRAP",
        "TITLE",
        "OUTPUT",
        "INPUT",
        "SIZE",
        "KIND",
        "TIME",
        "NAME",
    ],
]


@settings(max_examples=300)
@given(word=st.sampled_from(LIKE_LABELS), seed=st.integers(0, 10**9))
@example(word="THE MATRIX", seed=0)  # beside the grid
def test_a_listed_word_that_is_in_the_grid_stays_listed(word, seed):
    rng = random.Random(seed)
    made = make_puzzle(rng, word)
    puzzle = read("\n".join(render(rng, made)))
    assert word in map(str.upper, puzzle.words)


def test_a_heading_is_no_word_for_being_in_the_grid():
    assert read("WORDS\nXELFX\nQJZKV\n\nWords:\nELF").words == ["ELF"]


def test_an_absent_word_stays_listed_amid_found_ones():
    assert read(f"{FRUIT}\nPlum\nPassion Fruit\nPear\nMango").words == [
        "Plum",
        "Passion Fruit",
        "Pear",
        "Mango",
    ]


def test_a_count_ends_a_list():
    puzzles = contents(f"{FRUIT}2\nPLUM\nQUINCE\n{POND}1\nOTTER").puzzles
    assert [each.words for each in puzzles] == [["PLUM", "QUINCE"], ["OTTER"]]


def test_words_that_a_large_grid_is_not_asked_about_are_not_priced_as_absent():
    rng = random.Random(1)
    grid = ["".join(rng.choices(ascii_uppercase, k=250)) for _ in range(250)]
    grid[9] = "MOVESLINE" + grid[9][9:]  # so the setting looks like a line of found words
    words = [row[20 : 25 + at % 6] for at, row in enumerate(grid[:30])]
    puzzle = read("\n".join(["moves: line", *grid, "", *words]))
    assert (puzzle.grid.size, puzzle.words) == ((250, 250), words)


@pytest.mark.parametrize(
    "ways", ["NE, SE, NW, N, W, E, S, and, SW", "NE, N, SE, SW, NW, and, W", "E, and, S"]
)
def test_the_ways_that_words_may_run_are_no_words(ways):
    grid = spaced(FRUIT + "SWNENWAND", ",")
    below = f'Word List:\nPLUM,PEAR,MANGO\n"* Words can go {ways}."\n""\nAnswer Key:\n"PLUM SE @ (3, 1)"\n'
    assert read(f'{grid}""\n{below}').words == ["PLUM", "PEAR", "MANGO"]
