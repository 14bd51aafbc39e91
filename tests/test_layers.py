"""The folders are the architecture: imports point down this list, and only kinds/ knows the kinds."""

import ast
import re
from collections import Counter
from graphlib import TopologicalSorter

import pytest

from solvers.kinds import BUILT_IN, known_settings
from solvers.model.settings import COMMON_SETTINGS
from solvers.model.timing import imported
from tests.running import ROOT

LAYERS = [
    "cli",
    "serving",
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


def nodes_of(path):
    return list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))


def name_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def references_in(path):
    """What it loads lazily."""
    texts = (str(node.value) for node in nodes_of(path) if isinstance(node, ast.Constant))
    return [text for text in texts if re.fullmatch(r"solvers(\.\w+)+(:\w+)?", text)]


def imports_of(path):
    for node in nodes_of(path):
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
        names = [*imports_of(path), *references_in(path)]
        used = {re.split("[.:]", name)[1] for name in names if name.startswith("solvers.")}
        assert used <= allowed, path


def test_nothing_outside_kinds_names_a_kind_or_its_settings():
    # Any reader has words such as "size" and "board", so only those that mean one thing are sought.
    own = {*BUILT_IN, *known_settings()} - {*COMMON_SETTINGS, "size", "top", "boards", "dice", "points"}
    packages = re.compile(rf"solvers\.kinds\.({'|'.join(BUILT_IN)})\b")
    for path in filter(lambda path: layer_of(path) != "kinds", MODULES):
        assert not {node.value for node in nodes_of(path) if isinstance(node, ast.Constant)} & own, path
        assert not any(map(packages.match, imports_of(path))), path


def test_imports_make_no_circle():
    modules = set(map(name_of, MODULES))
    uses = {
        name_of(path): {name if name in modules else name.rpartition(".")[0] for name in imports_of(path)}
        for path in MODULES
    }
    TopologicalSorter({module: used - {module} for module, used in uses.items()}).prepare()


def test_what_is_loaded_lazily_is_there():
    references = [reference for path in MODULES for reference in references_in(path)]
    parts = "solve:solve", "show:headline", "show:describe", "show:draw"
    references += [f"solvers.kinds.{kind}.{part}" for kind in BUILT_IN for part in parts]
    assert len(references) > 50 and all(map(imported, references))


def test_a_class_has_a_name_of_its_own():
    classes = [node for path in MODULES for node in nodes_of(path) if isinstance(node, ast.ClassDef)]
    assert [
        name for name, count in Counter(node.name.strip("_") for node in classes).items() if count > 1
    ] == []
