import re

from solvers.model.record import blank_record
from solvers.solving import solve_here
from solvers.solving.preparing import Loaded
from solvers.solving.request import make_request
from tests.obvious import dictionary_of

ROWS = [["Qu", "I", "T"], ["E", "T", "S"], ["R", "A", "E"]]
STEPS = {
    "↑": (-1, 0),
    "↓": (1, 0),
    "←": (0, -1),
    "→": (0, 1),
    "↖": (-1, -1),
    "↗": (-1, 1),
    "↙": (1, -1),
    "↘": (1, 1),
}


def solved(dictionary=None, **settings):
    board = Loaded("\n".join(map(" ".join, ROWS)).encode())
    return solve_here(blank_record("c"), board, make_request(settings, dictionary=dictionary))


def traces(text):
    return re.findall(r"([A-Z]+) \((\d),(\d)\)((?: [←-↙])*)", text)


def test_following_the_arrows_spells_each_word():
    record, text = solved()
    assert [word for word, *_ in traces(text)] == [entry["word"] for entry in record["answer"]["words"]]
    for word, row, column, arrows in traces(text):
        cells = [(int(row) - 1, int(column) - 1)]
        for down, right in map(STEPS.get, arrows.split()):
            cells.append((cells[-1][0] + down, cells[-1][1] + right))
        assert "".join(ROWS[r][c] for r, c in cells).upper() == word


def test_top_cuts_the_text_to_the_words_worth_most_but_not_the_answer():
    record, text = solved(dictionary_of(["sit", "quite", "sitar"]), top=1, points="9 1")
    assert [word for word, *_ in traces(text)] == ["SIT"]
    assert "The best 1 of 3 words." in text and len(record["answer"]["words"]) == 3


def test_one_point():
    assert solved(dictionary_of(["sit"])).record["headline"] == "1 point, 1 word"
