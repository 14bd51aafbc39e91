import csv
import io

import pytest

from solvers.model.record import blank_record
from solvers.reports.ledger import Ledger


def timings(*names):
    ledger = Ledger()
    for name in names:
        ledger.add(
            blank_record("c")
            | {"input": name, "kind": "xmas", "status": "solved", "headline": "part 1: 1, part 2: 2"}
        )
    return list(csv.DictReader(io.StringIO(ledger.as_csv().decode())))


def test_each_input_has_one_row():
    rows = timings("a.txt", 'b,"c".txt', "a.txt")
    assert [(row["input"], row["answer"]) for row in rows] == [
        (name, "part 1: 1, part 2: 2") for name in ("a.txt", 'b,"c".txt')
    ]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        (" @x", "' @x"),
        ("-2", "'-2"),
        ("a;+b", "a;'+b"),
        ("\t=1", r"\t=1"),
        ("\udcff", r"\udcff"),
    ],
)
def test_a_name_is_never_a_formula(name, cell):
    assert timings(name)[0]["input"] == cell
