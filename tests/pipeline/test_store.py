import os

import pytest

from tests.pipeline.helpers import drop, grid
from tests.running import run

PUZZLE = '{"grid": ["CAT", "DOG"], "words": ["CAT"]}'


@pytest.mark.parametrize("name", ["a.txt.json", "a.txt.answer.txt", "timings.csv", "report.html"])
def test_a_file_that_we_did_not_write_is_never_replaced(home, inputs, name):
    drop(inputs, {"a.txt": grid(1), name: PUZZLE})
    for _ in range(2):
        done = run("inputs/a.txt", "--out", "inputs", "--html", cwd=home)
        assert (done.code, (inputs / name).read_text()) == (1, PUZZLE)
        assert f"{name} is there already, and gridsolve did not write it" in done.stderr


def test_nor_is_a_puzzle_that_was_saved_over_a_record(home, inputs, out):
    drop(inputs, {"a.txt": grid(1)})
    run(cwd=home)
    drop(out, {"a.txt.json": PUZZLE})
    assert (run(cwd=home).code, (out / "a.txt.json").read_text()) == (1, PUZZLE)


@pytest.mark.parametrize("text", [grid(1), "XMAS\nXM\nXMAS\n", "kind: boggle\nTEA\nSRN\n"])
def test_our_own_files_are_replaced_even_without_their_record(home, inputs, out, text):
    drop(inputs, {"a.txt": text})
    run("--html", cwd=home)
    (out / "a.txt.json").unlink()
    drop(inputs, {"a.txt": grid(2)})
    assert run("--html", cwd=home).code == 0


KILLED_BEFORE_RENAMING = "import os; os.replace = os.rename = lambda *_, **__: os.kill(os.getpid(), 9)"


def test_a_later_run_removes_old_drafts_and_nothing_else(home, inputs, out):
    drop(inputs, {"sub/a.txt": grid(1), "sub/b.txt": grid(2)})
    for name in "a.txt", "b.txt":
        run(f"inputs/sub/{name}", cwd=home, prelude=KILLED_BEFORE_RENAMING)
    old, young = out.rglob("*.tmp")
    drop(out, {"sub/.mine.tmp": ""})
    for path in old, out / "sub/.mine.tmp":
        os.utime(path, (1, 1))
    assert run(cwd=home).code == 0
    assert set(out.rglob("*.tmp")) == {young, out / "sub/.mine.tmp"}
