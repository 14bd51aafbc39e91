"""How soon the search for the best board reaches a score, on every core.

Usage: python -m tests.benchmarks.time_to_best WORDLIST SCORE [FILE [SEEDS]]

FILE holds the dice (default: inputs/dice.txt), and SEEDS is how many to try (default: 20).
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


def seconds_to_reach(score, wordlist, seed, path):
    started = perf_counter()
    with TemporaryDirectory() as out:
        request = make_request({"seed": seed}, dictionary=wordlist)
        inputs, batch = assemble(Plan([path], request, out, [], None, False, None), 0)
        with closing(batch):
            for event in batch.run(inputs.sources()):
                if isinstance(event, Progress) and any(
                    f" {score} points" in state for _, state in event.searches
                ):
                    return perf_counter() - started
    return float("inf")


def main(wordlist, score, path="inputs/dice.txt", seeds=20):
    times = [seconds_to_reach(score, wordlist, seed, path) for seed in range(1, int(seeds) + 1)]
    print(f"median {median(times):.2f} s, worst {max(times):.2f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
