"""How soon the search for the best board reaches a score, on every core, over 20 seeds.

Usage: python -m tests.benchmarks.time_to_best WORDLIST SCORE

The clock starts before the list is read and the workers start.
"""

import sys
from contextlib import closing
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from solvers.pipeline import Plan, assemble
from solvers.pipeline.batch import Progress
from solvers.solving.request import make_request


def seconds_to_reach(score, wordlist, seed):
    started = perf_counter()
    with TemporaryDirectory() as out:
        request = make_request({"seed": seed}, dictionary=wordlist)
        inputs, batch = assemble(Plan(["inputs/dice.txt"], request, out, [], None, False, None), patience=0)
        with closing(batch):
            for event in batch.run(inputs.sources()):
                if isinstance(event, Progress) and any(
                    f" {score} points" in state for _, state in event.searches
                ):
                    return perf_counter() - started
    return float("inf")


if __name__ == "__main__":
    times = [seconds_to_reach(sys.argv[2], sys.argv[1], seed) for seed in range(1, 21)]
    print(f"median {median(times):.2f} s, worst {max(times):.2f} s")
