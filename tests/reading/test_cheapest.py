import pytest

from tests.reading.helpers import POND, ROWS, SOLID, SPACED, contents, read, refusal, rows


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


def test_of_two_rectangles_the_one_that_is_not_language_is_the_grid():
    puzzle = read(f"CAT\nDOG\n\n{SOLID}")
    assert (rows(puzzle), puzzle.words) == (ROWS, ["CAT", "DOG"])


def test_a_ragged_grid_does_not_give_way_to_its_words():
    assert refusal("ABCD\nEFG\nHIJK\n\nCAT\nDOG").startswith("line 2:")


def test_the_kind_tells_a_board_on_one_line_from_a_title():
    text = "perslatgsineters\n\nwxyz\nxyzw\nyzwx"
    assert read(text).title == "perslatgsineters"
    assert read(text, expects_board=True).grid.size == (1, 16)


@pytest.mark.parametrize("text", ["{words}\n{grid}", "{grid}\n{words}", "{words}{grid}", "{grid}{words}"])
def test_words_of_one_length_are_told_from_a_small_grid_by_being_in_it(text):
    words = ["WEN", "TEO", "NOR", "REH", "TIT", "NAY", "CYD", "OLP"]
    puzzle = read(text.format(words="\n".join([*words, ""]), grid=POND))
    assert (rows(puzzle), puzzle.words, puzzle.warnings) == ("/".join(POND.split()), words, [])


def test_words_from_outside_count_as_evidence():
    text = "ZZQX\nXQZZ\nQZXZ\n\nDOLPHINX\nXPENGUIN"
    assert read(text).words == ["DOLPHINX", "XPENGUIN"]
    assert contents(text, words=["DOLPHIN", "PENGUIN"]).puzzles[-1].grid.size == (2, 8)


def test_listed_words_may_fill_rows():
    puzzle = read("GOODY\nSCONE\nMOIST\nRABEK\nTIIII\n\nGOODY\nSCONE\nMOIST")
    assert (puzzle.grid.size, puzzle.words) == ((5, 5), ["GOODY", "SCONE", "MOIST"])


BIG = "\n".join("ABCDEFGHIJKLMNOPQRSTUVWXYZ"[i : i + 12] for i in range(12)) + "\n"


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("heading", ["Find the animals:", "Christmas Words:", "Find the hidden words"])
@pytest.mark.parametrize(
    ("grid", "words"),
    [(SOLID, "CAT\nDOG"), (SOLID, "CAT\nDOG\nPIG\nHEN\nCOW"), (BIG, "HORSE"), (BIG, "CAT, HORSE, GOAT")],
)
def test_an_instruction_may_stand_above_the_grid(heading, gap, grid, words):
    puzzle = read(f"{heading}{gap}{grid}\n{words}")
    assert rows(puzzle) == "/".join(grid.split())
    assert (puzzle.words, puzzle.warnings) == (words.replace(",", "").split(), [])


@pytest.mark.parametrize(
    ("heading", "words"),
    [
        ("Words:\n", "CAT DOG PIG HEN COW"),
        ("Words:\n", "CATS DOGS PIGS"),
        ("Words:", "HORSE SHEEP MOUSE"),
        ("Pet words:", "CAT DOG"),
    ],
)
def test_headed_words_give_way_to_a_better_grid(heading, words):
    puzzle = read("\n".join([heading, *words.split(), "", SOLID]))
    assert (rows(puzzle), puzzle.words) == (ROWS, words.split())


def test_a_grid_under_a_plain_heading_of_words_is_warned_of():
    puzzle = read(f"Words:\n{BIG}\nHORSE")
    assert puzzle.words == ["HORSE"] and "despite its heading" in puzzle.warnings[0]


@pytest.mark.parametrize("grid", [SOLID, BIG])
@pytest.mark.parametrize("title", ["Cats/Dogs/Pigs", "CATS/DOGS/PIGS", "WINTERWONDERLAND", "W I N T E R"])
def test_a_line_above_a_grid_with_words_is_the_title(title, grid):
    puzzle = read(f"{title}\n\n{grid}\nCAT")
    assert (puzzle.title, rows(puzzle), puzzle.words) == (title, "/".join(grid.split()), ["CAT"])


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("C A T S\n\nCAT\nACT", "CATS"),
        ("CATSXDOGSX\n\nCAT\nDOG", "CATSXDOGSX"),
        ("CATSXDOGSX\nFind the pets:\nCAT\nDOG", "CATSXDOGSX"),
        ("1x10\nCATSXDOGSX\n\nPIG\nHEN", "CATSXDOGSX"),
    ],
)
def test_a_grid_may_be_one_row(text, row):
    puzzle = read(text)
    assert (rows(puzzle), puzzle.words) == (row, text.split()[-2:])
