"""Each file in inputs/ is a benchmark by its name, so that your own puzzles are your regression suite."""

from pathlib import Path

import pytest

import solvers
from solvers.pipeline.discovery import Inputs
from tests.running import ROOT

FOLDER = ROOT / "inputs"
FILES = [Path(source.name) for source in Inputs([str(FOLDER)], str(ROOT / "outputs"), []).sources()]


@pytest.mark.benchmark(group="inputs")
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.relative_to(FOLDER).as_posix())
def test_input(benchmark, path):
    try:  # which also loads the code and the dictionary
        solvers.solve(path, time=1)
    except (solvers.PuzzleError, OSError) as error:
        pytest.skip(f"it cannot be solved: {error}")
    # Seeded, so that a search repeats itself.
    result = benchmark(solvers.solve, path, seed=1, time=30 if benchmark.enabled else 2)
    assert result.answer is not None
    assert not result.mismatches or result.answer.get("converged") is False
