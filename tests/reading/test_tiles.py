import pytest

from tests.reading.helpers import XMAS, read, refusal, rows


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("AQuC\nDEF", "A<Qu>C/DEF"),
        ("QuA\nThB", "<Qu>A/<Th>B"),
        ("QuInThErHeAn\nEIO###", "<Qu><In><Th><Er><He><An>/EIO###"),
        ("himnquu\naaeegn", "himn<qu>u/aaeegn"),
        ("QUIT\nETS", "<QU>IT/ETS"),
        ("ChAB\nDEF", "<Ch>AB/DEF"),
        ("PERSLATGSINEQuERS", "PERSLATGSINE<Qu>ERS"),
        ("perslatgsinequers", "perslatgsine<qu>ers"),
        ("QUIT\nETSA", "QUIT/ETSA"),
        ("Quit\nThen", "Quit/Then"),
        ("AbCd\nEfGh", "AbCd/EfGh"),
        ("XMAs\nSAMX", "XMAs/SAMX"),
        ("su\u0308ß\nq\u0308te", "süß/<q\u0308>te"),
    ],
)
def test_tiles_are_decided_for_the_whole_grid(text, expected):
    assert rows(read(text)) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("MMM\n" + XMAS, "line 1: row 1 of the grid has 3 cells, not 10"),
        (XMAS + "MMMsSXXMASM", "line 4: row 4 of the grid has 11 cells, not 10"),
        ("AAEEGN\nHIMNQu\nELRTTY", "line 2: row 2 of the grid has 5 cells, not 6"),
        ("\nABC/DE/GHI", "line 2: row 2 of the grid has 2 cells, not 3"),
        ("A B C\nD E F\nG H", "line 3: row 3 of the grid has 2 cells, not 3"),
    ],
)
def test_the_odd_row_is_blamed(text, message):
    assert refusal(text).startswith(message)
