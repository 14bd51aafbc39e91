import os

import pytest

from solvers.model.errors import PuzzleError
from solvers.pipeline.discovery import Inputs
from tests.pipeline.helpers import drop, grid, names
from tests.running import run


@pytest.fixture(autouse=True)
def at_home(home, monkeypatch):
    monkeypatch.chdir(home)


def found(*paths, out="outputs", word_lists=()):
    return [source.name for source in Inputs(paths, out, word_lists).sources()]


def test_a_scan_is_sorted_and_passes_over_what_is_no_puzzle(inputs):
    clutter = ".hidden .git/a a.words.txt README.MD a.part a.crdownload a.tmp ~$a.csv out/a.json list"
    drop(inputs, dict.fromkeys([*clutter.split(), "b.txt", "sub/c", "a.txt"], ""))
    scanned = found("inputs", out="inputs/out", word_lists=["inputs/list"])
    assert scanned == ["inputs/a.txt", "inputs/b.txt", "inputs/sub/c"]


def test_a_named_file_is_taken_whatever_its_name(inputs):
    assert found("inputs/.a.md", "-") == ["inputs/.a.md", "-"]


def test_a_folder_is_scanned_once_by_however_many_ways(home, inputs):
    drop(home, {"inputs/a/x": "", "elsewhere/y": ""})
    (inputs / "again").symlink_to("a")
    (inputs / "far").symlink_to("../elsewhere")
    assert found("inputs", "inputs/a") == ["inputs/a/x", "inputs/far/y"]


def test_no_link_leads_a_scan_into_the_outputs(inputs, out):
    drop(out, {"timings.csv": "", "sub/a.json": ""})
    for name in "timings.csv", "sub", ".":
        (inputs / f"to {name}").symlink_to(out / name)
    assert found("inputs") == []


def test_the_inputs_may_lie_below_out_but_not_be_it(inputs):
    drop(inputs, {"sub/a": ""})
    assert found("inputs", out=".") == ["inputs/sub/a"]
    with pytest.raises(PuzzleError, match="choose another --out"):
        found("inputs", out="inputs/")


def test_loops_broken_links_and_fifos_each_get_a_message(home, inputs):
    drop(inputs, {"a/good.txt": grid(1), "b/fine.txt": grid(1)})
    links = {"self": "self", "broken": "nowhere", "a/up": "..", "above": "..", "a/b": "../b", "b/a": "../a"}
    for name, target in links.items():
        (inputs / name).symlink_to(target)
    os.mkfifo(inputs / "fifo")
    done = run("--json", cwd=home)
    assert (done.code, sorted(names(done.records, status="solved"))) == (1, ["fine.txt", "good.txt"])
    assert len(done.records) == 8
    assert "inputs/self: cannot read it: Too many levels of symbolic links" in done.stderr
    assert "inputs/broken: cannot read it: No such file" in done.stderr
    assert "inputs/fifo: cannot read it: it is a FIFO" in done.stderr
    for loop in "a/up", "above", "a/b/a":
        assert f"inputs/{loop}: cannot follow it: it is a loop of links" in done.stderr
