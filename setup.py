"""The C extension, which pyproject.toml cannot yet declare in a stable form."""

from compileall import compile_dir
from glob import glob

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext


class BuildWithBytecode(build_ext):
    """pip compiles the bytecode of every install but an editable one. Where Python may not cache it either,
    compiling would be a third of each day-4 run."""

    def run(self):
        super().run()
        if self.editable_mode or self.inplace:
            compile_dir("solvers", quiet=1)


setup(
    ext_modules=[
        Extension(
            "solvers.kernels._native",
            sources=sorted(glob("solvers/kernels/c/*.c")),
            depends=sorted(glob("solvers/kernels/c/*.h")),
            define_macros=[("Py_LIMITED_API", "0x030A0000")],
            extra_compile_args=["-std=gnu11", "-O3", "-Wall", "-Wextra", "-fvisibility=hidden"],
            libraries=["m"],
            py_limited_api=True,
            optional=True,  # without a compiler, the Python twins take over
        )
    ],
    cmdclass={"build_ext": BuildWithBytecode},
    options={"bdist_wheel": {"py_limited_api": "cp310"}},
)
