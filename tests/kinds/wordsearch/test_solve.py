import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import solvers
from solvers import PuzzleError, Question
from solvers.kinds.wordsearch.solve import solve
from solvers.model import limits
from solvers.model.grid import DIRECTIONS, Grid
from solvers.model.puzzle import Puzzle
from solvers.model.timing import Deadline
from solvers.search.paths.hard_words import trace_each
from solvers.solving.request import make_request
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
        ("SÜSS", "süß", {}, 1),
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


def solved(rows, words, seconds=60, **settings):
    """With no reader in the way, so that any grid can have gaps."""
    puzzle = Puzzle(Grid.from_rows(rows), words, make_request(settings).settings)
    return solve(Question(puzzle, None, Deadline(seconds)))


@given(grids("AB ", most=4), word_lists("AB?"), st.booleans())
def test_a_gap_matches_nothing_and_is_no_leftover_letter(engine, rows, words, diagonals):
    answer = solved(rows, words, diagonals=diagonals).answer
    for word, entry in zip(words, answer["words"], strict=True):
        assert len(entry["lines"]) == len(lines_of(rows, word))
        assert entry["traceable"] == is_traceable(rows, word, KING_MOVES if diagonals else ROOK_MOVES)
    assert answer["covered"] + len(answer["leftover"]) == len(tile_at(rows))


@given(grids("AB ", most=4), st.text("AB?", min_size=1, max_size=9), st.booleans())
def test_the_search_for_a_hard_word_keeps_out_of_gaps(rows, word, diagonals):
    [(_, path)] = trace_each([word], Grid.from_rows(rows), diagonals, Deadline())
    assert bool(path) == is_traceable(rows, word, KING_MOVES if diagonals else ROOK_MOVES)


@given(
    grids("AB", most=4), word_lists("AB", longest=3), st.sets(st.sampled_from(list(DIRECTIONS)), min_size=1)
)
def test_lines_run_only_in_the_directions_given(rows, words, directions):
    at = tile_at(rows)
    for word, entry in zip(words, solved(rows, words, directions=directions).answer["words"], strict=True):
        runs = [
            [(row + i * down, column + i * right) for i in range(len(word))]
            for row, column in at
            for down, right in map(DIRECTIONS.get, directions)
        ]
        assert len(entry["lines"]) == len(
            {frozenset(run) for run in runs if list(map(at.get, run)) == list(word)}
        )


def test_directions_leave_paths_free_and_say_so():
    solution = solved(["TAC"], ["CAT"], directions="E")
    assert solution.answer["words"][0]["traceable"] and "moves: line" in solution.warnings[0]
    assert not solved(["TAC"], ["CAT"], directions="E", moves="line").warnings


def test_a_repeated_word_counts_against_the_limit_each_time(monkeypatch):
    monkeypatch.setattr(limits, "LINES_FOUND", 20)
    assert len(solved(["AAAA"], ["A"] * 5).answer["words"]) == 5
    with pytest.raises(PuzzleError, match="more than 20 times"):
        solved(["AAAA"], ["A"] * 6)


def test_a_list_too_long_for_the_time_is_answered_in_part():
    solution = solved(["AB"], ["BA"] * 30_000, seconds=0)
    assert (len(solution.answer["words"]), solution.decided) == (20_000, False)
    assert "only the first 20,000 of 30,000" in solution.warnings[0]


def test_when_most_words_are_missing_the_warning_says_how_the_file_was_read():
    def warnings(words):
        puzzle = Puzzle(Grid.from_rows(["CAT", "DOG"]), words, how_read="lines 1 to 2 as the grid")
        return solve(Question(puzzle, None, Deadline())).warnings

    assert warnings(["CAT", "EMU", "YAK"]) == [
        "only 1 of 3 words found; check the reading: lines 1 to 2 as the grid"
    ]
    assert warnings(["CAT", "EMU"]) == []


def test_a_huge_grid_with_no_time_left_has_no_leftover_letters_written_out(monkeypatch):
    monkeypatch.setattr("solvers.kinds.wordsearch.solve.MOST_CELLS_SHOWN", 5)
    result = solvers.solve("CATS\nDOGS\n", word="cat", time=1e-9)
    assert (result.status, result.answer["leftover"], result.answer["lines_cut_short"]) == (
        "undecided",
        "",
        True,
    )


def test_a_diagonal_that_wraps_both_ways_covers_each_of_its_cells():
    answer = solvers.solve(["AEC", "DBF"], word="abcde", wrap="both", moves="line").answer
    assert (answer["covered"], answer["leftover"]) == (5, "F")
