import csv
import io

import pytest

from solvers.model.record import blank_record
from solvers.reports.run_table import RunTable


def timings(*names):
    run_table = RunTable()
    for number, name in enumerate(names):
        run_table.add(
            blank_record("c")
            | {"input": name, "kind": "xmas", "status": "solved", "headline": "part 1: 1, part 2: 2"},
            number,
        )
    return list(csv.DictReader(io.StringIO(run_table.as_csv().decode())))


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


def test_the_table_has_no_byte_order_mark():
    assert RunTable().as_csv().startswith(b"input,kind,")


def test_rows_keep_the_order_of_the_inputs_and_many_mismatches_are_counted():
    run_table, misses = (
        RunTable(),
        [{"field": f"lines of {word}", "expected": 1, "got": 2} for word in "ÉBCDEFGHIJKL"],
    )
    run_table.add(blank_record("c", "second") | {"status": "solved", "mismatches": misses}, 1)
    run_table.add(blank_record("c", "first"), 0)
    first, second = run_table.in_order()
    assert first.input == "first"
    assert second.problem.startswith("lines of É: expected 1, got 2; ") and second.problem.endswith(
        "; and 2 more"
    )
