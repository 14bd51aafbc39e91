from hypothesis import given

from solvers.model.grid import Grid
from solvers.search.sieve import possible_words
from tests.obvious import KING_MOVES, grids, is_traceable, word_lists


def sieved(words, rows):
    return possible_words("".join(f"{word}\n" for word in words).encode(), Grid.from_rows(rows))


@given(grids(["A", "B", "É", "Ê", "AB", "ÉA", "猫", "#"], most=3), word_lists("ABÉÊ猫", longest=5, most=30))
def test_no_word_of_the_board_is_lost(engine, rows, words):
    def on_the_board(words):
        return [word for word in words if is_traceable(rows, word, KING_MOVES)]

    assert on_the_board(sieved(words, rows)) == on_the_board(words)


def test_words_whose_letters_are_not_neighbours_are_dropped(engine):
    assert sieved(["ACT", "CAT", "QUA", "QA", "UQ", "DOG"], [["QU", "C", "#"], ["#", "A", "T"]]) == [
        "ACT",
        "CAT",
        "QUA",
    ]
