import pytest

from tests.reading.helpers import (
    read,
    refusal,
    rows,
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A  B  C\nD  Qu E", "ABC/D<Qu>E"),
        ("A\tB\nC D", "AB/CD"),
        ("A , B\nC,D", "AB/CD"),
        ('"A" "B"\n"Th" "#"', "AB/<Th>#"),
        ("Qu In Th\n# # #\n. 1 .", "<Qu><In><Th>/###/.1."),
        ("कि ता\nक म", "<कि><ता>/कम"),
        ("A B / C D / E F", "AB/CD/EF"),
        ("[['A','B'],['C','D']]", "AB/CD"),
    ],
)
def test_separated_cells(text, expected):
    assert rows(read(text)) == expected


@pytest.mark.parametrize("gap", [",", "\t", ";"])
def test_an_empty_cell_is_refused(gap):
    assert refusal("A,B,C\nD,,F".replace(",", gap)).startswith("line 2: row 2 of the grid has an empty cell")


def test_a_field_past_the_limit_of_csv_is_no_crash():
    assert refusal('"A","B"\n"A","B"\n' + '"A",' * 20 + f'"{"B" * 200_000}"').startswith("line 3:")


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


def test_a_letter_may_have_only_so_many_marks():
    assert "limit" in refusal("A" + "\u0301\u0323" * 51 + "B\nCD")
    assert read("A" + "\u0301\u0323" * 50 + "B\nCD").grid.size == (2, 2)
