from itertools import product

import pytest
from hypothesis import given

import solvers
from solvers import PuzzleError
from tests.obvious import KING_MOVES, answer_to, boggle_points, dictionary_of, grids, spells, word_lists


def points(rows, words, /, **settings):
    answer = answer_to(rows, kind="boggle", dictionary=dictionary_of(words), **settings)
    assert answer["score"] == sum(entry["points"] for entry in answer["words"])
    return {entry["word"]: entry["points"] for entry in answer["words"]}


@given(grids(["A", "B", "U", "QU", "AB", "#"], most=4), word_lists("ABQU", longest=9, most=30))
def test_every_word_with_its_points_and_path(rows, words):
    assert points(rows, words) == boggle_points(rows, words)
    for entry in answer_to(rows, kind="boggle", dictionary=dictionary_of(words))["words"]:
        assert spells(rows, entry["path"], entry["word"], KING_MOVES)


@pytest.mark.parametrize(
    ("side", "settings", "right"),
    [
        (4, {}, {3: 1, 4: 1, 8: 11, 9: 11}),
        (5, {}, {4: 1, 8: 11, 9: 11}),
        (6, {}, {4: 1, 8: 11, 9: 18}),
        (7, {}, {3: 1, 4: 1, 8: 11, 9: 11}),
        (4, {"rules": "super"}, {4: 1, 8: 11, 9: 18}),
        (5, {"min_length": 2}, {2: 1, 3: 1, 4: 1, 8: 11, 9: 11}),
    ],
)
def test_the_rules_follow_the_size(side, settings, right):
    found = points(["A" * side] * side, ["a" * length for length in (2, 3, 4, 8, 9)], **settings)
    assert {len(word): worth for word, worth in found.items()} == right


def test_a_lone_q_is_qu_unless_told_otherwise():
    assert points(["QI", "AT"], ["quit", "qat"]) == {"QUIT": 1}
    assert points(["QI", "AT"], ["quit", "qat"], qu=False) == {"QAT": 1}


def test_one_line_is_read_as_a_square():
    assert points(["CXXAXXTXX"], ["cat"]) == {"CAT": 1}


def test_length_is_counted_in_letters_not_code_points():
    assert points([["कि", "ता", "ब"]], ["किताब", "किता"]) == {"किताब": 1}


def test_each_claim_is_scored_or_refused_with_its_reason():
    text = "QuIT\nETS\nRAE\n\nquite, it, zebra, Quite, ets, qu?te"
    answer = solvers.solve(text, dictionary=dictionary_of(["quite", "it", "zebra"])).answer
    refusals = [
        None,
        "too short",
        "not on the board",
        "repeated",
        "not in the dictionary",
        "not on the board",
    ]
    assert [claim["refused"] for claim in answer["claims"]] == refusals
    assert [claim["points"] for claim in answer["claims"]] == [2, 0, 0, 0, 0, 0]
    assert answer["claimed"] == 2


def test_a_board_of_one_letter_against_a_list_made_to_match():
    words = ["a" * length + end for length in range(4, 40) for end in ("", "b")]
    assert set(points(["AAAAAA"] * 6, words)) == {"A" * length for length in range(4, 37)}


def test_hard_words_over_tiles_of_two_letters():
    rows = [["A"] * 5 for _ in range(5)]
    rows[0][0] = "AB"
    assert set(points(rows, ["a" * 25 + "b", "a" * 26 + "b", "a" * 20 + "bb"])) == {"A" * 25 + "B"}


def test_a_board_of_two_letters_against_every_word_of_them():
    words = list(map("".join, product("AB", repeat=10)))
    assert len(points(["AABBAA", "BBAABB"] * 3, words)) == len(words)


@pytest.mark.parametrize(
    ("text", "message"),
    [("A B\nC 4", "line 2: '4' is not a Boggle tile"), ("A" * 1001, "limit of 1,000×1,000")],
)
def test_a_board_that_cannot_be_used(text, message):
    with pytest.raises(PuzzleError, match=message):
        solvers.solve(text, kind="boggle")


