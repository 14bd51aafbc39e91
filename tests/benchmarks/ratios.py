"""`make speed`: each workload's median time, and how many times as fast as its baseline, in alternating runs.

Usage: python -m tests.benchmarks.ratios [WORKLOAD ...]
"""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from solvers.model.phrasing import duration
from tests.benchmarks.workloads import WORKLOADS

ROUNDS = 11


def figures(workload):
    if not workload.baseline:
        return duration(median(workload.ours() for _ in range(ROUNDS)))
    pairs = [(workload.ours(), workload.baseline()) for _ in range(ROUNDS)]
    ours, baseline = (duration(median(times)) for times in zip(*pairs, strict=True))
    return f"{ours}, baseline {baseline}: {median(theirs / mine for mine, theirs in pairs):.2f}x"


if __name__ == "__main__":
    for name in sys.argv[1:] or WORKLOADS:
        with TemporaryDirectory() as folder:
            print(f"{name:14} {figures(WORKLOADS[name](Path(folder)))}", flush=True)
