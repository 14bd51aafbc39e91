import json
from random import Random

import pytest

import solvers
from solvers.solving import collection
from tests.reports.test_page import body, solve, words_in
from tests.running import run

FRUIT = {"title": "Fruit", "grid": ["FIGX", "PEAR"], "words": ["FIG", "PEAR"]}
POND = {"title": "Pond", "grid": ["NEWT", "XEEL"], "words": ["NEWT", "EEL"]}


def book(count):
    rng = Random(count)
    grids = [["".join(rng.choices("AEST", k=6)) for _ in range(6)] for _ in range(count)]
    return [{"grid": grid, "words": ["TEA", "SEAT", "EAST"]} for grid in grids]


def test_each_puzzle_has_the_answer_that_it_has_alone():
    result = solvers.solve(json.dumps([FRUIT, POND]))
    assert (result.kind, result.status, result.record["headline"]) == (
        "collection",
        "solved",
        "2 puzzles: 2 solved",
    )
    for part, alone in zip(result.answer["puzzles"], (FRUIT, POND), strict=True):
        assert part.items() <= solvers.solve(json.dumps(alone)).record.items()


def test_a_bad_puzzle_costs_no_other_its_answer(tmp_path):
    puzzles = [FRUIT, {"grid": ["ABCD", "EF", "GHIJ"], "words": ["AB"]}, POND | {"expect": "found=9"}]
    (tmp_path / "book.json").write_text(json.dumps(puzzles))
    done = run("book.json", "--json", cwd=tmp_path)
    [record] = done.records
    assert [part["status"] for part in record["answer"]["puzzles"]] == ["solved", "invalid", "solved"]
    assert (done.code, record["status"]) == (1, "invalid") and record["error"].startswith(
        "book.json: puzzle 2: "
    )
    assert record["mismatches"] == [{"field": "found of puzzle 3", "expected": 9, "got": 2}]
    assert "Puzzle 3 (Pond): 2 of 2 words found" in run("book.json", cwd=tmp_path).stdout


def test_a_warning_about_many_puzzles_is_given_once():
    [warning] = solvers.solve(json.dumps([FRUIT | {"qu": False}] * 7)).warnings
    assert warning.startswith("puzzles 1, 2, 3, 4, 5 and 2 more: qu is ignored")


def test_the_workers_give_what_one_process_does_and_the_text_is_summed_up(tmp_path):
    (tmp_path / "book.json").write_text(json.dumps(book(40)))
    in_short_tasks = "from solvers.solving import collection; collection.TASK_SECONDS = 0"
    done = run("book.json", "-j", 2, cwd=tmp_path, prelude=in_short_tasks)
    [stored] = tmp_path.rglob("book.json.json")
    assert json.loads(stored.read_text())["answer"] == solvers.solve(tmp_path / "book.json").answer
    assert "Puzzle 40: " in done.stdout and done.stdout.count("\n") < 50


def test_puzzles_that_time_does_not_reach_are_undecided(monkeypatch):
    monkeypatch.setattr(collection, "TASK_SECONDS", 0)
    result = solvers.solve(json.dumps(book(3)), time=1e-9)
    assert result.status == "undecided"
    assert [part["error"] for part in result.answer["puzzles"]] == [None, *["it was not reached"] * 2]


@pytest.mark.parametrize("bad", [[], [{"grid": ["ABCD", "EF", "GHIJ"], "words": ["AB"]}]])
def test_the_page_draws_each_puzzle(tmp_path, bad):
    html = body(*solve(tmp_path, {"book.json": json.dumps([FRUIT, *bad, POND])}))
    assert words_in(html) == ["FIG", "PEAR", "NEWT", "EEL"] and f"book.json, puzzle {2 + len(bad)}" in html


def test_the_headline_counts_what_is_wrong_and_each_problem_names_its_puzzle():
    text = json.dumps(
        [
            FRUIT | {"words": ["FIG", "PEAR", "KIWI"]},
            POND | {"expect": "found=9"},
            POND | {"grid": ["NEWT", "EELX"]},
        ]
    )
    record = solvers.solve(text).record
    assert (
        record["headline"]
        == "3 puzzles: 2 solved, 1 failed a check; 1 with a word not found, 1 with an unexpected answer"
    )
    assert [problem["text"] for problem in record["problems"]] == [
        "puzzle 2 (Pond): expected found=9, got 2",
        "puzzle 1 (Fruit): not found: KIWI",
    ]
