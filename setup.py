"""The C extension, which pyproject.toml cannot yet declare in a stable form."""

import sysconfig
from compileall import compile_dir
from glob import glob
from pathlib import Path
from runpy import run_path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

VERSION = run_path("solvers/__init__.py")["__version__"]
# Free-threaded Python has no stable ABI to build for, so there the Python twins take over.
HAS_STABLE_ABI = not sysconfig.get_config_var("Py_GIL_DISABLED")


class Build(build_ext):
    def run(self):
        # A build may fail without failing the install, and must not leave the last one in use.
        for folder in self.build_lib, *(["."] if self.editable_mode or self.inplace else []):
            for stale in Path(folder, "solvers/kernels").glob("_native*"):
                if stale.suffix in (".so", ".pyd"):
                    stale.unlink()
        super().run()
        # pip compiles the bytecode of every install but an editable one. Where Python may not cache it
        # either, compiling would be a third of each day-4 run.
        if self.editable_mode or self.inplace:
            compile_dir("solvers", quiet=1)


KERNELS = Extension(
    "solvers.kernels._native",
    sources=sorted(glob("solvers/kernels/c/*.c")),
    depends=sorted(glob("solvers/kernels/c/*.h")),
    define_macros=[("Py_LIMITED_API", "0x030A0000"), ("GRIDSOLVE_VERSION", VERSION)],
    extra_compile_args=["-std=gnu11", "-O3", "-Wall", "-Wextra", "-fvisibility=hidden"],
    libraries=["m"],
    py_limited_api=True,
    optional=True,  # without a compiler, the Python twins take over
)

if HAS_STABLE_ABI:
    setup(
        ext_modules=[KERNELS],
        cmdclass={"build_ext": Build},
        options={"bdist_wheel": {"py_limited_api": "cp310"}},
    )
else:
    setup()
