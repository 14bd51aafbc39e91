"""What a run skips, and what it leaves after a fault."""

import os
import resource
import subprocess

import pytest

import solvers
from solvers.pipeline import Plan, assemble
from solvers.pipeline.batch import Finished
from solvers.pipeline.workers import Workers
from solvers.solving.request import make_request
from tests.pipeline.helpers import assert_grids_solved, drop, grid, grids, names, stored
from tests.running import run, running, wait_until


def solved_afresh(home, *flags):
    return names(run("--json", *flags, cwd=home).records, cached=False)


def test_content_decides_what_is_solved_again_not_time(home, inputs, out):
    drop(inputs, {"edited.txt": "XMAS\nXXXX\n", "same.txt": grid(1), "touched.txt": grid(2)})
    assert len(solved_afresh(home)) == 3
    before = (inputs / "edited.txt").stat()
    drop(inputs, {"edited.txt": "XMAS\nXMAS\n"})
    os.utime(inputs / "edited.txt", ns=(before.st_atime_ns, before.st_mtime_ns))
    os.utime(inputs / "touched.txt", (1, 1))
    assert solved_afresh(home) == ["edited.txt"]
    assert stored(out)["edited.txt"]["answer"]["part1"] == 2


def test_settings_and_word_lists_decide_too(home, inputs):
    drop(home, {"inputs/a.txt": "TEAS\nRNLE\n", "wanted": "tea\n"})
    flags = ["--dictionary", "words", "--word-file", "wanted"]
    assert solved_afresh(home, *flags) == ["a.txt"]
    assert solved_afresh(home, *flags, "-j", 1) == []
    for change in {"words": "sea\n"}, {"wanted": "sea\n"}, {"inputs/a.words.txt": "ten\n"}:
        drop(home, change)
        assert solved_afresh(home, *flags) == ["a.txt"], change
    for more in ["--moves", "line"], ["--word", "eat"]:
        flags += more
        assert solved_afresh(home, *flags) == ["a.txt"], more
    assert solved_afresh(home, *flags) == []


def test_forced_and_named_files_are_always_solved(home, inputs):
    drop(inputs, grids(2))
    run(cwd=home)
    assert sorted(solved_afresh(home, "--force")) == list(grids(2))
    assert solved_afresh(home, "inputs/0001.txt") == ["0001.txt"]


def test_a_skipped_file_repeats_its_warnings_and_exit_status(home, inputs):
    drop(inputs, {"a.txt": "kind: xmas\nqu: no\nexpect: part1=5\n\n" + grid(1)})
    first, second = run("--json", cwd=home), run("--json", cwd=home)
    assert (first.code, second.code, second.records[0]["cached"]) == (1, 1, True)
    assert "qu is ignored" in second.stderr
    assert "expected part1=5, got 1" in second.stderr


def test_damaged_outputs_are_solved_again(home, inputs, out):
    drop(inputs, grids(7))
    run(cwd=home)
    tampered = (out / "0004.txt.json").read_text().replace('"part1": 4', '"part1": 5')
    drop(out, {"0000.txt.json": "", "0001.txt.json": "[]", "0002.txt.answer.txt": "?"})
    drop(out, {"0003.txt.json": (out / "0003.txt.json").read_text()[:40], "0004.txt.json": tampered})
    (out / "0005.txt.answer.txt").unlink()
    assert sorted(solved_afresh(home)) == list(grids(6))
    assert_grids_solved(out, 7)


def test_the_next_run_finishes_what_a_killed_one_left(home, inputs, out):
    drop(inputs, grids(600))
    with running(cwd=home):
        wait_until(lambda: next(out.glob("*.json"), None))
    kept = wait_until(lambda: stored(out))
    done = run("--json", cwd=home)
    assert done.code == 0
    assert set(kept) <= set(names(done.records, cached=True))
    assert_grids_solved(out, 600)


