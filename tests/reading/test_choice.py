import pytest

from tests.reading.helpers import ROWS, SOLID, SPACED, read, refusal, rows


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"{SOLID}\nCATS\nDOGS\nCOWS", "CATS DOGS COWS"),
        (f"CAT\nDOG\n\n{SPACED}", "CAT DOG"),
        (f"{SPACED}CATS", "CATS"),
        (f"{SOLID}\nOX, GO\nAT, IT", "OX GO AT IT"),
        (f"Words:\nCAT\nDOG\n\n{SOLID}", "CAT DOG"),
        (f"Words:\nCAT, DOG\n{SOLID}", "CAT DOG"),
        (f"CAT\nDOG\nGrid:\n{SOLID}", "CAT DOG"),
        (f"CAT\nDOG\n\n3x4\n{SOLID}", "CAT DOG"),
        (f"CAT\nDOG\nBIRD\n\n{SOLID}", "CAT DOG BIRD"),
        (f"ICE CREAM\nHOLLY\nSANTA\n\n{SOLID}", "ICE CREAM HOLLY SANTA"),
        (f"WORD SEARCH\n{SOLID}\nHOLLY\nSANTA\nELF", "HOLLY SANTA ELF"),
        (f"Find the words:\n\n{SOLID}\nCAT\nDOG", "CAT DOG"),
        (SPACED.replace("\n", "\n\n") + "CAT\n\nDOG", "CAT DOG"),
        ("Winter\n\n" + SOLID.replace("\n", "\n\n") + "\nCAT", "CAT"),
    ],
)
def test_the_grid_is_told_from_its_words(text, words):
    puzzle = read(text)
    assert (rows(puzzle), " ".join(puzzle.words)) == (ROWS, words)


def test_of_two_rectangles_the_first_is_the_grid():
    puzzle = read(f"CAT\nDOG\n\n{SOLID}")
    assert (rows(puzzle), puzzle.words) == ("CAT/DOG", SOLID.split())
    assert puzzle.warnings[0].startswith("line 4: this block is read as words")


def test_a_ragged_grid_does_not_give_way_to_its_words():
    assert refusal("ABCD\nEFG\nHIJK\n\nCAT\nDOG").startswith("line 2:")


def test_the_kind_tells_a_board_on_one_line_from_a_title():
    text = "perslatgsineters\n\npets\nrats\nline\nsine\ntine"
    assert read(text).title == "perslatgsineters"
    assert read(text, "boggle").grid.size == read("kind: boggle\n" + text).grid.size == (1, 16)
