import pytest

import solvers
from tests.obvious import dictionary_of

FRENCH = dictionary_of(["été", "rêve", "vert", "êtres"])
GERMAN = dictionary_of(["Haus", "Maus", "raus"])


def words_and_warnings(rows, dictionary, **settings):
    result = solvers.solve(rows, dictionary=dictionary, min_length=3, **settings)
    return sorted(entry["word"] for entry in result.answer["words"]), result.warnings


@pytest.mark.parametrize("kind", ["boggle", "wordsearch"])
def test_accents(kind):
    rows = ["ETEX", "VERT"]
    words, [warning] = words_and_warnings(rows, FRENCH, kind=kind)
    assert words == ["VERT"] and "--accents ignore would add" in warning
    assert words_and_warnings(rows, FRENCH, kind=kind, accents="keep") == (["VERT"], [])
    assert words_and_warnings(["ÉTÉX", "XXXX"], FRENCH, kind=kind) == (["ÉTÉ"], [])
    assert words_and_warnings(["XXXX", "VERT"], FRENCH, kind=kind) == (["VERT"], [])
    for row in "ETEX", "ÈTÊX":
        assert words_and_warnings([row, "XXXX"], FRENCH, kind=kind, accents="ignore") == (["ETE"], [])


@pytest.mark.parametrize("kind", ["boggle", "wordsearch"])
def test_names(kind):
    words, [warning] = words_and_warnings(["HAUS", "XXXX"], GERMAN, kind=kind)
    assert words == [] and "67%" in warning and "--names keep" in warning
    assert words_and_warnings(["HAUS", "XXXX"], GERMAN, kind=kind, names="keep") == (["HAUS"], [])


def test_many_boards_follow_the_same_rules():
    assert solvers.score_boards(["etex", "étèx"], FRENCH, accents="ignore") == [1, 1]
    assert solvers.score_boards(["haus"], GERMAN, names="keep") == [1]


@pytest.mark.parametrize("kind", ["boggle", "wordsearch"])
def test_another_alphabet_is_told_that_the_dictionary_is_english(kind):
    [warning] = solvers.solve(["КОТ", "РАД"], kind=kind).warnings
    assert "dictionary is English" in warning and "--language" in warning and "--dictionary" in warning


@pytest.mark.parametrize(
    ("entries", "shares"),
    [
        (["cat", "dog", "cow", "hen", "pig", "cat's"], []),
        (["cat", "dog", "cow", "ice cream"], ["25%"]),
        (["cat"] * 8 + ["Paris", "cat's"], ["10%", "10%"]),
        (["3", "cat/S", "dog/S", "# the end"], []),
    ],
)
def test_a_fifth_of_a_list_is_not_skipped_in_silence(entries, shares):
    assert [
        each.split()[0]
        for each in words_and_warnings(["CAT", "XXS"], dictionary_of(entries), kind="boggle")[1]
    ] == shares
