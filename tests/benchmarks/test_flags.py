"""`pytest -k test_input`, in a copy of the project whose inputs/ a player has made their own."""

import json
import shutil
import subprocess
import sys

import pytest

from tests.kinds.test_plugins import DAYS, YEAR
from tests.pipeline.helpers import drop
from tests.running import ROOT


@pytest.fixture
def run_pytest(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTEST_XDIST_WORKER", raising=False)  # or pytest-benchmark would save nothing
    for folder in "tests", "docs":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for file in "conftest.py", "pyproject.toml", "README.md":
        shutil.copy(ROOT / file, tmp_path)
    for package in "solvers", "training":
        (tmp_path / package).symlink_to(ROOT / package)
    drop(tmp_path, YEAR | {"days.py": DAYS, "inputs/mine.txt": "XMAS\nSAMX\n"})
    return lambda *flags: subprocess.run(
        [sys.executable, "-m", "pytest", *flags], cwd=tmp_path, capture_output=True, text=True
    )


def test_no_sample_is_needed_and_a_refused_input_fails(run_pytest):
    printed = run_pytest("-k", "test_input").stdout
    assert "2 failed, 1 passed" in printed and "day01.txt is refused: " in printed
    assert "Rounds" not in printed


def test_a_flag_of_pytest_benchmark_turns_measuring_on_for_every_day(run_pytest, tmp_path):
    flags = "--plugin", "days.py", "--benchmark-json=run.json", "--benchmark-max-time=0.01"
    assert run_pytest("tests/benchmarks/test_inputs.py", *flags).returncode == 0
    measured = json.loads((tmp_path / "run.json").read_text())["benchmarks"]
    assert [each["name"] for each in measured] == [f"test_input[{n}.txt]" for n in ("day01", "day08", "mine")]
    assert all(each["stats"]["rounds"] >= 5 for each in measured)
