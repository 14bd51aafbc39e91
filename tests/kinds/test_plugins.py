"""Kinds from plug-in files and other packages, starting from the worked example in docs/new-kinds.md."""

import os
import re
import shlex

import pytest

import solvers
from tests.pipeline.helpers import drop, starting_by
from tests.running import ROOT, SAMPLES, run
from tests.test_docs import boxes

PAGE = "docs/new-kinds.md"
DAYS, WALK = boxes(PAGE, "python")
YEAR = dict(zip(["inputs/day01.txt", "inputs/day08.txt"], boxes(PAGE, "text"), strict=True))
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
    example = re.search(r'(\w+) = "(\w+):\w+"', boxes(PAGE, "toml")[0].partition("entry-points")[2])
    entries = [example[0].replace('"', ""), "raises = faulty:RAISES", "steps = faulty:STEPS"]
    entries += ["absent = nowhere:KIND", "wrong = faulty:solve"]
    files = {
        f"{example[2]}.py": DAYS,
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


def test_an_installed_kind(command, tmp_path):
    text = "kind: antennas\nexpect: part1=4\n" + YEAR["inputs/day08.txt"]
    drop(tmp_path, {"inputs/map.txt": text, "inputs/again.txt": text})
    assert command("inputs/map.txt").stdout == "part1: 4\n\nSolved as antennas, 4×5 (rows × columns)\n"
    done = command("--json", "--html", "-j", 2, "--force")
    assert (done.code, [record["answer"] for record in done.records]) == (0, [{"part1": 4}] * 2)
    assert "part1: 4" in (tmp_path / "outputs/timings.csv").read_text()
    assert "..#.a" in (tmp_path / "outputs/report.html").read_text()
    assert "expected part1=5, got 4" in command("inputs/map.txt", "--expect", "part1=5").stderr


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


# Plug-in files

ECHO = """
import solvers
SIZE = solvers.Setting("size", int, 70)
ECHO = solvers.Kind("echo", lambda p: {"text": p.text, "size": p.settings[SIZE]}, raw=True, settings=[SIZE])
"""


def kind(name, files, solve="lambda puzzle: {'n': 1}"):
    return f"import solvers\n{name.upper()} = solvers.Kind({name!r}, {solve}, files={files!r}, raw=True)\n"


@pytest.fixture
def year(tmp_path):
    drop(tmp_path, YEAR | {"days.py": DAYS, "inputs/day04.txt": (SAMPLES / "day04.txt").read_text()})
    return lambda *arguments, **options: run(*arguments, cwd=tmp_path, **options)


def by_name(done):
    return {os.path.basename(record["input"]): record for record in done.records}


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_the_worked_example(year, tmp_path, method):
    typed, shown = boxes(PAGE, "console")[0].split("\n", 1)
    done = year(*shlex.split(typed)[3:], "--html", prelude=starting_by(method))
    assert (done.code, sorted(done.stdout.splitlines())) == (0, shown.splitlines())
    page = (tmp_path / "outputs/report.html").read_text()
    assert "part1: 5" in page and "..#.a" in page and "Not drawn" not in page
    (tmp_path / "outputs/day01.txt.json").unlink()  # the answer is still known as ours
    alone = year("inputs/day01.txt", "--plugin", "days.py")
    assert (alone.code, alone.stdout) == (0, "part1: 5\n\nSolved as distance, from its raw text\n")


def test_an_edited_plug_in_is_run_again_and_is_no_input(year, tmp_path):
    seen = []
    for source in DAYS, DAYS, DAYS.replace("sum(abs", "max(abs"):
        drop(tmp_path, {"inputs/days.py": source})
        records = by_name(year("--plugin", "inputs/days.py", "--json"))
        seen.append((len(records), records["day01.txt"]["cached"], records["day01.txt"]["answer"]["part1"]))
    assert seen == [(3, False, 5), (3, True, 5), (3, False, 3)]


def test_the_days_that_no_kind_takes_are_told_in_one_line(year, tmp_path):
    others = {"day02.txt": "1 2 3\n", "day03.txt": "", "day25.txt": "#.#\n###\n\n###\n.#.\n\n#..\n#..\n"}
    drop(
        tmp_path / "inputs", others | {"day2/input.txt": "1 2 3", "day09.txt": "kind: xmas\nXMAS\nXM\nXMAS\n"}
    )
    done = year("--json")
    own, days = (line for line in done.stderr.splitlines() if line.startswith("error"))
    assert "day09.txt: line 3" in own
    assert "6 inputs of days 1–3, 8, 25" in days and "--only" in days and "--plugin" in days
    assert done.code == 1 and [record["status"] for record in done.records].count("invalid") == 7
    assert year().stdout.count("\n") == 1  # for day 4
    [alone] = year("inputs/day03.txt").stderr.splitlines()
    assert "the file is empty" in alone and "--plugin" in alone


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (None, "No such file"),
        ("def f(:", r"SyntaxError: .*bad.py, line 1"),
        ("import json\njson.loads('')", r"JSONDecodeError: .*bad.py, line 2\)"),
        ("import sys; sys.exit(3)", "SystemExit: 3"),
        ("print('hello')", "no variable that is a gridsolve.Kind"),
        (kind("xmas", "*"), "the name 'xmas' is taken"),
        (kind("distance", "*"), "days.py has a kind named distance too"),
    ],
)
def test_a_file_that_fails_to_load_is_named_and_costs_no_answer(year, tmp_path, source, cause):
    drop(tmp_path, {"bad.py": source} if source else {})
    done = year("--plugin", "days.py", "--plugin", "bad.py", "--json")
    assert len(re.findall(f"the plug-in bad.py failed to load: .*{cause}", done.stderr)) == 1
    assert (done.code, [record["status"] for record in done.records]) == (1, ["solved"] * 3)


