import json
import shutil
import subprocess
import sys

import pytest

from tests.running import ROOT, run

EXAMPLE = ROOT / "inputs/example.txt"


def test_one_file_prints_its_answer_first(tmp_path):
    done = run(EXAMPLE, cwd=tmp_path)
    assert (done.code, done.stderr) == (0, "")
    assert done.stdout == "Part 1: 18\nPart 2: 9\n\nSolved as xmas, 10×10 (rows × columns)\n"


def test_no_path_solves_the_shipped_inputs(tmp_path):
    shutil.copytree(ROOT / "inputs", tmp_path / "inputs")
    done = run("--json", "--time", 1, cwd=tmp_path)
    assert done.code == 0
    assert {record["kind"] for record in done.records} == {"xmas", "wordsearch", "boggle", "dice"}
    for record in done.records:
        assert (
            json.loads((tmp_path / f"outputs/{record['input'][len('inputs/') :]}.json").read_text()) == record
        )
        assert (tmp_path / record["output"]).read_text(encoding="utf-8").strip()


def test_the_record_has_its_fields(tmp_path):
    [record] = run("-", "--json", stdin="XMAS\n", cwd=tmp_path).records
    fixed = {
        "format": 1,
        "input": "-",
        "kind": "xmas",
        "size": [1, 4],
        "settings": {"line-word": "XMAS", "cross-word": "MAS"},
        "status": "solved",
        "cached": False,
        "answer": {"part1": 1, "part2": 0},
        "mismatches": [],
        "error": None,
        "warnings": [],
    }
    assert record.items() >= fixed.items()
    assert record.keys() >= {"key", "engine", "output"} and record["seconds"].keys() == {
        "setup",
        "read",
        "parse",
        "solve",
    }


def test_a_bad_file_costs_no_other_its_answer(tmp_path):
    (tmp_path / "ragged.txt").write_text("XMAS\nXM\nXMAS\n")
    done = run("ragged.txt", "missing.txt", EXAMPLE, cwd=tmp_path)
    assert done.code == 1
    assert done.stdout == f"{EXAMPLE}: xmas, part 1: 18, part 2: 9\n"
    assert "error: ragged.txt: line 2: " in done.stderr
    assert "error: missing.txt: cannot read it: No such file" in done.stderr


def test_a_missed_expectation_shows_both_values(tmp_path):
    done = run(EXAMPLE, "--expect", "part1=19", cwd=tmp_path)
    assert done.code == 1
    assert "expected part1=19, got 18" in done.stderr


@pytest.mark.parametrize("flags", [["--diagonals", "yes", "-"], ["-", "--diagonals"], ["--diagonals", "-"]])
def test_a_yes_or_no_flag_may_stand_alone(tmp_path, flags):
    [record] = run("--json", "--word", "cat", *flags, stdin="CXX\nXAT", cwd=tmp_path).records
    assert record["answer"]["words"][0]["traceable"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--kind", "bogle"], "did you mean 'boggle'"),
        (["--dict", "words.txt"], "unrecognized"),
        (["--dictionary", "missing.txt"], "cannot read missing.txt"),
        (["-j", "0"], "above 0"),
        (["--time", "soon"], "seconds"),
    ],
)
def test_wrong_usage_exits_with_2(tmp_path, flags, message):
    done = run(EXAMPLE, *flags, cwd=tmp_path)
    assert (done.code, done.stdout) == (2, "")
    assert message in done.stderr


def test_the_version_names_the_engine(tmp_path):
    assert "engine: python" in run("--version", cwd=tmp_path, env={"GRIDSOLVE_ENGINE": "python"}).stdout


def test_a_bare_clone_answers_day_4_and_names_the_install_command_for_the_rest(tmp_path):
    shutil.copytree(ROOT / "solvers", tmp_path / "solvers", ignore=shutil.ignore_patterns("*.so"))
    shutil.copy(ROOT / "run.py", tmp_path)

    def bare(*arguments):  # -S hides every installed package
        return subprocess.run(
            [sys.executable, "-S", "run.py", *arguments], cwd=tmp_path, capture_output=True, text=True
        )

    day_4, page = bare(EXAMPLE), bare(EXAMPLE, "--html")
    assert (day_4.returncode, day_4.stderr.count("warning")) == (0, 1)
    assert day_4.stdout.startswith("Part 1: 18\nPart 2: 9\n")
    assert (
        page.returncode == 1 and "needs the package jinja2" in page.stderr and "Traceback" not in page.stderr
    )


def test_day_4_imports_nothing_heavy(tmp_path):
    prelude = "import atexit, sys; atexit.register(lambda: print(*sys.modules))"
    imported = set(run(EXAMPLE, prelude=prelude, cwd=tmp_path).stdout.split())
    assert "solvers.kinds.xmas" in imported
    assert not imported & {
        "regex",
        "rich",
        "jinja2",
        "more_itertools",
        "multiprocessing",
        "dataclasses",
        "solvers.reading.files",
        "solvers.kinds.boggle",
    }


def test_with_standard_output_closed_the_answer_is_still_stored(tmp_path):
    assert run(EXAMPLE, prelude="import sys; sys.stdout = None", cwd=tmp_path).code == 0
    assert len(list(tmp_path.rglob("example.txt.json"))) == 1
