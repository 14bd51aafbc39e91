import gzip
import random
import sys

import pytest

from solvers.model import limits, timing
from solvers.model.errors import PuzzleError
from solvers.reading import read_file
from tests.formats.making import cells, document, lettered, listed, pdf, xlsx, zipped
from tests.reading.helpers import FRUIT, GUIDE, POND

GRID, WORDS = FRUIT.split(), ["PLUM", "PEAR", "FIG", "MANGO", "QUINCE"]
OTHER, OTHER_WORDS = POND.split(), ["OTTER", "HERON", "NEWT"]
COLUMN = [[word] for word in WORDS]
KEY = ["".join(letter if letter in "PLUM" else "." for letter in row) for row in GRID]
PAGE = [(60, 60, "Fruit"), *lettered(GRID), *listed(WORDS)]
OTHER_PAGE = [(60, 60, "Pond"), *lettered(OTHER), *listed(OTHER_WORDS)]


def puzzles(data):
    return [(puzzle.grid.text.split(), list(puzzle.words)) for puzzle in read_file(data, GUIDE).puzzles]


def refusal(data):
    with pytest.raises(PuzzleError) as error:
        read_file(data, GUIDE)
    return str(error.value)


ONE_PUZZLE = {
    "words below": lambda: xlsx(a=cells([["Fruit"]]) | cells(GRID, 2, 3) | cells(COLUMN, 12)),
    "words touching its side": lambda: xlsx(a=cells(GRID) | cells(COLUMN, 0, 9)),
    "words in a row above": lambda: xlsx(a=cells([WORDS]) | cells(GRID, 1)),
    "words on the sheet before": lambda: xlsx(a=cells([["Words"], *COLUMN]), b=cells(GRID), c={}),
    "a row in each cell": lambda: xlsx(a=cells([[row] for row in GRID]) | cells(COLUMN, 0, 2)),
    "numbered": lambda: xlsx(
        a=cells([range(1, 10)], 0, 1)
        | cells([[n] for n in range(1, 9)], 1)
        | cells(GRID, 1, 1)
        | cells(COLUMN, 11)
    ),
    "lettered": lambda: xlsx(
        a=cells(["ABCDEFGHI", *GRID], 0, 1) | cells([[n] for n in range(1, 9)], 1) | cells(COLUMN, 11)
    ),
    "an empty row": lambda: xlsx(a=cells([*GRID[:4], "", *GRID[4:], "", WORDS])),
    "a note far away": lambda: xlsx(a=cells(GRID) | cells(COLUMN, 9) | {(1_000_000, 600): "© Me"}),
    "a list in one cell": lambda: xlsx(a=cells(GRID) | {(0, 10): "\n".join(WORDS)}),
    "over two pages": lambda: pdf(lettered(GRID[:5]), lettered(GRID[5:]) + listed(WORDS)),
    "formulas": lambda: xlsx(a=cells([[("Z1", tile) for tile in row] for row in GRID]) | cells(COLUMN, 10)),
    "a key on another sheet": lambda: xlsx(a=cells(GRID) | cells(COLUMN, 10), b=cells(KEY)),
    "a table": lambda: document("Fruit", "Name: ______", GRID, "Words to find:", ", ".join(WORDS)),
    "two tables": lambda: document(GRID, [WORDS[:3], [*WORDS[3:], ""]]),
    "spaced paragraphs": lambda: document("Fruit", *map(" ".join, GRID), "", *WORDS),
    "one paragraph": lambda: document("\n".join(GRID), "", "\t".join(WORDS)),
    "a table for layout": lambda: document([["\n".join(map(" ".join, GRID)), "\n".join(WORDS)]]),
    "a key after a break": lambda: document(GRID, *WORDS, None, "Answers", GRID, *WORDS),
    "drawn in any order": lambda: pdf(random.Random(1).sample(PAGE, len(PAGE))),
    "drawn twice for bold": lambda: pdf(PAGE + [(x + 0.1, y, text) for x, y, text in PAGE]),
    "sideways": lambda: pdf(PAGE, is_turned=True),
    "words between the rows": lambda: pdf(lettered(GRID) + listed(WORDS, 300, 127)),
    "typed lines": lambda: pdf(listed([*GRID, "", *WORDS], top=100)),
    "words overleaf": lambda: pdf(lettered(GRID), [*listed(WORDS), (300, 780, "2")]),
}


@pytest.mark.parametrize("layout", ONE_PUZZLE)
def test_a_puzzle_is_found_wherever_it_is(layout):
    assert puzzles(ONE_PUZZLE[layout]()) == [(GRID, WORDS)]


