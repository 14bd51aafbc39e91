import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import solvers
from solvers import PuzzleError
from solvers.model import limits
from solvers.model.grid import DIRECTIONS
from tests.obvious import (
    KING_MOVES,
    ROOK_MOVES,
    answer_to,
    dictionary_of,
    grids,
    is_traceable,
    lines_of,
    spells,
    tile_at,
    word_lists,
)


@given(grids("ABC", most=4), word_lists("ABC?"), st.sampled_from(["none", "both"]), st.booleans())
def test_the_whole_answer(rows, words, wrap, diagonals):
    answer = answer_to(rows, words=words, wrap=wrap, diagonals=diagonals)
    moves, covered = KING_MOVES if diagonals else ROOK_MOVES, set()
    assert [entry["word"] for entry in answer["words"]] == words
    for word, entry in zip(words, answer["words"], strict=True):
        lines = lines_of(rows, word, wrap)
        assert len(entry["lines"]) == len(lines)
        for line in entry["lines"]:
            (row, column), (down, right) = line["start"], DIRECTIONS[line["direction"]]
            cells = [
                [(row + i * down) % len(rows), (column + i * right) % len(rows[0])] for i in range(len(word))
            ]
            assert cells[-1] == line["end"] and frozenset(map(tuple, cells)) in lines
        assert entry["traceable"] == is_traceable(rows, word, moves)
        assert spells(rows, entry["path"], word, moves) if entry["traceable"] else entry["path"] is None
        covered = covered.union(*lines)
    assert answer["covered"] == len(covered)
    assert answer["leftover"] == "".join(tile for cell, tile in tile_at(rows).items() if cell not in covered)


@pytest.mark.parametrize(
    ("row", "word", "settings", "count"),
    [
        ("ICECREAM", "ice-cream", {}, 1),
        ("OCLOCK", "o’clock", {}, 1),
        ("SÜẞ", "süß", {}, 1),
        ("SÜSS", "süß", {}, 0),
        ("ΟΔΟΣ", "οδος", {}, 1),
        ("किताब", "कि?ब", {}, 1),
        ("किताब", "क", {}, 0),
        ("abAB", "ab", {}, 3),
        ("abAB", "ab", {"match_case": True}, 1),
    ],
)
def test_what_counts_as_the_same_word(row, word, settings, count):
    assert len(answer_to([row], word=word, **settings)["words"][0]["lines"]) == count


def test_a_palindrome_reads_the_natural_way():
    [line] = answer_to(["XXE", "XVX", "EXX"], word="EVE")["words"][0]["lines"]
    assert line == {"start": [2, 0], "end": [0, 2], "direction": "NE"}


def test_each_kind_of_move_has_only_its_own_fields():
    lines, paths = (answer_to(["AB"], word="AB", moves=moves) for moves in ("line", "path"))
    assert (list(lines), list(lines["words"][0])) == (["words", "covered", "leftover"], ["word", "lines"])
    assert (list(paths), list(paths["words"][0])) == (["words"], ["word", "traceable", "path"])


def test_with_no_words_the_dictionary_is_searched():
    dictionary = dictionary_of(["tac", "cats", "dogs"])
    assert [e["word"] for e in answer_to(["XCATS"], kind="wordsearch", dictionary=dictionary)["words"]] == [
        "CATS"
    ]
    assert len(answer_to(["XCATS"], kind="wordsearch", dictionary=dictionary, min_length=3)["words"]) == 2


def test_out_of_time_is_undecided_never_no():
    result = solvers.solve(json.dumps(["A" * 9] * 9), word="A" * 80 + "B", moves="path", time=1e-9)
    assert (result.status, result.answer["words"][0]["traceable"]) == ("undecided", None)


def test_a_word_that_punctuation_rules_out_gets_a_warning():
    assert solvers.solve("STNICK", word="St. Nick").warnings == [
        "'St. Nick' cannot be found, as no cell holds '.'"
    ]


def test_too_many_occurrences_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "LINES_FOUND", 10)
    with pytest.raises(PuzzleError, match="more than 10 times"):
        answer_to(["AAAA"] * 4, word="A")


def test_the_shortest_dictionary_word_is_counted_in_letters():
    answer = answer_to([["QU", "I", "T"]], kind="wordsearch", dictionary=dictionary_of(["quit", "qui"]))
    assert [entry["word"] for entry in answer["words"]] == ["QUIT"]
