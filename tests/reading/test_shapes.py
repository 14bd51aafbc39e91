import pytest

from tests.reading.helpers import read, refusal, rows, spaced

TREE = ["   A   ", "   L   ", "  XOF  ", "LSBAKEY", "WLTAIVH", " EOWIE ", "  MSN  "]
HOLED = ["BYP RHI", "HI EOEU", "T MXARI", "HPOYK E", "UFVW TY", "CIW FLR", "SK IWSU"]
FORMS = [
    str.rstrip,
    lambda row: " ".join(row).rstrip(),
    lambda row: ",".join(map(str.strip, row)),
    lambda row: "\t".join(map(str.strip, row)),
]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("shape", [TREE, TREE[::-1], HOLED])
def test_columns_decide(shape, form):
    puzzle = read("\n".join([*map(form, shape), "", "OAK", "FOX", "IVY"]))
    assert (rows(puzzle), puzzle.words, puzzle.warnings) == ("/".join(shape), ["OAK", "FOX", "IVY"], [])


def test_one_short_row_is_a_slip_and_no_shape():
    assert refusal(spaced("ABCD EFGH IJK MNOP")).startswith("line 3: row 3 of the grid has 3 cells")
