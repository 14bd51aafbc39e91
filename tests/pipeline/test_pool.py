"""Workers and parents that die, under each way of starting a process."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from solvers.kinds import Registry
from solvers.model.record import blank_record
from solvers.pipeline import jobs
from solvers.pipeline.jobs import Job
from solvers.pipeline.pool import open_pool, usable_cores
from solvers.pipeline.workers import Backstop, Context
from solvers.solving.preparing import Loaded
from solvers.solving.request import make_request
from tests.pipeline.helpers import (
    ENDLESS_DICE,
    SHOW_PROGRESS,
    assert_grids_solved,
    drop,
    grid,
    grids,
    has_a_board,
    names,
    saboteur,
    starting_by,
    stored,
    workers_of,
)
from tests.running import ROOT, is_alive, run, running, wait_until

each_method = pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
fork_and_spawn = pytest.mark.parametrize("method", ["fork", "spawn"])


def searching(home, method, jobs=2):
    drop(home / "inputs", {"dice.txt": ENDLESS_DICE, "quick.txt": grid(1)})
    return running("-j", jobs, "--dictionary", "words", cwd=home, prelude=starting_by(method) + SHOW_PROGRESS)


@each_method
def test_a_killed_worker_costs_nothing_and_a_killer_fails_alone(home, inputs, out, method):
    drop(inputs, grids(200))
    drop(inputs, {"0100a.txt": "title: mishap\n\n" + grid(3), "0150a.txt": "title: poison\n\n" + grid(3)})
    done = run("-j", 2, "--json", cwd=home, prelude=starting_by(method), env=saboteur(home / "sabotage"))
    assert (home / "sabotage" / "struck").exists()
    assert_grids_solved(out, 200)
    assert (done.code, len(done.records), names(done.records, status="failed")) == (1, 202, ["0150a.txt"])
    assert stored(out)["0100a.txt"]["answer"]["part1"] == 3
    assert stored(out)["0150a.txt"]["error"].endswith("tried 4 times, but its worker was killed by signal 9")


def test_a_search_survives_losing_all_its_workers_at_once(home, out):
    with searching(home, "fork", jobs=6) as command:
        victims = wait_until(lambda: has_a_board(home) and len(found := workers_of(command)) == 6 and found)
        for blow in psutil.Process.suspend, psutil.Process.kill:
            for worker in victims:
                blow(worker)
        wait_until(lambda: command.code is not None or len(set(workers_of(command)) - set(victims)) == 6)
        command.interrupt()
        assert command.wait() == 130
    assert stored(out)["dice.txt"]["status"] == "undecided"


def test_a_worker_killed_while_it_is_spawned_with_a_large_dictionary(home, inputs, out):
    drop(inputs, grids(2))
    drop(home, {"words": "tea\n" * 500_000})
    stillborn = "import os, sys\nif '--multiprocessing-fork' in sys.orig_argv and not os.path.exists('died'):"
    env = saboteur(home / "sabotage")
    drop(home, {"sabotage/sitecustomize.py": stillborn + " open('died', 'w'); os._exit(1)"})
    assert run("--dictionary", "words", cwd=home, prelude=starting_by("spawn"), env=env).code == 0
    assert (home / "died").exists()
    assert_grids_solved(out, 2)


@each_method
def test_a_killed_parent_leaves_no_orphans(home, method):
    with searching(home, method) as command:
        wait_until(lambda: has_a_board(home))
        orphans = command.descendants()
        assert orphans
        command.process.kill()
        wait_until(lambda: not any(map(is_alive, orphans)))


@fork_and_spawn
@pytest.mark.parametrize(
    ("send", "number"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM)], ids=["ctrl-c", "sigterm"]
)
def test_a_signal_stops_everything_and_keeps_what_was_done(home, out, method, send, number):
    with searching(home, method) as command:
        wait_until(lambda: has_a_board(home) and "quick.txt" in command.stdout)
        helpers = command.descendants()
        send(command.process.pid, number)
        assert command.wait() == 130
        wait_until(lambda: not any(map(is_alive, helpers)))
    records = stored(out)
    assert (records["quick.txt"]["status"], records["dice.txt"]["status"]) == ("solved", "undecided")
    assert records["dice.txt"]["answer"]["score"] > 0
    assert "inputs/quick.txt,xmas,solved" in (out / "timings.csv").read_text()


def test_ctrl_c_does_not_reach_a_worker_that_is_still_starting(home, inputs, out):
    drop(inputs, grids(2))
    env = saboteur(home / "sabotage")
    early = "import os, sys\nif '--multiprocessing-fork' in sys.orig_argv: os.kill(os.getpid(), 2)"
    drop(home, {"sabotage/sitecustomize.py": early})
    assert run(cwd=home, prelude=starting_by("spawn"), env=env).code == 0
    assert_grids_solved(out, 2)


def test_a_worker_that_ignores_sigterm_is_killed(home):
    with searching(home, "fork") as command:
        wait_until(lambda: has_a_board(home))
        workers = workers_of(command)
        for worker in workers:
            with suppress(psutil.NoSuchProcess):
                worker.suspend()
        command.process.terminate()
        assert command.wait() == 130
        assert not any(map(is_alive, workers))


def test_no_room_for_a_process_is_a_message(home, inputs):
    drop(inputs, grids(2))
    prelude = "\nimport os\ndef fork(): raise BlockingIOError(11, 'No room')\nos.fork = fork"
    done = run(cwd=home, prelude=starting_by("fork") + prelude)
    assert (done.code, "cannot start a worker process: No room" in done.stderr) == (1, True)


@fork_and_spawn
def test_a_worker_that_overruns_is_replaced_and_costs_no_other_file(home, inputs, out, method):
    drop(inputs, grids(100) | {"0050a.txt": "title: stuck\n\n" + grid(3)})
    env = saboteur(home / "sabotage")
    done = run("-j", 1, "--time", 1, "--json", cwd=home, prelude=starting_by(method), env=env)
    assert_grids_solved(out, 100)
    assert (done.code, len(done.records), names(done.records, status="undecided")) == (1, 101, ["0050a.txt"])
    assert "0050a.txt: it was stopped, as it ran past its 1 s" in done.stderr


def test_a_files_own_time_is_told_to_the_backstop():
    context = Context.of(make_request({}), None, force=False)._replace(backstop=Backstop())
    jobs.solve(Job(blank_record("c"), Loaded(b"time: 500\nXMAS\nSAMX\n")), context)
    assert context.backstop.seconds == 500


@pytest.mark.parametrize(
    ("data", "is_quick"),
    [
        (b"XMAS\n", True),
        (b"Kind: boggle\nAB\nCD\n", True),
        (b'{"kind": "vowels"}', False),
        (b"%PDF-1.4", False),
        (b"\x89PNG\r\n\x1a\n\0", False),
        (b"XMAS\n" * 10**5, False),
    ],
    ids=range(6),
)
def test_only_a_small_text_for_a_built_in_kind_does_without_a_worker(data, is_quick):
    request = make_request({})._replace(kinds=Registry({"vowels": None}))
    assert jobs.is_quick(Loaded(data), len(data), request) is is_quick


def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert open_pool(128, None).size < 63


HOST = """
import multiprocessing, signal, solvers