def test_points_run_from_the_shortest_word_up_and_the_last_repeats():
    words = ["a" * length for length in range(2, 8)]
    assert list(points(["AAA"] * 3, words, points="100 400 1,400").values()) == [1400, 1400, 1400, 400, 100]
    assert list(points(["AAA"] * 3, words, points=[1, 2], min_length=6).values()) == [2, 1]


@pytest.mark.parametrize("typed", ["0", "1 two", "1.5", "50001", ","])
def test_points_that_cannot_be_used(typed):
    with pytest.raises(PuzzleError, match="points cannot be"):
        points(["AB"], ["ab"], points=typed)


@pytest.mark.parametrize("count", [8, 10, 15, 17, 24, 37])
@pytest.mark.parametrize("kind", [None, "boggle"])
def test_a_run_of_letters_that_just_misses_a_square_is_refused(count, kind):
    letters = ("perslatgsineters" * 3)[:count]
    with pytest.raises(PuzzleError, match=f"line 1: these {count} letters make no square"):
        solvers.solve(letters, kind=kind)
    assert solvers.solve(" ".join(letters), kind="boggle").record["size"] == [1, count]


def test_rows_of_six_that_only_a_name_calls_a_board_are_warned_of(tmp_path):
    (path := tmp_path / "boggle.txt").write_text("ABCDEF\n" * 12)
    assert "`kind: dice` if they are dice" in solvers.solve(path).warnings[0]


@pytest.mark.parametrize(
    ("rules", "points"),
    [
        ("Word Hunt", {3: 100, 4: 400, 5: 800, 6: 1400, 7: 1800, 8: 2200}),
        ("squaredle", dict.fromkeys(range(4, 9), 1)),
    ],
)
def test_other_games(rules, points):
    words = ["QAT", "QATS", "QATSB", "QATSBC", "QATSBCD", "QATSBCDE"]
    board = f"rules: {rules}\nQATSBCDE\nXXXXXXXX\nZZZZZZZZ"
    result = solvers.solve(board, dictionary=solvers.Dictionary.from_words(words))
    assert {len(entry["word"]): entry["points"] for entry in result.answer["words"]} == points
    assert solvers.solve(board, dictionary=solvers.Dictionary.from_words(words), qu=True).answer["score"] == 0


@pytest.mark.parametrize(
    "rows",
    [
        ["#BAR#", "LINED", "OS#TU", "CAMPS", "#HEG#"],
        ["PERS", "LA#G", "SINE", "TERS"],
        ["##RS", "LATG", "SINE", "TE##"],
    ],
)
@pytest.mark.parametrize("hole", "._ ")
def test_a_hole_is_a_block(rows, hole):
    typed = "\n".join(" ".join(row.replace("#", hole)) for row in rows)
    assert solvers.solve(typed).answer == solvers.solve(rows).answer


def test_holes_in_strings_and_in_many_boards():
    answer = solvers.solve(["##RS", "LATG", "SINE", "TE##"]).answer
    assert solvers.solve(["  RS", "LATG", "SINE", "TE  "]).answer == answer
    assert solvers.solve("kind: boards\n..rslatgsinete__").answer["scores"] == [answer["score"]]


def test_a_map_that_is_mostly_dots_is_no_board():
    with pytest.raises(solvers.PuzzleError, match="no kind of puzzle takes"):
        solvers.solve(["..#.a", "b....", "...A.", ".b..."])


@pytest.mark.parametrize(
    "rows",
    [
        ["PERS", "LA G", "SINE", "TERS"],
        ["STARE", "LINES", "CA PT", "SHOED", "TRAIN"],
        ["STARE", "LI NE", "C   P", "SH ED", "TRAIN"],
    ],
)
def test_a_blank_in_unspaced_rows_is_a_hole(rows):
    text = "\n".join(["rules: wordhunt", *rows])
    assert solvers.solve(text).answer == solvers.solve(text.replace(" ", "#").replace("#", " ", 1)).answer


def test_a_word_given_with_a_game_is_a_claim():
    assert solvers.solve("pers/latg/sine/ters", rules="wordhunt", word="plastering").answer["claimed"] == 3000
