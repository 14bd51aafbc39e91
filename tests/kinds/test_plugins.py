"""Kinds from other packages, starting from the worked example in docs/new-kinds.md."""

import os
import re

import pytest

from tests.pipeline.helpers import drop
from tests.running import ROOT, run

BOXES = dict(
    re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/new-kinds.md").read_text("utf-8"), re.DOTALL)[::-1]
)
FAULTY = """
import sys, solvers

print("loading")

def solve(puzzle):
    print("solving", flush=True)
    if puzzle.rows[0][0] == "E":
        sys.exit(3)
    return {"Z": lambda: 1 / 0, "L": list, "S": lambda: {"cells": {1}}}.get(puzzle.rows[0][0], dict)()

RAISES = solvers.Kind(name="raises", solve=solve)
STEP = solvers.Setting("step", int, 1, "how far to go, in %")
STEPS = solvers.Kind("steps", lambda puzzle: {"Far": 10 * puzzle.settings[STEP]}, settings=[STEP])
"""


def install(folder):
    """The environment in which the example and the faulty plug-ins are installed."""
    example = re.search(r'(\w+) = "(\w+):\w+"', BOXES["toml"].partition("entry-points")[2])
    entries = [example[0].replace('"', ""), "raises = faulty:RAISES", "steps = faulty:STEPS"]
    entries += ["absent = nowhere:KIND", "wrong = faulty:solve"]
    files = {
        f"{example[2]}.py": BOXES["python"],
        "faulty.py": FAULTY,
        "own-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: own\nVersion: 1\n",
        "own-1.dist-info/entry_points.txt": "\n".join(["[gridsolve.kinds]", *entries]),
    }
    drop(folder, files)
    return {"PYTHONPATH": os.pathsep.join([str(folder), str(ROOT)])}


@pytest.fixture
def command(tmp_path):
    env = install(tmp_path / "site")
    return lambda *arguments, **options: run(*arguments, cwd=tmp_path, env=env, **options)


def test_the_worked_example(command, tmp_path):
    drop(tmp_path, {"inputs/map.txt": BOXES["text"], "inputs/again.txt": BOXES["text"]})
    shown = BOXES["console"].partition("\n")[2]
    assert command("inputs/map.txt").stdout == shown
    done = command("--json", "--html", "-j", 2, "--force")
    assert (done.code, [record["answer"] for record in done.records]) == (0, [{"antennas": 4}] * 2)
    assert "antennas: 4" in (tmp_path / "outputs/timings.csv").read_text()
    assert "..#.a" in (tmp_path / "outputs/report.html").read_text()
    assert "expected antennas=5, got 4" in command("inputs/map.txt", "--expect", "antennas=5").stderr


def test_a_plug_in_that_goes_wrong_is_named_and_costs_no_other_file_its_answer(command, tmp_path):
    causes = {
        "raises\nZZ\nZZ": r"the plug-in raises raised ZeroDivisionError: .*faulty.py, line 10",
        "raises\nEE\nEE": "the plug-in raises raised SystemExit: 3",
        "raises\nLL\nLL": "must return a dict, not list",
        "raises\nSS\nSS": "set is not JSON serializable",
        "absent\nAB\nCD": r"line 1: the plug-in absent \(nowhere:KIND\) failed to load: ModuleNotFoundError",
        "wrong\nAB\nCD": "faulty:solve is not a solvers.Kind",
        "rases\nAB\nCD": "did you mean 'raises'",
    }
    drop(tmp_path / "inputs", {f"{n}.txt": f"kind: {text}" for n, text in enumerate([*causes, "xmas\nXMAS"])})
    *failed, last = sorted(command("--json", "-j", 2).records, key=lambda record: record["input"])
    assert last["answer"] == {"part1": 1, "part2": 0}
    for record, cause in zip(failed, causes.values(), strict=True):
        assert re.search(cause, record["error"])


def test_a_setting_of_a_plug_in_is_a_flag(command):
    [record] = command(
        "-", "--kind", "steps", "--step", 3, "--expect", "far=30", "--json", stdin="AB\nCD"
    ).records
    assert (record["answer"], record["settings"]["step"], record["mismatches"]) == ({"Far": 30}, 3, [])
    assert "step cannot be 'x'" in command("-", "--kind", "steps", "--step", "x").stderr


def test_help_lists_plug_ins_and_names_those_that_fail(command):
    done = command("--help")
    assert done.code == 0 and "settings for steps" in done.stdout and "how far to go, in %" in done.stdout
    assert "the plug-in absent" in done.stderr


def test_entry_points_are_not_looked_up_for_a_built_in_kind(command):
    prelude = "import atexit, sys; atexit.register(lambda: print(*sys.modules))"
    printed = command("-", "--kind", "boggle", "--qu", "no", stdin="AB\nCD", prelude=prelude).stdout
    assert "solvers.kinds.boggle" in printed and "importlib.metadata" not in printed