def blocked():
    return signal.pthread_sigmask(signal.SIG_BLOCK, [])

def batch(out):
    return {result.status for result in solvers.solve_files("inputs", out=out, jobs=2)}

if __name__ == "__main__":
    assert batch("first") == {"solved"}
    assert multiprocessing.get_start_method(allow_none=True) is None
    multiprocessing.set_start_method("forkserver")
    assert batch("second") == {"solved"} and multiprocessing.get_start_method() == "forkserver"
    with multiprocessing.Pool(1) as pool:
        assert not pool.apply(blocked)
        assert pool.apply(batch, ["third"]) == {"solved"}
"""


def test_the_calling_program_is_left_as_it_was_and_may_be_a_worker_itself(home, inputs):
    drop(inputs, grids(5))
    drop(home, {"host.py": HOST})
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    subprocess.run([sys.executable, "host.py"], cwd=home, env=env, check=True, timeout=120)


OLD = "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_"


@pytest.mark.parametrize(
    ("groups", "files", "cores"),
    [
        ("0::/", {"sys/fs/cgroup/cpu.max": "150000 100000\n"}, 2),
        ("0::/", {"sys/fs/cgroup/cpu.max": "max 100000\n"}, 64),
        (
            "0::/a/b",
            {"sys/fs/cgroup/a/cpu.max": "300000 100000", "sys/fs/cgroup/a/b/cpu.max": "max 100000"},
            3,
        ),
        ("3:cpu,cpuacct:/docker/1", {f"{OLD}quota_us": "50000", f"{OLD}period_us": "100000"}, 1),
        ("3:cpu,cpuacct:/", {f"{OLD}quota_us": "-1", f"{OLD}period_us": "100000"}, 64),
        (None, {}, 64),
    ],
)
def test_a_containers_quota_limits_the_workers(tmp_path, monkeypatch, groups, files, cores):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    drop(tmp_path, files | ({"proc/self/cgroup": groups} if groups else {}))
    assert usable_cores(tmp_path) == cores
