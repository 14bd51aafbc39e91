"""Of all the ways to read a file, take the one that tells it in the fewest bits.

A reading gives each line a role, and divides the lines into puzzles that each have one grid. One pass goes
down the lines. For each grid it keeps the cheapest reading so far that ends in each role, as little else
about a reading bears on the price of the next line. Nothing here knows a layout: `grids` proposes the grids,
`roles` offers the roles, and `bits` has every price.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import inf
from operator import itemgetter
from typing import NamedTuple

from solvers.reading.bits import Bits
from solvers.reading.lines import Role
from solvers.reading.order import FIRST, Preceding, after, ending, starting, step, turning_page
from solvers.reading.proposal import Proposal
from solvers.reading.roles import Roles

_MOST_RIVALS = 8
_REACH, _PATIENCE = 300, 16  # the lines above a grid in which its words are sought: in all, and with no find
_by_bits = itemgetter(0)


class Reading(NamedTuple):
    """Its last step is one line in a role; or a grid, on all its lines; or the start of a puzzle."""

    bits: float
    context: Preceding
    grid: Proposal | None  # the last one so far
    role: Role | None  # None for the start of a puzzle
    roles: Roles  # of the file's lines, or of those beside a grid
    at: int
    before: Reading | None

    def steps(self) -> list[Reading]:
        """The reading after each of its steps."""
        readings, reading = [], self
        while reading.before:
            readings.append(reading)
            reading = reading.before
        return readings[::-1]


Readings = list[Reading]  # the cheapest first


def cheapest(roles: Roles, proposals: Sequence[Proposal]) -> Readings:
    """The cheapest reading for each last grid that has any hope. Raises OutOfTimeError."""
    ending_at = defaultdict(list)
    for proposal in proposals:
        ending_at[proposal.stop - 1].append(proposal)
    starts = [[Reading(0, FIRST, None, None, roles, 0, None)]]  # by line: a puzzle starts there
    waiting = [starts[0]]  # by line: the puzzle has yet to meet its grid
    rivals: dict[Proposal, Readings] = {}  # by grid: the puzzle has met it
    for at in range(len(roles.lines)):
        roles.guide.deadline.check()
        if at in roles.rows and at not in ending_at:  # no reading ends amid a sure grid
            rivals = {}
            starts.append([])
            waiting.append([])
            continue
        rivals = {grid: _with_line(readings, roles, at, grid) for grid, readings in rivals.items()}
        for grid in sorted(ending_at.get(at, ()), key=roles.of_grid)[:_MOST_RIVALS]:
            if not _is_outdone(grid, roles.of_grid(grid), waiting[grid.start], rivals.values()):
                rivals[grid] = _with_grid(_above(grid, roles, waiting, starts), roles, grid)
        rivals = _hopeful(rivals)
        starts.append(_with_next_puzzle(rivals, roles, at + 1))
        unmet = _turned(_with_line(waiting[at], roles, at, None), roles, at + 1)
        waiting.append(sorted(_still_waiting(unmet, rivals) + starts[-1], key=_by_bits))
    return _ended(rivals.values(), ends_file=True)


def without_a_grid(roles: Roles) -> Reading:
    readings = [Reading(0, FIRST, None, None, roles, 0, None)]
    for at in range(len(roles.lines)):
        roles.guide.deadline.check()
        readings = _with_line(readings, roles, at, None)
    return readings[0]


def _with_line(readings: Readings, roles: Roles, at: int, grid: Proposal | None) -> Readings:
    """Each reading with the line in each of its roles. Of those that end alike, only the cheapest matters."""
    if not readings:
        return []
    choices, is_apart = roles.of(at, grid).items(), roles.are_apart[at]
    best: dict[Preceding, tuple[float, Preceding, Role, Reading]] = {}
    for reading in readings:
        for role, own in choices:
            bits, context = step(reading.context, role, is_apart)
            bits += reading.bits + own
            if context not in best or bits < best[context][0]:
                best[context] = bits, context, role, reading
    ranked = sorted(best.values(), key=_by_bits)
    return [
        Reading(bits, context, reading.grid, role, roles, at, reading)
        for bits, context, role, reading in ranked
        if bits < ranked[0][0] + Bits.HOPELESS
    ]


def _is_outdone(grid: Proposal, bits: float, before: Readings, rivals: Iterable[Readings]) -> bool:
    """A grid that saves nothing itself is given up if its lines are far cheaper as the words of another."""
    so_far = min((readings[0].bits for readings in rivals if readings), default=inf)
    above = min((each.bits + after(each.context, each.grid, grid) for each in before), default=inf)
    return bits > 0 and (not before or above + bits > so_far + Bits.HOPELESS)


def _above(grid: Proposal, roles: Roles, waiting: Sequence[Readings], starts: Sequence[Readings]) -> Readings:
    """The lines above a grid were priced without it. If they have its words, they are priced again."""
    first = _top_of_list(grid, roles, waiting)
    readings = waiting[first]
    for at in range(first, grid.start):
        readings = _turned(_with_line(readings, roles, at, grid), roles, at + 1) + starts[at + 1]
    return readings


def _top_of_list(grid: Proposal, roles: Roles, waiting: Sequence[Readings]) -> int:
    """A line above all those that have the grid's words, and above any list that they may belong to."""
    top = max(grid.start - _REACH, 0)
    found = at = grid.start
    while at > top and (at > found - _PATIENCE or at > roles.paragraph_of(at).start):
        at -= 1
        found = at if roles.has_finds(at, grid) else found
    first = at if found < grid.start else grid.start
    while first > top and waiting[first] and waiting[first][0].context.has_list and roles.looks(grid):
        first -= 1
    return first


