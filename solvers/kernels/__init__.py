"""The hot loops. `engine` holds them: in C where the extension is built, else as their Python twins."""

import os
from types import ModuleType
from typing import TYPE_CHECKING

from solvers import __version__

try:
    from solvers.kernels._native import built_for, engines
except ImportError:
    built_for, engines = "", []

native_engines = engines if built_for == __version__ else []  # an update of the source leaves the old build


def _chosen_engine() -> ModuleType:
    """The fastest engine, unless GRIDSOLVE_ENGINE names a slower one."""
    wanted = os.environ.get("GRIDSOLVE_ENGINE")
    if native_engines and wanted != "python":
        return native_engines[-1 if wanted == "c" else 0]
    from solvers.kernels import twins

    return twins


if TYPE_CHECKING:
    from solvers.kernels import twins as engine
else:
    engine = _chosen_engine()

NOT_BUILT = (
    "the C kernels are not built for this version, so slower Python stands in; "
    "with a C compiler, run `pip install -e .`"
)

__all__ = ["NOT_BUILT", "engine", "native_engines"]
