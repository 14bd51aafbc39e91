import csv
import io

import pytest

from solvers.model.record import blank_record
from solvers.reports.run_table import RunTable
from tests.formats.making import lettered, listed, pdf
from tests.reading.helpers import FRUIT, POND
from tests.running import run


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
    problems = [{"sort": "a repeated word", "text": f"{miss['field'][-1]} is twice"} for miss in misses]
    run_table.add(
        blank_record("c", "second") | {"status": "solved", "mismatches": misses, "problems": problems}, 1
    )
    run_table.add(blank_record("c", "first"), 0)
    first, second = run_table.in_order()
    assert first.input == "first"
    assert second.problem.startswith("É is twice; ") and second.problem.endswith("; and 2 more")


def test_each_puzzle_has_a_row_with_its_page_and_its_problems(tmp_path):
    pages = (
        lettered(FRUIT.split()) + listed(["PLUM", "PEAR", "MELON"]),
        lettered(POND.split()) + listed(["OTTER", "NEWT"]),
    )
    (tmp_path / "book.pdf").write_bytes(pdf(listed(["A cover"]), *pages))
    (tmp_path / "day4.txt").write_text("title: =É()\nXMAS\nSAMX")
    (tmp_path / "empty.txt").write_text("")
    run("book.pdf", "day4.txt", "empty.txt", cwd=tmp_path)
    assert (tmp_path / "outputs/puzzles.csv").read_text("utf-8").splitlines() == [
        "\ufeffinput,puzzle,page,title,kind,status,rows,columns,answer,problems,warnings",
        "book.pdf,1,2,,wordsearch,solved,8,9,2 of 3 words found,not found: MELON,",
        "book.pdf,2,3,,wordsearch,solved,6,7,2 of 2 words found,,",
        'day4.txt,1,,\'=É(),xmas,solved,2,4,"part 1: 2, part 2: 0",,',
        "empty.txt,1,,,,invalid,,,,the file is empty,",
    ]


def test_the_table_of_puzzles_needs_a_word_search_and_never_replaces_the_users_own(tmp_path):
    table = tmp_path / "outputs/puzzles.csv"
    assert run("--grid", "XMAS/SAMX", cwd=tmp_path).code == 0 and not table.exists()
    table.write_text("mine")
    done = run("--grid", "CAT/DOG", "--word", "cat", cwd=tmp_path)
    assert (done.code, table.read_text()) == (
        0,
        "mine",
    ) and "warning: cannot write puzzles.csv" in done.stderr