def _with_grid(readings: Readings, roles: Roles, grid: Proposal) -> Readings:
    """With a grid, and then with the text beside it."""
    own, told = roles.of_grid(grid), []
    for reading in readings:
        bits, context = step(reading.context, Role.GRID, roles.are_apart[grid.start])
        bits += reading.bits + own + after(reading.context, reading.grid, grid)
        told.append(Reading(bits, context, grid, Role.GRID, roles, grid.start, reading))
    for at in range(len(grid.sides)):
        told = _with_line(told, roles.beside(grid), at, grid)
    return sorted(told, key=_by_bits)


def _hopeful(rivals: dict[Proposal, Readings]) -> dict[Proposal, Readings]:
    ranked = sorted(((readings[0].bits, grid) for grid, readings in rivals.items() if readings), key=_by_bits)
    return {grid: rivals[grid] for bits, grid in ranked[:_MOST_RIVALS] if bits < ranked[0][0] + Bits.OUTDONE}


def _ended(rivals: Iterable[Readings], ends_file: bool) -> Readings:
    """For each grid, the cheapest reading that ends its puzzle here."""
    ended = []
    for readings in rivals:
        priced = [(each.bits + ending(each.context, ends_file), each) for each in readings]
        bits, best = min(priced, key=_by_bits)
        ended.append(best if bits == best.bits else best._replace(bits=bits))
    return sorted(ended, key=_by_bits)


def _with_next_puzzle(rivals: dict[Proposal, Readings], roles: Roles, at: int) -> Readings:
    if not rivals or at == len(roles.lines) or (bits := roles.of_start(at, next(iter(rivals)))) == inf:
        return []
    best = _ended(rivals.values(), ends_file=False)[0]
    return [Reading(best.bits + bits, starting(best.context), best.grid, None, roles, at, best)]


def _turned(readings: Readings, roles: Roles, at: int) -> Readings:
    """With the price of a new page before the grid has come."""
    if at == len(roles.lines) or roles.lines[at].page == roles.lines[at - 1].page:
        return readings
    return [each._replace(bits=each.bits + turning_page(each.context)) for each in readings]


def _still_waiting(readings: Readings, rivals: dict[Proposal, Readings]) -> Readings:
    """Those that may yet beat the best rival. The first grid may still prove to be a drawing."""
    best = next(iter(rivals.values()))[0].bits if rivals else inf
    return [each for each in readings if each.bits - best < (Bits.HOPELESS if each.grid else Bits.NO_LETTERS)]
