import pytest

import solvers
from tests.formats.picture.drawing import letters

BOARD = "pers/latg/sine/ters"


def test_a_word_on_a_diagonal_path_points_to_the_flags():
    [warning] = solvers.solve(BOARD, word=["plastering", "zebra"]).warnings
    assert "'plastering' can be" in warning and "--diagonals" in warning and "--kind boggle" in warning


@pytest.mark.parametrize("settings", [{"diagonals": False}, {"moves": "line"}, {"expect": "found=0"}])
def test_whoever_has_chosen_is_not_told(settings):
    assert solvers.solve(BOARD, word="plastering", **settings).warnings == []


@pytest.mark.parametrize("words", [["zebra"], ["pans"], ["pers", "sine", "ters", "lat", "tip", "per", "pet"]])
def test_nor_is_anyone_whose_words_need_no_diagonal_path(words):
    assert solvers.solve(BOARD, word=words).warnings == []


SPANISH = ["MANZANA", "CIUDAD", "CABALLO", "VENTANA", "ESCUELA", "JUGUETE"]


@pytest.mark.parametrize(
    ("rows", "is_told"), [(letters(), False), (letters(words=SPANISH), True), (letters(words=[]), True)]
)
def test_a_grid_with_no_more_than_chance_is_told_of_the_language(rows, is_told):
    warnings = solvers.solve(rows, kind="wordsearch").warnings
    assert ["dictionary is English" in each and "--language" in each for each in warnings] == [True] * is_told


def test_the_language_that_it_names_finds_the_words():
    result = solvers.solve(letters(words=SPANISH), kind="wordsearch", language="es", accents="ignore")
    assert set(SPANISH) <= {entry["word"] for entry in result.answer["words"]} and result.warnings == []
