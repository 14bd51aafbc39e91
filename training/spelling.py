"""Counts how English is spelt, for the reader: `python -m training.spelling` rewrites its table."""

from collections import Counter
from itertools import product
from math import log2
from pathlib import Path

from solvers.reading.bits import EDGE, SPELLING, STEPS_A_BIT, SYMBOLS
from solvers.search.dictionary import bundled_text

_UNSEEN = 0.1  # added to each count, as a name may have letters together that no word has


def table() -> bytes:
    """For each three symbols, the bits that the third takes after the first two."""
    padded = [f"{EDGE}{EDGE}{word}{EDGE}" for word in bundled_text().decode().upper().split()]
    triples = Counter(word[at : at + 3] for word in padded for at in range(len(word) - 2))
    prices = []
    for first, second in product(SYMBOLS, repeat=2):
        counts = [triples[first + second + third] + _UNSEEN for third in SYMBOLS]
        prices += [round(STEPS_A_BIT * log2(sum(counts) / count)) for count in counts]
    return bytes(prices)


if __name__ == "__main__":
    Path(SPELLING).write_bytes(table())