def test_a_double_claim_or_a_crash_costs_only_its_own_file(year, tmp_path):
    source = kind("rival", ["x", "DAY01.*"]) + kind("crash", "inputs/day02*", "lambda puzzle: 1 / 0")
    drop(tmp_path, {"more.py": source, "inputs/day02.txt": "", "inputs/day01b.txt": "kind: rival\n1 2"})
    done = year("--plugin", "days.py", "--plugin", "more.py", "--plugin", "./more.py", "--json")
    records = by_name(done)
    assert "distance in days.py and by rival in ./more.py" in records.pop("day01.txt")["error"]
    assert re.search("crash in ./more.py raised Zero.*more.py, line 4", records.pop("day02.txt")["error"])
    assert {record["kind"] for record in records.values() if record["answer"]} == {
        "rival",
        "xmas",
        "antennas",
    }
    assert "--plugin" not in done.stderr


def test_a_stated_kind_beats_a_claim(tmp_path):
    drop(tmp_path, {"days.py": DAYS, "day01.txt": "XMAS\nSAMX\n", "day01b.txt": "kind: xmas\nXMAS\nSAMX\n"})
    assert solvers.solve(tmp_path / "day01.txt", plugin=tmp_path / "days.py", kind="xmas").kind == "xmas"
    assert solvers.solve(tmp_path / "day01b.txt", plugin=tmp_path / "days.py").kind == "xmas"


def test_no_puzzle_loads_a_plug_in_and_none_outlasts_its_call(year, tmp_path):
    drop(tmp_path, {"touch.py": "open('ran', 'w')", "a.txt": "plugin: touch.py\nXMAS\nSAMX\n"})
    drop(tmp_path, {"b.json": '{"plugin": "touch.py", "kind": "touch.py", "grid": ["XMAS"]}'})
    year("a.txt", "b.json")
    assert not (tmp_path / "ran").exists()
    assert solvers.solve("1 3", kind="distance", plugin=tmp_path / "days.py").answer == {"part1": 2}
    with pytest.raises(solvers.PuzzleError, match="unknown kind"):
        solvers.solve("1 3", kind="distance")


@pytest.mark.parametrize(
    ("typed", "text", "size"),
    [
        ("", "", 70),
        ("\n  a\t \n\n\nb\n\n", "\n  a\t \n\n\nb\n\n", 70),
        ("\ufeffe\u0301\r\nb\r\n", "e\u0301\nb\n", 70),
        ("Time: 7\nSize: 3\nseeds: 1", "Time: 7\nSize: 3\nseeds: 1", 70),
        ("Expect: size=7\nsize: 7\n\n  a\nsize: 9\nb\n", "  a\nsize: 9\nb\n", 7),
        ("a\nb\n\ntime: 9\nexpect: text='x'\n", "a\nb\n", 70),
    ],
)
def test_a_raw_kind_gets_the_text_without_its_settings(tmp_path, typed, text, size):
    drop(tmp_path, {"echo.py": ECHO})
    assert solvers.solve(typed, kind="echo", plugin=tmp_path / "echo.py").answer == {
        "text": text,
        "size": size,
    }


