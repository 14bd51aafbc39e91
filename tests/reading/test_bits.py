from pathlib import Path

import pytest

from solvers.reading.bits import SPELLING, as_text, as_tiles
from training.spelling import table


@pytest.mark.parametrize("word", ["BADGER", "WILLOW", "SNOWMAN", "CONSTELLATION"])
def test_language_is_cheaper_as_text(word):
    assert as_text(word) < as_tiles(word)


@pytest.mark.parametrize("row", ["WZOKBV", "NDSPOBCTNI", "ЖЩФЫ", "QKZ" * 20])
def test_random_letters_are_cheaper_as_tiles(row):
    assert as_tiles(row) < as_text(row)


def test_the_table_of_spelling_is_that_of_the_dictionary():
    assert Path(SPELLING).read_bytes() == table()
