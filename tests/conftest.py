import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

from solvers import Dictionary, kernels
from solvers.kernels import twins

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")

ENGINES = {engine.NAME: engine for engine in [*kernels.native_engines, twins]}
QUIET = (
    "--disable-gpu --disable-quic --no-first-run"
    " --disable-background-networking --disable-component-update --disable-sync"
)


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    """Benchmarks run once, for their answers, unless some flag of pytest-benchmark asks for more."""
    flags = [*config.invocation_params.args, *config.getini("addopts"), os.environ.get("PYTEST_ADDOPTS", "")]
    if not any("--benchmark" in str(flag) for flag in flags):
        config.option.benchmark_disable = True


@pytest.fixture(params=["avx2", "c", "python"])
def engine(request, monkeypatch):
    """Each engine in turn, also as the one that the solvers use."""
    if request.param not in ENGINES:
        pytest.skip(f"this machine has no {request.param} engine")
    monkeypatch.setattr(kernels, "engine", ENGINES[request.param])
    Dictionary.default.cache_clear()  # a trie belongs to the engine that built it
    yield kernels.engine
    Dictionary.default.cache_clear()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET.split())
