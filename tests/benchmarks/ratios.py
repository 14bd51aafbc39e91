"""`make speed`: each workload's median time, and its ratio to its baseline, in alternating runs."""

import argparse
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from solvers.model.display import duration
from tests.benchmarks.workloads import WORKLOADS

ROUNDS = 11


def figures(workload):
    if not workload.baseline:
        return duration(median(workload.ours() for _ in range(ROUNDS)))
    pairs = [(workload.ours(), workload.baseline()) for _ in range(ROUNDS)]
    ours, baseline = (duration(median(times)) for times in zip(*pairs, strict=True))
    return f"{ours}, baseline {baseline}: {median(theirs / mine for mine, theirs in pairs):.2f}x"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage="make speed [ARGS='WORKLOAD ...']", description=__doc__)
    parser.add_argument(
        "names", nargs="*", metavar="WORKLOAD", help=f"default: all of {', '.join(WORKLOADS)}"
    )
    names = parser.parse_args().names
    if unknown := set(names) - WORKLOADS.keys():
        parser.error(f"there is no workload {min(unknown)}; choose from {', '.join(WORKLOADS)}")
    for name in names or WORKLOADS:
        with TemporaryDirectory() as folder:
            print(f"{name:14} {figures(WORKLOADS[name](Path(folder)))}", flush=True)
