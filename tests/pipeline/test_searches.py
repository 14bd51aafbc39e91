"""Dice searches among other files."""

import pytest

import solvers
from solvers.pipeline import Plan, assemble
from solvers.pipeline.batch import Finished
from solvers.pipeline.jobs import work_through
from solvers.pipeline.searches import Clock
from solvers.pipeline.workers import Lost, Workers
from solvers.solving.request import make_request
from tests.pipeline.helpers import (
    ENDLESS_DICE,
    QUICK_DICE,
    SHOW_PROGRESS,
    assert_grids_solved,
    drop,
    grids,
    has_a_board,
    outcomes,
    starting_by,
)
from tests.running import run, running, wait_until


@pytest.mark.parametrize(("searches", "jobs"), [(1, 1), (5, 2)])
def test_searches_do_not_hold_up_quick_files(home, inputs, out, searches, jobs):
    drop(inputs, grids(100) | {f"0000-{number}.txt": ENDLESS_DICE for number in range(searches)})
    with running("--json", "-j", jobs, "--dictionary", "words", cwd=home) as command:
        wait_until(lambda: len(command.records) == 100)
        assert_grids_solved(out, 100)
        assert command.code is None


def test_more_searches_than_run_at_once_all_end(home, inputs, out):
    drop(inputs, {f"{number}.txt": "dice: super\n" for number in range(6)})
    results = solvers.solve_files(inputs, out=out, dictionary=home / "words", time=0.2)
    assert [(result.kind, result.status) for result in results] == [("dice", "solved")] * 6


def test_a_seeded_search_gives_one_board_however_it_is_run(home, inputs):
    drop(inputs, {"dice.txt": QUICK_DICE})
    flags = "--json", "--force", "--dictionary", "words", "-j"
    ways = [(1, "fork"), (3, "fork"), (2, "spawn")]
    first, *others = [run(*flags, jobs, cwd=home, prelude=starting_by(way)).records for jobs, way in ways]
    assert first[0]["answer"]["converged"]
    assert all(outcomes(other) == outcomes(first) for other in others)


@pytest.mark.parametrize("flags", [[], ["--runs", 3]])
def test_ctrl_c_prints_the_best_board_so_far(home, inputs, flags):
    drop(inputs, {"dice.txt": "dice: super\n"})
    with running("inputs/dice.txt", *flags, cwd=home, prelude=SHOW_PROGRESS) as command:
        wait_until(lambda: has_a_board(home))
        command.interrupt()
        assert command.wait() == 130
    assert "points" in command.stdout
    assert "interrupted; this is the best so far" in command.stderr


class Scripted(Workers):
    """Two workers in this process. `fate` gives each piece of work's result, or None to keep it waiting."""

    size = 2

    def __init__(self, context, fate):
        self.context, self.fate, self.held = context, fate, {}

    def start(self, number, work, is_urgent=False):
        self.held[number] = work

    def collect(self, seconds):
        results = {number: self.fate(work, self.context) for number, work in self.held.items()}
        self.held = {number: work for number, work in self.held.items() if results[number] is None}
        return [(number, result) for number, result in results.items() if result is not None]


@pytest.fixture
def scripted(home, monkeypatch):
    def records(fate):
        monkeypatch.chdir(home)
        monkeypatch.setattr("solvers.pipeline._open_workers", lambda _, context: Scripted(context, fate))
        request = make_request({"time": 10}, dictionary="words")
        found, batch = assemble(Plan(["inputs"], request, "outputs", [], 2, False, None), 0)
        return (event.record for event in batch.run(found.sources()) if isinstance(event, Finished))

    return records


def test_slow_files_do_not_starve_a_search(inputs, scripted):
    def fate(work, context):
        is_slow = work.func is work_through and "slow" in work.args[0][0].name
        return None if is_slow else work(context)

    drop(inputs, {"dice.txt": QUICK_DICE, "slow1.txt": "", "slow2.txt": "", "slow3.txt": ""})
    assert next(scripted(fate))["answer"]["converged"]


def test_a_search_that_kills_every_worker_fails_alone(inputs, scripted):
    drop(inputs, grids(3) | {"0.txt": QUICK_DICE})
    records = scripted(lambda work, context: work(context) if work.func is work_through else Lost("it died"))
    errors = [record["error"] for record in records]
    assert (len(errors), [*filter(None, errors)]) == (
        4,
        ["inputs/0.txt: tried 4 times, but it died"],
    )


def test_a_crash_at_the_end_of_a_search_fails_it_alone(inputs, scripted, monkeypatch):
    def crash(*_):
        raise MemoryError

    monkeypatch.setattr("solvers.solving.BegunSearch.end", crash)
    drop(inputs, grids(3) | {"0.txt": QUICK_DICE})
    errors = [record["error"] for record in scripted(lambda work, context: work(context))]
    assert (len(errors), [*filter(None, errors)]) == (4, ["inputs/0.txt: there is not enough memory"])


def test_the_searches_clock_stands_still_while_the_caller_holds_a_result(monkeypatch):
    now = [0]
    monkeypatch.setattr("solvers.pipeline.searches.perf_counter", lambda: now[0])
    clock = Clock()
    for _ in clock.still_during("ab"):
        now[0] += 100
    now[0] += 1
    assert clock() == 1
