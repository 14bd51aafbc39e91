"""The folders are the architecture: imports point down this list, and only kinds/ knows the kinds."""

import ast
import re

import pytest

from solvers.kinds import BUILT_IN, known_settings
from solvers.model.settings import COMMON_SETTINGS
from tests.running import ROOT

LAYERS = [
    "cli",
    "reports",
    "pipeline",
    "solving",
    "kinds",
    "reading",
    "formats",
    "search",
    "kernels",
    "model",
]
MODULES = [path for layer in LAYERS for path in sorted((ROOT / "solvers" / layer).rglob("*.py"))]


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "write imports in full"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def layer_of(path):
    return path.relative_to(ROOT / "solvers").parts[0]


def test_every_folder_is_a_layer():
    assert {path.parent.name for path in (ROOT / "solvers").glob("*/__init__.py")} <= set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_down(layer):
    allowed = {*LAYERS[LAYERS.index(layer) :], "__version__"}
    for path in filter(lambda path: layer_of(path) == layer, MODULES):
        used = {name.split(".")[1] for name in imports_of(path) if name.startswith("solvers.")}
        assert used <= allowed, path


def test_nothing_outside_kinds_names_a_kind_or_its_settings():
    # Any reader has words such as "size" and "board", so only those that mean one thing are sought.
    own = {*BUILT_IN, *known_settings()} - {*COMMON_SETTINGS, "size", "top", "boards", "dice", "points"}
    packages = re.compile(rf"solvers\.kinds\.({'|'.join(BUILT_IN)})\b")
    for path in filter(lambda path: layer_of(path) != "kinds", MODULES):
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        assert not {node.value for node in nodes if isinstance(node, ast.Constant)} & own, path
        assert not any(map(packages.match, imports_of(path))), path
