import json
import shutil
import subprocess
import sys

import pytest

from solvers.kinds import known_settings
from tests.running import ROOT, SAMPLES, copy_samples, run

EXAMPLE = SAMPLES / "example.txt"


def test_one_file_prints_its_answer_first(tmp_path):
    done = run(EXAMPLE, cwd=tmp_path)
    assert (done.code, done.stderr) == (0, "")
    assert done.stdout == "Part 1: 18\nPart 2: 9\n\nSolved as xmas, 10×10 (rows × columns)\n"


def test_explain_prints_each_line_with_its_role(tmp_path):
    done = run("-", "--explain", stdin="Winter\n\nSNOW\nELFX\nTOYS\n\n1. ELF\n", cwd=tmp_path)
    assert done.stdout.splitlines()[:5] == [
        "1  title  Winter",
        "3  grid   SNOW",
        "4  grid   ELFX",
        "5  grid   TOYS",
        "7  words  1. ELF  → ELF",
    ]


def test_no_path_solves_the_shipped_inputs(tmp_path):
    copy_samples(tmp_path)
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


def test_a_puzzle_can_be_an_argument(tmp_path):
    board, grid = run(
        "--grid", "pers/latg/sine/ters", "--grid", r"XMAS\nSAMX", "--json", cwd=tmp_path
    ).records
    assert (board["answer"]["score"], grid["answer"]["part1"]) == (2540, 2)
    assert board["output"] != grid["output"]


def test_dice_alone_are_searched_and_inputs_are_left_alone(tmp_path):
    copy_samples(tmp_path)
    [record] = run("--dice", "new", "--time", 1, "--json", cwd=tmp_path).records
    assert (record["input"], record["kind"]) == ("--dice new", "dice")


@pytest.mark.parametrize(
    ("flags", "warning"),
    [
        (["--qu", "no"], "--qu is ignored, as it does not apply to wordsearch"),
        (["--word-file", "words"], "--word-file is not used"),
        (["--dictionary", "words"], "--dictionary is not used"),
        (["--wrap", "both", "--time", 5], None),
    ],
)
def test_a_flag_that_applies_to_no_input_gets_a_warning(tmp_path, flags, warning):
    (tmp_path / "words").write_text("cat\n")
    done = run(SAMPLES / "winter.txt", *flags, cwd=tmp_path)
    assert done.stderr.count("warning") == bool(warning) and (warning or "") in done.stderr


def test_a_word_file_that_one_input_uses_gets_no_warning_even_when_it_is_skipped(tmp_path):
    (tmp_path / "inputs").mkdir()
    shutil.copy(SAMPLES / "winter.txt", tmp_path / "inputs")
    (tmp_path / "inputs/bare.txt").write_text("CATZ\nDOGZ\n")
    (tmp_path / "words").write_text("cat\n")
    assert ["warning" in run("--word-file", "words", cwd=tmp_path).stderr for _ in range(2)] == [False, False]


@pytest.mark.parametrize("module", ["solvers.cli", "solvers.model.errors", "solvers.reports.run_table"])
def test_ctrl_c_while_the_code_loads_is_no_traceback(tmp_path, module):
    hook = f"lambda event, given: event == 'import' and given[0] == {module!r} and os.kill(os.getpid(), 2)"
    (tmp_path / "sitecustomize.py").write_text(f"import os, sys; sys.addaudithook({hook})")
    assert run(EXAMPLE, cwd=tmp_path, env={"PYTHONPATH": str(tmp_path)}).code == 130


def test_a_pipe_gets_utf_8_whatever_the_locale(tmp_path):
    env = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "К О Т" in run("-", "--word", "?", stdin="КОТ\nДОМ\n", cwd=tmp_path, env=env).stdout


@pytest.mark.parametrize("arguments", [[EXAMPLE], ["--grid", "pers/latg/sine/ters"]])
def test_a_quick_run_compiles_no_annotation(tmp_path, arguments):
    prelude = "import typing; typing.compile = lambda source, *_: print('compiled', source)"
    assert "compiled" not in run(*arguments, prelude=prelude, cwd=tmp_path).stdout


def test_the_help_is_short_and_names_every_setting(tmp_path):
    text = run("--help", cwd=tmp_path).stdout
    assert len(text.splitlines()) < 75 and "pictures, PDFs" in text
    assert all(f"--{name}" in text for name in known_settings())
    assert "a lone Q is the Qu tile" in run("--help", "--kind", "dice", cwd=tmp_path).stdout


def test_a_flag_that_a_later_one_replaces_is_named(tmp_path):
    done = run("--grid", "XMAS", "--line-word", "AS", "--line-word", "MAS", cwd=tmp_path)
    assert done.stderr == "warning: --line-word AS is ignored, as a later flag replaces it\n"