def test_expectations_are_exact_for_text_and_long_numbers(tmp_path):
    drop(tmp_path, {"a.py": kind("a", "*", "lambda puzzle: {'text': '04,6', 'long': 10**20 + 1}")})

    def missed(expect):
        result = solvers.solve("", kind="a", plugin=tmp_path / "a.py", expect=expect)
        return [miss["field"] for miss in result.mismatches]

    assert (
        missed(f'text="04,6", long={10**20 + 1}') == missed({"text": "04,6", "long": str(10**20 + 1)}) == []
    )
    assert missed(f"text='4,6' long={10**20}") == ["text", "long"]


def test_a_file_is_a_module_with_neighbours_lists_of_kinds_and_flags(year, tmp_path):
    source = "import dataclasses\nfrom own_helper import gridsolve\n"
    source += "@dataclasses.dataclass\nclass A:\n a: 'int'\n"
    source += WALK.replace("WALK = ", "ALL = [") + "]\nif __name__ == '__main__':\n    raise SystemExit"
    drop(tmp_path, {"mine/walk.py": source, "mine/own_helper.py": "import gridsolve", "echo.py": ECHO})
    drop(tmp_path, {"book.txt": "title: A\nkind: walk\nAB\nCD\n\ntitle: B\nkind: walk\nEFG\nHIJ\nKLM\n"})
    [record] = year("book.txt", "--plugin", "mine/walk.py", "--steps", 3, "--json").records
    assert [each["answer"] for each in record["answer"]["puzzles"]] == [{"reach": 6}, {"reach": 9}]
    assert "each have a setting size" in year("--plugin", "echo.py", "--size", 3).stderr


def test_in_python_a_file_that_fails_to_load_raises_or_warns(tmp_path):
    with pytest.raises(solvers.PuzzleError, match=r"lost\.py failed to load"):
        solvers.solve("XMAS", plugin="lost.py")
    with pytest.warns(RuntimeWarning, match=r"lost\.py failed to load"):
        [result] = solvers.solve_files(SAMPLES / "example.txt", out=None, plugin=iter(["lost.py"]))
    assert result.answer == {"part1": 18, "part2": 9}


@pytest.mark.parametrize(
    "typed", ["Sabqponm\nabcryxxl\naccszExk\n", ".|..\\\n|.-.\\\n-----\n", "7-F7-\n.FJ|7\n|F--J"]
)
def test_a_claimed_map_is_taken_as_it_is(tmp_path, typed):
    source = "import solvers\nMAP = solvers.Kind('map', lambda puzzle: {'rows': puzzle.rows}, files='day*')"
    drop(
        tmp_path,
        {
            "map.py": source,
            "day16.txt": f"expect: rows=3\n{typed}",
            "day01.txt": "190: 10 19\n3267: 81 40 27\n",
        },
    )
    result = solvers.solve(tmp_path / "day16.txt", plugin=tmp_path / "map.py")
    assert (result.answer["rows"], result.mismatches) == (list(map(list, typed.split())), [])
    with pytest.raises(solvers.PuzzleError, match="give the kind map raw=True"):
        solvers.solve(tmp_path / "day01.txt", plugin=tmp_path / "map.py")


def test_no_cache_carries_one_input_s_answer_to_the_next(tmp_path):
    source = "seen = {}\n" + kind("first", "*", "lambda puzzle: {'text': seen.setdefault(0, puzzle.text)}")
    drop(tmp_path, {"a.py": source, "in/1": "example", "in/2": "real"})
    results = solvers.solve_files(tmp_path / "in", plugin=tmp_path / "a.py", jobs=1, out=None)
    assert [result.answer["text"] for result in results] == ["example", "real"]


def test_a_part_may_be_a_pair_or_a_number_of_numpy(tmp_path):
    source = "import numpy\n" + kind("a", "*", "lambda puzzle: {'part1': numpy.int64(22), 'part2': (6, 1)}")
    drop(tmp_path, {"a.py": source})
    result = solvers.solve("", kind="a", plugin=tmp_path / "a.py", expect='part1=22 part2="6,1"')
    assert (result.record["headline"], result.mismatches) == ("part1: 22, part2: 6,1", [])
