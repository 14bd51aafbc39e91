import os

import pytest

from solvers.pipeline import watch
from solvers.pipeline.discovery import Inputs
from tests.pipeline.helpers import ENDLESS_DICE, SHOW_PROGRESS, drop, grid, grids, has_a_board, stored
from tests.running import running, wait_until


class Watcher:
    """A watch on a clock that only the test moves, where listing a folder takes `cost` seconds."""

    def __init__(self, monkeypatch, cost):
        self.now = self.busy = 0.0
        scandir = os.scandir

        def costly(folder):
            self.busy += cost
            return scandir(folder)

        monkeypatch.setattr(os, "scandir", costly)
        monkeypatch.setattr(watch, "thread_time", lambda: self.busy)
        monkeypatch.setattr(watch, "monotonic", lambda: self.now)
        monkeypatch.setattr("solvers.model.timing.monotonic", lambda: self.now)
        self.sources = watch.watch(Inputs(["inputs"], "outputs", []), after_scan=set)

    def taken_in(self, seconds, most=None):
        end, taken = self.now + seconds, []
        while self.now < end and len(taken) != most:
            if source := next(self.sources):
                taken.append(os.path.basename(source.name))
            else:
                self.now += 0.1
        return taken


@pytest.fixture
def watcher(home, monkeypatch, request):
    monkeypatch.chdir(home)
    return Watcher(monkeypatch, cost=getattr(request, "param", 0))


def test_a_file_is_taken_once_it_has_settled_and_again_when_it_changes(watcher, inputs):
    for size in range(1, 6):
        drop(inputs, {"a.txt": "X" * size})
        assert watcher.taken_in(0.9) == []
    assert watcher.taken_in(1) == ["a.txt"]
    assert watcher.taken_in(5) == []
    drop(inputs, {"a.txt": "changed"})
    assert watcher.taken_in(2) == ["a.txt"]


def test_neighbouring_words_count_as_part_of_the_file(watcher, inputs):
    drop(inputs, {"a.txt": "X", "b.txt": "X"})
    watcher.taken_in(2)
    drop(inputs, {"a.words.txt": "tea"})
    assert watcher.taken_in(2) == ["a.txt"]
    (inputs / "a.words.txt").unlink()
    assert watcher.taken_in(2) == ["a.txt"]


def test_a_download_is_left_until_it_is_whole(watcher, inputs):
    drop(inputs, {"a.txt": "", "a.txt.part": "XM"})
    assert watcher.taken_in(3) == []
    (inputs / "a.txt.part").replace(inputs / "a.txt")
    assert watcher.taken_in(2) == ["a.txt"]


def test_a_file_that_changes_while_it_queues_must_settle_again(watcher, inputs):
    drop(inputs, {"a.txt": "X", "b.txt": "X"})
    assert watcher.taken_in(2, most=1) == ["a.txt"]
    drop(inputs, {"b.txt": "half"})
    assert watcher.taken_in(0.9) == []
    assert watcher.taken_in(1) == ["b.txt"]


@pytest.mark.parametrize("watcher", [0.04], indirect=True)
def test_a_large_idle_folder_is_cheap_yet_an_edit_or_a_new_file_is_soon_seen(watcher, inputs):
    drop(inputs, {"old.txt": "X"})
    os.utime(inputs, (1, 1))
    watcher.taken_in(101)
    assert watcher.busy < 0.05 * watcher.now
    for size in range(2, 9):
        drop(inputs, {"old.txt": "X" * size})
        assert watcher.taken_in(2.8) == ["old.txt"]
    drop(inputs, {"new.txt": "X"})
    assert watcher.taken_in(2) == ["new.txt"]


def test_a_watch_survives_bad_files_and_keeps_its_report_current(home, inputs, out):
    def reported(text):
        return (out / "timings.csv").exists() and text in (out / "timings.csv").read_text()

    drop(inputs, grids(1) | {"bad.txt": "XMAS\nXM\nXMAS\n"})
    os.mkfifo(inputs / "fifo")
    with running("--watch", cwd=home) as command:
        wait_until(lambda: all(map(reported, ["0000.txt,xmas,solved", ",invalid,", ",failed,"])))
        drop(inputs, {"bad.txt": grid(4), "new/later.txt": grid(5)})
        wait_until(lambda: reported("bad.txt,xmas,solved") and reported("later.txt,xmas,solved"))
        assert not reported(",invalid,")
        (inputs / "0000.txt").unlink()
        wait_until(lambda: not reported("0000.txt"))
        command.interrupt()
        assert command.wait() == 130
    assert stored(out)["bad.txt"]["answer"]["part1"] == 4


def test_a_changed_file_does_not_wait_for_its_old_search(home, inputs, out):
    drop(inputs, {"a.txt": ENDLESS_DICE})
    with running("--watch", "--dictionary", "words", cwd=home, prelude=SHOW_PROGRESS):
        wait_until(lambda: has_a_board(home))
        drop(inputs, {"a.txt": grid(2)})
        wait_until(lambda: stored(out).get("a.txt", {}).get("kind") == "xmas")
