"""The search that finds long, tightly packed paths: grow many trails at once, and keep the tidiest.

A beam dies at a stretch of the word whose few places it has already used up or walled in. So the next
beam, a little wider, starts from that very stretch and grows outward, first one way and then the other.
"""

from __future__ import annotations

from collections import deque
from itertools import accumulate
from operator import or_
from random import Random

from solvers import kernels
from solvers.search.paths.bit_grid import BitGrid, CellSet, Path, first
from solvers.search.paths.turns import Steps

_WIDEST = 1024
_MOST_TRAIL_CELLS = 1 << 22  # bounds the time of one step
_MOST_STARTS = 4096


def find(bits: BitGrid, cases: list[list[CellSet]]) -> Steps[Path]:
    """A path through the candidates of one of the cases. If there is none, this never ends."""
    random = Random(0)
    widest = max(1, min(_WIDEST, _MOST_TRAIL_CELLS // bits.size))
    attempts = deque((candidates, _tightest(candidates)) for candidates in cases)
    width = min(4, widest)
    while True:
        candidates, start = attempts.popleft()
        halves = _halves(start, len(candidates), random)
        outcome = yield from _grow(bits, candidates, halves, width, random.getrandbits(32))
        if isinstance(outcome, list):
            return outcome
        attempts.append((candidates, outcome))
        width = min(width + width // 8 + 4, widest)


def _tightest(candidates: list[CellSet]) -> int:
    return candidates.index(min(candidates, key=int.bit_count))


def _halves(start: int, length: int, random: Random) -> tuple[list[int], list[int]]:
    """The positions in the order to lay them: out to one end, more often the nearer, then to the other."""
    back, forth = list(range(start - 1, -1, -1)), list(range(start + 1, length))
    if random.random() * (length - 1) < len(forth):
        return [start, *back], forth
    return [start, *forth], back


def _grow(
    bits: BitGrid, candidates: list[CellSet], halves: tuple[list[int], list[int]], width: int, seed: int
) -> Steps[Path | int]:
    """A path, or else the position at which the beam died."""
    order = halves[0] + halves[1]
    useful = []  # for each step from the last, the cells that it or a later one could use
    for cells in accumulate((candidates[position] for position in reversed(order)), or_):
        useful.append(cells)
        yield 1 + bits.effort // 8
    size = (bits.size + 63) // 64 * 8
    needed = len(order) - 2  # the word's ends may lie in dead ends; the rest need cells to pass through
    trail_effort = 10 if kernels.engine.NAME == "python" else 0.1
    trails, history = b"", []
    for step, position in enumerate(order):
        needed -= 0 < position < len(order) - 1
        cells = candidates[position] if step else _some_of(candidates[position], seed)
        sets = cells.to_bytes(size, "little"), useful.pop().to_bytes(size, "little")
        advance = bits.stride, bits.diagonals, step >= len(halves[0]), *sets, needed
        trails, links = kernels.engine.extend_trails(trails, advance, width, seed)
        if not links:
            return position
        history.append(links)
        yield 4 + int(bits.effort * (1 + width * trail_effort))
    return _retrace(order, history)


def _some_of(cells: CellSet, seed: int) -> CellSet:
    """The cells, or a random band of them if they are too many to rank in one step."""
    if cells.bit_count() <= _MOST_STARTS:
        return cells
    skipped = seed % cells.bit_length()
    start = first(cells >> skipped) << skipped
    return cells & ((start << _MOST_STARTS) - start)


def _retrace(order: list[int], history: list[bytes]) -> Path:
    path = [0] * len(order)
    trail = 0
    for position, links in zip(reversed(order), reversed(history), strict=True):
        trail, path[position] = memoryview(links).cast("I")[2 * trail : 2 * trail + 2]
    return path