def test_two_runs_at_once_leave_whole_records(home, inputs, out):
    drop(inputs, grids(600))
    with running("--force", cwd=home) as one, running("--force", cwd=home) as other:
        assert (one.wait(), other.wait()) == (0, 0)
    assert_grids_solved(out, 600)
    assert solved_afresh(home) == []
    assert not list(out.glob(".*"))


def test_a_file_that_vanishes_after_the_scan_fails_alone(home, inputs, monkeypatch):
    monkeypatch.chdir(home)
    drop(inputs, grids(3))
    found, batch = assemble(Plan(["inputs"], make_request({}), "outputs", [], 1, False, None), float("inf"))
    sources = list(found.sources())
    (inputs / "0001.txt").unlink()
    records = [event.record for event in batch.run(sources) if isinstance(event, Finished)]
    batch.close()
    assert [record["status"] for record in records] == ["solved", "failed", "solved"]
    assert records[1]["error"] == "inputs/0001.txt: cannot read it: No such file or directory"


def refusing(what):
    """Permissions do not stop root, so this refuses as the system would."""
    return f"""
import multiprocessing, os, sys
multiprocessing.set_start_method("fork")

def refuse(event, arguments):
    if event in ("open", "os.mkdir", "os.scandir") and {what}:
        raise PermissionError(13, "Permission denied")

sys.addaudithook(refuse)
"""


def test_an_unreadable_file_or_folder_fails_alone(home, inputs):
    drop(inputs, {"a.txt": grid(1), "secret": grid(1), "z/secret/b.txt": grid(1)})
    done = run("--json", cwd=home, prelude=refusing("str(arguments[0]).endswith('secret')"))
    assert (done.code, names(done.records, status="solved")) == (1, ["a.txt"])
    assert "inputs/secret: cannot read it: Permission denied" in done.stderr
    assert "inputs/z/secret: cannot list the folder: Permission denied" in done.stderr


def test_a_read_only_out(home, inputs):
    drop(inputs, grids(2))
    done = run("--json", cwd=home, prelude=refusing("'outputs' in str(arguments[0])"))
    assert (done.code, len(names(done.records, status="failed"))) == (1, 2)
    assert "cannot write its answer in outputs: Permission denied" in done.stderr


def test_a_full_disk_leaves_no_half_file_and_the_next_run_recovers(home, inputs, out):
    drop(inputs, grids(3))
    prelude = f"import resource; resource.setrlimit({resource.RLIMIT_FSIZE}, (200, 200))"
    with running(cwd=home, prelude=prelude, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL) as command:
        errors = command.process.communicate()[1].decode()
    assert (command.code, errors.count("cannot write its answer in outputs")) == (1, 3)
    assert "Traceback" not in errors
    assert not stored(out) and not list(out.glob(".*"))
    assert run(cwd=home).code == 0
    assert_grids_solved(out, 3)


def test_a_closed_pipe_ends_the_run_quietly(home, inputs):
    drop(inputs, grids(600))  # more than a pipe holds
    with running("--json", cwd=home, stdout=subprocess.PIPE) as command:
        command.process.stdout.readline()
        command.process.stdout.close()
        command.wait()
    assert command.stderr == ""


@pytest.mark.parametrize("victim", ["a.txt.json", "a.txt.answer.txt", "timings.csv"])
def test_no_input_is_overwritten(home, inputs, victim):
    drop(home, {"inputs/a.txt": grid(1), victim: grid(2)})
    done = run("inputs/a.txt", victim, "--out", ".", cwd=home)
    assert (home / victim).read_text() == grid(2)
    assert (done.code, "would be written over the inputs" in done.stderr) == (1, True)


def test_no_two_inputs_share_an_output(home, inputs, monkeypatch):
    monkeypatch.chdir(home)
    inside = ["a/x.txt", "b/x.txt", "a/x.csv", "a/x", "a/x.json", "a/x.txt.json/x", "y" * 250, "y" * 251]
    files = [f"inputs/{name}" for name in inside] + ["one/a/x.txt", "two/a/x.txt"]
    drop(home, {name: grid(number) for number, name in enumerate(files)})
    results = list(solvers.solve_files(files))
    assert [result.answer["part1"] for result in results] == list(range(len(files)))
    assert len({result.record["output"] for result in results}) == len(files)
    assert all(result.record["cached"] for result in solvers.solve_files(["inputs", "one", "two"]))