TWO_PUZZLES = {
    "sheets": lambda: xlsx(a=cells(GRID) | cells(COLUMN, 9), b=cells(OTHER) | cells([OTHER_WORDS], 7)),
    "side by side": lambda: xlsx(a=cells(GRID) | cells(COLUMN, 9) | cells([*OTHER, "", OTHER_WORDS], 0, 11)),
    "one above the other": lambda: xlsx(a=cells([*GRID, WORDS, "", *OTHER, OTHER_WORDS])),
    "tables": lambda: document("Fruit", GRID, *WORDS, "", "Pond", OTHER, *OTHER_WORDS),
    "lists on the left pages": lambda: pdf(
        listed(WORDS), lettered(GRID), listed(OTHER_WORDS), lettered(OTHER)
    ),
}


@pytest.mark.parametrize("layout", TWO_PUZZLES)
def test_several_puzzles_are_a_collection(layout):
    assert puzzles(TWO_PUZZLES[layout]()) == [(GRID, WORDS), (OTHER, OTHER_WORDS)]


def test_a_book_says_which_pages_it_passed_over():
    front = listed(["How to play", "Find each word of the list in the grid, and circle it."])
    keys = lettered(KEY) + lettered(OTHER, left=400)
    contents = read_file(pdf(front, PAGE, OTHER_PAGE, [(60, 60, "Solutions")], keys), GUIDE)
    assert [puzzle.title for puzzle in contents.puzzles] == ["Fruit", "Pond"]
    assert contents.warnings == [
        "passed over as answer keys: page 4, page 5",
        "passed over for want of a puzzle: page 1",
    ]


def test_a_shape_keeps_its_gaps_and_a_lost_cell_is_refused():
    shape = ["  A  ", " BCD ", "EFGHI", " JKL ", "  M  "]
    assert read_file(xlsx(a=cells(shape)), GUIDE).puzzles[0].grid.text == "\n".join([*shape, ""])
    assert "row 2 of the grid has an empty cell" in refusal(xlsx(a=cells(["ABCD", "E GH", "IJKL", "MNOP"])))


COMPOUND = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600)
REFUSED = {
    "PDF is damaged": lambda: pdf(PAGE)[:60],
    "zip file is damaged": lambda: xlsx(a=cells(GRID))[:-40],
    "xlsx spreadsheet is damaged": lambda: zipped({"xl/workbook.xml": "<a"}),
    "Word document is damaged": lambda: zipped({"word/document.xml": "<a"}),
    "is encrypted": lambda: COMPOUND + "EncryptedPackage".encode("utf-16-le"),
    "JXR; save it as PNG": lambda: b"II\xbc\1" + bytes(40),
    "type of file, DOC": lambda: COMPOUND,
    "type of file, GZ": lambda: gzip.compress(FRUIT.encode(), mtime=0),
    "type of file, PS": lambda: b"%!PS-Adobe-3.0\n(A B C) show",
    "type of file, RTF": lambda: rb"{\rtf1 A B C}",
    "no grid": lambda: pdf(listed(["Dear Sam,", "Thank you for the book of puzzles.", "Yours", "Jo"])),
    "no stored value": lambda: xlsx(a=cells([[("Z1", "")] * 4] * 4)),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_type_and_the_cause(cause):
    assert cause in refusal(REFUSED[cause]())


@pytest.mark.parametrize(
    ("limit", "make"),
    [
        ("PAGES", lambda: pdf(PAGE, PAGE, PAGE)),
        ("PIECES", lambda: pdf(PAGE)),
        ("PIECES", lambda: xlsx(a=cells(GRID))),
        ("PIECES", lambda: document(GRID)),
        ("UNPACKED_BYTES", lambda: document(GRID)),
        ("CHARACTERS", lambda: document("Fruit")),
        ("CHARACTERS", lambda: xlsx(a=cells([["Fruit"]]))),
        ("XML_TAGS", lambda: document(GRID)),
        ("XML_TAGS", lambda: xlsx(a=cells(GRID))),
    ],
)
def test_limits(monkeypatch, limit, make):
    monkeypatch.setattr(limits, limit, 2)
    assert "limit" in refusal(make())


@pytest.mark.parametrize("package", ["pypdfium2", "xlrd", "filetype"])
def test_a_missing_extra_names_its_command(monkeypatch, package):
    data = pdf(PAGE) if package == "pypdfium2" else xlsx(a=cells(GRID))
    monkeypatch.setitem(sys.modules, package, None)
    for module in "pdf", "spreadsheet", "spreadsheet.xls":
        monkeypatch.delitem(sys.modules, f"solvers.formats.{module}", raising=False)
    timing._module.cache_clear()
    assert "pip install -e '.[documents]'" in refusal(data)


def test_a_title_is_no_entry_of_the_list_on_the_page_before():
    first = (
        listed(["FRUIT AND NUTS 1"], top=90)
        + lettered(GRID)
        + listed(["   ".join(WORDS[:2]), "   ".join(WORDS[2:])])
    )
    second = listed(["MANGO ANIMALS 2"], top=90) + OTHER_PAGE
    assert puzzles(pdf(first, second))[0][1] == WORDS
