"""The search that can say no: make a guess, narrow, count, and take the guess back if that fails.

The guesses at each step cover every possibility, so running out of them proves that there is no path.
Only the guesses are remembered, and not what followed from them, so a deep search needs little memory.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import NamedTuple

from solvers.search.paths.bit_grid import BitGrid, CellSet, Path, first
from solvers.search.paths.cut_cells import survey
from solvers.search.paths.matching import can_match
from solvers.search.paths.narrowing import narrow
from solvers.search.paths.turns import Steps, race


class Guess(NamedTuple):
    position: int | None  # None if the path avoids the cell
    cell: CellSet


def decide(bits: BitGrid, cases: list[list[CellSet]]) -> Steps[Path | None]:
    """A path through the narrowed candidates of one of the cases, or None if there is none.

    Asking which position lies on a cut cell splits the puzzle in two, but it has very many answers.
    So where there are cuts, a search that starts with them races one that does not.
    """
    for candidates in cases:
        cuts = (yield from survey(bits, reduce(or_, candidates))).cuts
        plans = [[], cuts] if cuts else [[]]
        if path := (yield from race(*(_explore(bits, candidates, plan) for plan in plans))):
            return path
    return None


def _explore(bits: BitGrid, start: list[CellSet], cuts: list[int]) -> Steps[Path | None]:
    guesses: list[Guess] = []
    untried: list[Iterator[Guess]] = []
    candidates = start.copy()
    while True:
        if (yield from _is_plausible(bits, candidates)):
            if all(cells.bit_count() == 1 for cells in candidates):
                return [cells.bit_length() - 1 for cells in candidates]
            depth = len(guesses)
            untried.append(_on_cut(cuts[depth], candidates) if depth < len(cuts) else _pins(candidates))
        if not (guess := _next_guess(untried)):
            return None
        is_deeper = len(untried) > len(guesses)
        guesses[len(untried) - 1 :] = [guess]
        candidates = _assuming([guess], candidates) if is_deeper else _assuming(guesses, start)


def _next_guess(untried: list[Iterator[Guess]]) -> Guess | None:
    while untried:
        if guess := next(untried[-1], None):
            return guess
        untried.pop()
    return None


def _is_plausible(bits: BitGrid, candidates: list[CellSet]) -> Steps[bool]:
    return (
        (yield from narrow(bits, candidates))
        and (yield from can_match(bits, candidates))
        and (yield from survey(bits, reduce(or_, candidates))).longest >= len(candidates)
    )


def _on_cut(cut: int, candidates: list[CellSet]) -> Iterator[Guess]:
    """Each position that could lie on the cut, or none."""
    cell = 1 << cut
    positions = [position for position, cells in enumerate(candidates) if cells & cell]
    return (Guess(position, cell) for position in [None, *positions])


def _pins(candidates: list[CellSet]) -> Iterator[Guess]:
    """Each cell for the open position that has fewest."""
    counts = [cells.bit_count() for cells in candidates]
    position = counts.index(min(count for count in counts if count > 1))
    return _each_cell(position, candidates[position])


def _each_cell(position: int, cells: CellSet) -> Iterator[Guess]:
    while cell := first(cells):
        yield Guess(position, cell)
        cells ^= cell


def _assuming(guesses: list[Guess], candidates: list[CellSet]) -> list[CellSet]:
    avoided = sum(cell for position, cell in guesses if position is None)
    candidates = [cells & ~avoided for cells in candidates] if avoided else candidates.copy()
    for position, cell in guesses:
        if position is not None:
            candidates[position] = cell
    return candidates
