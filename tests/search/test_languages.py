import pytest
from wordfreq import available_languages, zipf_frequency

import solvers
from solvers.search.dictionary import chosen_dictionary
from tests.obvious import dictionary_of
from tests.running import run

BOARD = "pers/latg/sine/ters"


def words(board, **settings):
    return {entry["word"] for entry in solvers.solve(board, **settings).answer["words"]}


def test_common_words_are_those_of_zipf_3():
    assert words(BOARD, common=True) == {word for word in words(BOARD) if zipf_frequency(word, "en") >= 3}
    assert "bundled English, common words only" in solvers.solve("common: yes\n" + BOARD).text


def test_an_own_list_is_judged_in_its_language():
    board, listed = "GRÖ/XEß/XXX", dictionary_of(["größe", "erg"])
    assert words(board, dictionary=listed, language="de", common=True) == {"GRÖßE"}
    with pytest.raises(solvers.PuzzleError, match=r"none of its words is common in en.*--language"):
        words(board, dictionary=listed, common=True)


@pytest.mark.parametrize(
    ("language", "word"), [("es", "NIÑO"), ("el", "ΚΌΣΜΟΣ"), ("tr", "İNSAN"), ("hi", "किताब")]
)
def test_a_language_has_its_words_in_capitals(language, word):
    assert language in available_languages()
    dictionary = chosen_dictionary(None, language, [])
    assert word in dictionary and 25_000 < len(dictionary) <= 50_000


@pytest.mark.parametrize("language", ["sw", "klingon", "../x"])
def test_an_unknown_language_is_not_taken_for_a_near_one(language):
    with pytest.raises(solvers.PuzzleError, match=r"no list for the language.*--dictionary: ar, bg"):
        solvers.solve(BOARD, language=language)


@pytest.mark.parametrize(("flags", "code"), [(["--language", "es"], 2), (["--common"], 1)])
def test_the_missing_extra_is_named(tmp_path, flags, code):
    done = run("--grid", BOARD, *flags, cwd=tmp_path, prelude="import sys; sys.modules['wordfreq'] = None")
    assert done.code == code and "pip install -e '.[languages]'" in done.stderr


def test_a_flag_that_no_puzzle_uses_is_named(tmp_path):
    assert "--language is not used" in run("--grid", "XMAS/SAMX", "--language", "es", cwd=tmp_path).stderr
