"""Each file in inputs/ is a benchmark by its name, so that your own puzzles are your regression suite."""

from pathlib import Path

import pytest

import solvers
from solvers.model.errors import OutOfTimeError
from solvers.pipeline.discovery import Inputs
from tests.running import ROOT

FOLDER = ROOT / "inputs"


def pytest_generate_tests(metafunc):
    inputs = Inputs(
        [str(FOLDER)] * FOLDER.is_dir(), str(ROOT / "outputs"), metafunc.config.option.plugin_files
    )
    paths = [Path(source.name) for source in inputs.sources()]
    metafunc.parametrize("path", paths, ids=[path.relative_to(FOLDER).as_posix() for path in paths])


@pytest.mark.benchmark(group="inputs")
def test_input(benchmark, pytestconfig, path):
    settings = {"plugin": pytestconfig.option.plugin_files}
    try:  # which also loads the code and the dictionary
        kind = solvers.solve(path, time=1, **settings).kind
    except OutOfTimeError:
        kind = None
    except solvers.PuzzleError as error:
        raise pytest.fail.Exception(f"{path.name} is refused: {error}", pytrace=False) from None
    if kind == "dice":  # seeded, so that the search repeats itself
        settings |= {"seed": 1, "time": 30 if benchmark.enabled else 2}
    result = benchmark(solvers.solve, path, **settings)
    assert result.status == "solved"
    assert not result.mismatches or result.answer.get("converged") is False
