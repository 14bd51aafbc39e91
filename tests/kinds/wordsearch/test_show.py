from tests.solving.helpers import text_of


def test_each_word_gets_one_verdict():
    assert text_of("CATX\nAXSY\nTXXZ\n\ncat, tsy, dog").splitlines() == [
        "2 of 3 words found, 1 only by bending",
        "",
        "  C A T ·",
        "  A · S Y",
        "  T · · ·",
        "",
        "Cells are (row, column), counted from 1.",
        "cat  (1,1) to (1,3), E",
        "     (1,1) to (3,1), S",
        "tsy  NOT ON A LINE; bending: (1,3) (2,3) (2,4)",
        "dog  NOT FOUND",
        "",
        "Leftover letters: XXSYXXZ",
        "",
        "Solved as wordsearch, 3×4 (rows × columns)",
    ]


def test_a_word_is_not_called_absent_while_lines_remain_unread():
    text = ("A" * 30 + "\n") * 30 + "X" + "A" * 29 + "\nAY" + "A" * 28 + "\n\nAA, XY"
    lines = text_of(text, time=1e-9).splitlines()
    assert lines[-1].startswith("Undecided")
    assert "XY  UNDECIDED: time ran out" in lines
