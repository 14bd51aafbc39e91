from solvers.solving.attempt import Attempt, blank_record
from solvers.solving.request import make_request


def test_each_word_gets_one_verdict():
    attempt = Attempt(blank_record())
    attempt.start(b"CATX\nAXSY\nTXXZ\n\ncat, tsy, dog", make_request({}))
    assert attempt.text.splitlines() == [
        "2 of 3 words found, 1 only by bending",
        "",
        "  C A T ·",
        "  A · S Y",
        "  T · · ·",
        "",
        "Cells are (row, column), counted from 1.",
        "cat  (1,1) to (1,3), E",
        "     (1,1) to (3,1), S",
        "tsy  bending: (1,3) (2,3) (2,4)",
        "dog  NOT FOUND",
        "",
        "Leftover letters: XXSYXXZ",
        "",
        "Solved as wordsearch, 3×4 (rows × columns)",
    ]


def test_a_word_is_not_called_absent_while_lines_remain_unread():
    attempt = Attempt(blank_record())
    text = ("A" * 30 + "\n") * 30 + "X" + "A" * 29 + "\nAY" + "A" * 28 + "\n\nAA, XY"
    attempt.start(text.encode(), make_request({"time": 1e-9}))
    assert attempt.record["status"] == "undecided"
    assert "XY  UNDECIDED: time ran out" in attempt.text.splitlines()
