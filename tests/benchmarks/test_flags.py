import json
import subprocess
import sys

from tests.running import ROOT


def test_a_flag_of_pytest_benchmark_turns_measuring_on(tmp_path):
    def pytest(*flags):
        command = [
            sys.executable,
            "-m",
            "pytest",
            "tests/benchmarks/test_inputs.py",
            "-k",
            "example.txt",
            *flags,
        ]
        return subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True).stdout

    assert "Rounds" not in pytest()
    pytest(f"--benchmark-json={tmp_path / 'run.json'}", "--benchmark-max-time=0.01")
    [measured] = json.loads((tmp_path / "run.json").read_text())["benchmarks"]
    assert measured["name"] == "test_input[example.txt]" and measured["stats"]["rounds"] >= 5
