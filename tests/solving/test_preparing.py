import pytest

from solvers import PuzzleError
from tests.reading.helpers import FRUIT
from tests.solving import helpers

GRID = "CAT\nDOG\n"


def prepared(text, neighbour=None, settings=None, **keywords):
    return helpers.prepared(text, (), neighbour, settings, **keywords)[1]


def test_words_come_from_a_flag_else_the_file_else_its_neighbour_else_the_word_file(tmp_path):
    (spare := tmp_path / "spare.txt").write_text("spare\n")
    listed = GRID + "\nWords: own"
    assert prepared(listed, b"near", words=["flag"], word_file=spare).words == ["flag"]
    assert list(prepared(listed, b"near", word_file=spare).words) == ["own"]
    assert prepared(GRID, b"near", word_file=spare).words == ["near"]
    assert prepared(GRID, word_file=spare).words == ["spare"]


@pytest.mark.parametrize(
    ("text", "neighbour", "warning"),
    [
        (GRID + "\nWords: own", b"near", "neighbouring .words.txt file are ignored"),
        ("kind: xmas\n" + GRID + "\nWords: own", None, "from 'own' on, are ignored"),
        ("wrap: rows\n" + GRID, None, "line 1: wrap is ignored, as it does not apply to boggle"),
        ('{"board": ["CAT", "DOG"], "wrap": "rows"}', None, "wrap is ignored"),
        ("ABCDEFG\n" * 7, None, "guess"),
    ],
)
def test_nothing_is_ignored_in_silence(text, neighbour, warning):
    [given] = prepared(text, neighbour).warnings
    assert warning in given


def test_a_title_that_is_in_the_grid_is_its_word_only_if_there_are_no_others():
    text = f"MANGO\n\n{FRUIT}"
    assert (prepared(text).title, prepared(text).words) == ("", ["MANGO"])
    assert (prepared(text, b"plum").title, prepared(text, b"plum").words) == ("MANGO", ["plum"])


def test_a_flag_for_another_kind_needs_no_warning():
    assert prepared(GRID, settings={"wrap": "rows"}).warnings == []


def test_a_neighbour_that_cannot_be_read_is_named():
    with pytest.raises(PuzzleError, match=r"neighbouring.*UTF-8"):
        prepared(GRID, b"\xff")


LEETCODE = 'board = [["A","b"],["C","d"]], word = "Ab"'


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        (LEETCODE, {"moves": "path", "match-case": True}),
        (f"moves: both\n{LEETCODE}", {"moves": "both", "match-case": True}),
        ('{"grid": ["ab"], "wordsToSearchFor": ["a"]}', {"moves": "line"}),
        ('{"moves": "path", "grid": ["ab"], "wordsToSearchFor": ["a"]}', {"moves": "path"}),
    ],
)
def test_a_notation_implies_settings_unless_the_file_states_them(text, settings):
    assert prepared(text).settings.by_name == settings


def test_an_output_adds_to_what_the_file_expects():
    puzzle = prepared(f"expect: found=1\n{LEETCODE}\nOutput: true")
    assert puzzle.settings.by_name["expect"] == {"traceable": True, "found": 1}
