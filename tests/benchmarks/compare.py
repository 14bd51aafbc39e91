"""`make compare`: fails if the working tree is more than 10% slower than a git revision.

A shared machine drifts, so only times taken moments apart are compared. A process can also be lucky in its
memory layout for all its life, so every round has new ones. What looks slow gets more rounds.
"""

import argparse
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
    copy_working_tree(old, "tests")
    copy_working_tree(new)
    for tree in old, new:
        for command in ["setup.py", "-q", "build_ext", "--inplace"], ["-m", "compileall", "-q", "solvers"]:
            subprocess.run([sys.executable, *command], cwd=tree, check=True)
    return old, new


def runs_in(tree, name):
    """An old revision lacks what later workloads need."""
    return not subprocess.run(
        [sys.executable, "-c", SERVE, name], cwd=tree, input=b"\n", capture_output=True
    ).returncode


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
        measure(new), measure(old)  # to warm up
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


def parse(arguments):
    parser = argparse.ArgumentParser(prog="make compare", description=__doc__.partition("\n")[0])
    parser.usage = "make compare [AGAINST=REVISION] [ARGS='WORKLOAD ...']"
    parser.add_argument("revision", metavar="REVISION", help="default: HEAD")
    parser.add_argument(
        "names", nargs="*", metavar="WORKLOAD", help=f"default: all of {', '.join(WORKLOADS)}"
    )
    given = parser.parse_args(arguments)
    if unknown := set(given.names) - WORKLOADS.keys():
        parser.error(f"there is no workload {min(unknown)}; choose from {', '.join(WORKLOADS)}")
    if subprocess.run(
        ["git", "cat-file", "-e", f"{given.revision}^{{commit}}"], cwd=ROOT, capture_output=True
    ).returncode:
        parser.error(f"git knows no revision {given.revision}")
    return given.revision, given.names


def main(arguments=None):
    (revision, names), slower = parse(arguments), []
    with TemporaryDirectory() as folder:
        trees = build_trees(Path(folder).resolve(), revision)
        for name in names or WORKLOADS:
            if not runs_in(trees[0], name):
                print(f"{name:14} does not run in {revision}", flush=True)
                continue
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
    sys.exit(main())
