"""The sdist and the wheel hold all that an installed gridsolve needs."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.running import ROOT, copy_samples

NOT_SOURCE = shutil.ignore_patterns(".*", "*.so", "*.egg-info", "__pycache__", "build", "dist", "outputs")


@pytest.mark.parametrize(
    ("compiler", "engines"), [({}, {"avx2", "c"}), ({"CC": "false"}, {"python"})], ids=["cc", "no cc"]
)
def test_a_wheel_built_from_the_sdist_solves_every_kind_outside_the_checkout(tmp_path, compiler, engines):
    source = shutil.copytree(ROOT, tmp_path / "source", ignore=NOT_SOURCE)
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, source]
    subprocess.run(build, env=os.environ | compiler, check=True, capture_output=True)
    [wheel] = tmp_path.glob("gridsolve-*-cp310-abi3-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
        packed = set(archive.namelist())
    wanted = {
        path.relative_to(source).as_posix() for path in (source / "solvers").rglob("*") if path.is_file()
    }
    assert {name for name in wanted - packed if not name.endswith((".c", ".h"))} == set()

    # With -S, the editable install cannot stand in for what the wheel lacks.
    packages = os.pathsep.join(
        [str(tmp_path / "site"), *(path for path in sys.path if "site-packages" in path)]
    )
    copy_samples(tmp_path)
    command = [sys.executable, "-S", "-m", "solvers", "--json", "--html", "--time", "2"]
    printed = subprocess.check_output(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": packages})
    records = list(map(json.loads, printed.splitlines()))
    assert {record["kind"] for record in records} == {"xmas", "wordsearch", "boggle", "dice"}
    assert {record["engine"] for record in records} <= engines


def test_a_failed_rebuild_leaves_no_stale_extension(tmp_path):
    source = shutil.copytree(ROOT, tmp_path / "source", ignore=NOT_SOURCE)
    (stale := source / "solvers/kernels/_native.abi3.so").touch()
    build = [sys.executable, "setup.py", "build_ext", "--inplace"]
    subprocess.run(build, cwd=source, env=os.environ | {"CC": "false"}, check=True, capture_output=True)
    assert not stale.exists()


def test_free_threaded_python_gets_a_wheel_without_the_extension(tmp_path):
    source = shutil.copytree(ROOT, tmp_path / "source", ignore=NOT_SOURCE)
    build = """import sysconfig, setuptools.build_meta
sysconfig.get_config_vars()["Py_GIL_DISABLED"] = 1
setuptools.build_meta.build_wheel("..")"""
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    assert list(tmp_path.glob("gridsolve-*-py3-none-any.whl"))
