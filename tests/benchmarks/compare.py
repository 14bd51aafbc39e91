"""`make compare`: fails if the working tree is more than 10% slower than a git revision.

Usage: python -m tests.benchmarks.compare REVISION [WORKLOAD ...]

A shared machine drifts, so only times taken moments apart are compared. A process can also be lucky in its
memory layout for all its life, so every round has new ones. What looks slow gets more rounds.
"""

import shutil
import subprocess
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic

from tests.benchmarks.workloads import WORKLOADS

ROOT = Path(__file__).parents[2]
MOST_SLOWDOWN, SUSPECT = 1.10, 1.04
FEWEST_ROUNDS, MOST_ROUNDS = 3, 11
SECONDS_A_ROUND = 1.5
SERVE = """
import pathlib, sys, tempfile
from tests.benchmarks.workloads import PRODUCT, WORKLOADS
assert PRODUCT == pathlib.Path.cwd()
with tempfile.TemporaryDirectory() as folder:
    workload = WORKLOADS[sys.argv[1]](pathlib.Path(folder))
    for _ in sys.stdin:
        print(workload.ours(), flush=True)
"""


def git(*arguments):
    return subprocess.run(["git", *arguments], cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout


def copy_working_tree(tree, *paths):
    for name in (
        git("ls-files", "-z", "--cached", "--others", "--exclude-standard", *paths).decode().split("\0")
    ):
        if (ROOT / name).is_file():
            (tree / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, tree / name)


def build_trees(folder, revision):
    """Both are built alike, and timed with the working tree's workloads."""
    old, new = folder / "old", folder / "new"
    old.mkdir()
    subprocess.run(["tar", "-x", "-C", old], input=git("archive", revision), check=True)
    copy_working_tree(old, "tests", "inputs")
    copy_working_tree(new)
    for tree in old, new:
        for command in ["setup.py", "-q", "build_ext", "--inplace"], ["-m", "compileall", "-q", "solvers"]:
            subprocess.run([sys.executable, *command], cwd=tree, check=True)
    return old, new


def measure(server):
    print(file=server.stdin, flush=True)
    return float(server.stdout.readline() or sys.exit("a workload failed"))


def one_round(name, trees):
    """The new tree's time over the old one's, in runs of old, new, new, old."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with ExitStack() as stack:
        old, new = (
            stack.enter_context(subprocess.Popen([sys.executable, "-c", SERVE, name], cwd=tree, **pipes))
            for tree in trees
        )
        measure(old), measure(new)  # to warm up
        ratios, started = [], monotonic()
        while not ratios or monotonic() - started < SECONDS_A_ROUND:
            first, second, third, fourth = map(measure, (old, new, new, old))
            ratios += [second / first, third / fourth]
        return median(ratios)


def slowdown(take_round):
    ratios = [take_round() for _ in range(FEWEST_ROUNDS)]
    while median(ratios) > SUSPECT and len(ratios) < MOST_ROUNDS:
        ratios += [take_round(), take_round()]
    return median(ratios)


def main(revision, *names):
    slower = []
    with TemporaryDirectory() as folder:
        trees = build_trees(Path(folder).resolve(), revision)
        for name in names or WORKLOADS:
            ratio = slowdown(partial(one_round, name, trees))
            print(f"{name:14} {ratio - 1:+6.1%}", flush=True)
            if ratio > MOST_SLOWDOWN:
                slower.append(name)
    print(
        f"Slower than {revision}: {', '.join(slower)}"
        if slower
        else f"No workload is over 10% slower than {revision}."
    )
    return bool(slower)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
