import pytest

from tests.reading.helpers import read, refusal, rows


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
