import pytest

from tests.reading.helpers import SOLID, SPACED, XMAS, read, refusal


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f"{SPACED}\n{SPACED}", 5),
        (f"{SPACED}\nM N O P", 5),
        (f"{SPACED}Words:\nCAT\n{SPACED}", 6),
        (f"{SOLID}\nCAT\n\n{SOLID}\nDOG", 7),
        (f"{SOLID}Words: CAT\n\n{SOLID}Words: DOG", 6),
        (f"{XMAS}\n{XMAS}", 5),
        (f"{XMAS}\nMSAMASMSMX", 5),
        ("ABCDEF\n" * 4 + "\n" + "GHIJKL\n" * 2, 6),
        ("ABC/DEF/GHI\nJKL/MNO/PQR", 2),
    ],
)
def test_a_second_grid_is_refused(text, line):
    assert refusal(text).startswith(f"line {line}: this looks like a second puzzle")


@pytest.mark.parametrize(
    ("text", "line"),
    [(f"{XMAS}MMMSX XMASM", 4), (f"MMMSX XMASM\n{XMAS}", 1), (f"{SOLID}M N O P", 4), (f"{SPACED}M", 4)],
)
def test_a_mistyped_row_is_not_a_word_or_a_title(text, line):
    assert refusal(text).startswith(f"line {line}: this line touches the grid")


def test_a_heading_settles_the_doubt():
    assert read(f"{XMAS}\nWords:\n{XMAS}").words == XMAS.split()


def test_words_beside_the_rows_are_refused():
    assert refusal("A B C   CAT\nD E F   DOG").startswith("line 1: 'CAT' stands beside the grid")


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (f"{SPACED}CAT DOG BIRD FISH", "one phrase"),
        (f"{SPACED}CAT\n(optional)", "not all letters"),
        (f"Advent of Code, day four\n\n{XMAS}", "write 'title:'"),
        (f"Find the animals:\n{SOLID}\nHORSE\nSHEEP\nMOUSE", "read as words"),
        ("C A T S\n\nPIG\nHEN", "read as the title"),
        ("WINTERWONDERLAND\n\nSNOW\nELFX\nTOYS", "read as words"),
        (f"A PET\n{SOLID}MNOP\n\nCAT", "not read as a row"),
        (f"Winter, snow\n{SPACED}CAT", "write 'title:'"),
    ],
)
def test_doubtful_words_are_kept_with_a_warning(text, warning):
    (given,) = read(text).warnings
    assert warning in given


@pytest.mark.parametrize("text", ["CAT XQ\nDOGZP\nPIGRM\n\nCAT", "PERS\nL A T G\nS I N E\nT E R S"])
def test_a_first_row_that_is_spaced_differently_is_refused(text):
    assert refusal(text).startswith("line 1: this line touches the grid")


@pytest.mark.parametrize("title", ["WORD SEARCH", "Winter days", "MY PETS"])
def test_a_title_may_touch_the_grid(title):
    puzzle = read(f"{title}\n" + "ABCDEFGHIJ\n" * 9)
    assert (puzzle.title, puzzle.warnings) == (title, [])
