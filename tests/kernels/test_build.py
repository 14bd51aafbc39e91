"""The extension is optional, so a failed or stale build would otherwise pass unseen."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from solvers import kernels
from solvers.kernels import twins

ROOT = Path(kernels.__file__).parents[2]


def test_the_extension_is_built_and_newer_than_its_source():
    from solvers.kernels import _native

    newest = max(path.stat().st_mtime for path in (ROOT / "solvers/kernels/c").iterdir())
    assert Path(_native.__file__).stat().st_mtime >= newest, "run `pip install -e .` again"


def test_every_kernel_has_a_twin(engine):
    assert {name for name in twins.__all__ if callable(getattr(engine, name))} == set(twins.__all__)
    assert {name for name, value in vars(engine).items() if callable(value)} == set(twins.__all__)


@pytest.mark.parametrize("name", ["c", "python"])
def test_the_environment_can_choose_a_slower_engine(name):
    command = [sys.executable, "-c", "from solvers import kernels; print(kernels.engine.NAME)"]
    chosen = subprocess.check_output(
        command, cwd=ROOT, env=os.environ | {"GRIDSOLVE_ENGINE": name}, text=True
    )
    assert chosen.strip() == name


def test_an_extension_that_was_built_for_another_version_is_not_used():
    code = "import solvers; solvers.__version__ = '0'\n"
    code += "from solvers.kernels import engine; print(engine.NAME)"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).strip() == "python"