def test_a_name_that_is_not_utf_8(home, inputs):
    try:
        drop(inputs, {os.fsdecode(b"caf\xe9.txt"): grid(1), os.fsdecode(b"bad\xff"): "XMAS\nXM\nXMAS\n"})
    except OSError:
        pytest.skip("this file system refuses such names")
    assert "1 solved" in run(cwd=home).stderr
    assert "1 up to date" in run(cwd=home).stderr


def test_standard_input_can_join_a_batch(home, inputs):
    drop(inputs, grids(2))
    done = run("inputs", "-", "--json", cwd=home, stdin=grid(9))
    assert {record["input"]: record["answer"]["part1"] for record in done.records}["-"] == 9


def test_records_that_need_no_remote_worker_do_not_pile_up(home, inputs, monkeypatch):
    class Unused(Workers):
        size = 1

        def collect(self, seconds):
            assert seconds == 0
            return []

    monkeypatch.chdir(home)
    monkeypatch.setattr("solvers.pipeline._open_workers", lambda *_: Unused())
    monkeypatch.setattr("solvers.pipeline.batch._BUSY_TICK", 0)
    drop(inputs, grids(50))
    run(cwd=home)
    found, batch = assemble(Plan(["inputs"], make_request({}), "outputs", [], 1, False, "remote"), 1)
    sources = found.sources()
    events = batch.run(sources)
    assert next(events).record["cached"]
    assert len([next(sources) for _ in range(5)]) == 5
    assert sum(isinstance(event, Finished) for event in events) == 44


def test_two_links_to_one_file_each_keep_their_answer(home, inputs):
    drop(inputs, {"a.txt": "CATX\nDOGX\n", "a.words.txt": "CAT", "b.words.txt": "DOG"})
    (inputs / "b.txt").symlink_to("a.txt")
    for paths in [], ["inputs/a.txt", "inputs/b.txt"]:
        a, b = ((home / record["output"]).read_text() for record in run(*paths, "--json", cwd=home).records)
        assert "CAT" in a and "DOG" in b


def test_a_folder_1200_deep(home, inputs):
    folder = inputs
    for _ in range(1200):
        (folder := folder / "d").mkdir()
    (folder / "a.txt").write_text(grid(3))
    try:
        [record] = run("--json", "--html", cwd=home).records
    finally:
        subprocess.run(["rm", "-r", inputs], check=True)  # too deep for pytest to clear away
    assert record["answer"]["part1"] == 3 and (home / record["output"]).exists()


def test_a_scan_takes_only_the_files_that_match(home, inputs, monkeypatch):
    monkeypatch.chdir(home)
    drop(inputs, dict.fromkeys(["a.txt", "b.CSV", "old/c.csv", "old/d.txt", "new/d.txt"], grid(1)))
    taken = run("--json", "--only", "*.csv", "--only", "new/*", cwd=home).records
    assert sorted(record["input"] for record in taken) == [
        "inputs/b.CSV",
        "inputs/new/d.txt",
        "inputs/old/c.csv",
    ]
    assert [result.input for result in solvers.solve_files("inputs", only="a*")] == ["inputs/a.txt"]


def test_a_mistyped_path_leaves_nothing_behind(home, out):
    done = run("inptus/a.txt", "--html", cwd=home)
    assert (done.code, "No such file" in done.stderr, out.exists()) == (1, True, False)


def test_a_dictionary_may_have_a_name_that_is_not_utf_8(home, inputs):
    drop(home, {"w\udcf6rter": "tea\n", "inputs/a.txt": "TEA\nXXX\nXXX\n"})
    done = run("--dictionary", "w\udcf6rter", "--json", cwd=home)
    assert (done.code, done.records[0]["answer"]["score"]) == (0, 1)
