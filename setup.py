"""The C extension, which pyproject.toml cannot yet declare in a stable form."""

from glob import glob

from setuptools import Extension, setup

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
    options={"bdist_wheel": {"py_limited_api": "cp310"}},
)
