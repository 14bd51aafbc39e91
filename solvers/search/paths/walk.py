"""The plain search: walk on, and back up when stuck.

It needs no preparation and its steps cost the same on any grid, so it settles the easy words and the
enormous ones. It takes the first cell in reading order, which fills the grid from the top and keeps
open ground below. A walk that has shut itself in all the same would try every path in the cells it has
left, so when it gets no deeper it retreats, further each time. Only a walk that never retreated can say no.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from solvers.search.paths.bit_grid import BitGrid, CellSet, Path, Spelling, members
from solvers.search.paths.turns import Steps

_STEP_EFFORT = 10  # overstated, to leave the cleverer searches most of the time


@dataclass
class StallWatch:
    """Watches the depth of a walk."""

    patience: int  # how many steps it may take without getting deeper
    stalled: int = 0
    deepest: int = 0  # since the last retreat
    record: int = 0
    last_retreat: int = 0

    def retreat(self, depth: int) -> int:
        """How far the walk should go back after this step; mostly 0."""
        if depth <= 1:  # on to the next start
            self.record = self.deepest = self.stalled = 0
        elif depth > self.deepest:
            self.deepest, self.stalled = depth, 0
        elif self.stalled < self.patience:
            self.stalled += 1
        else:
            self.last_retreat = 1 if self.deepest > self.record else 2 * self.last_retreat
            self.record, self.deepest = max(self.record, self.deepest), 0
            return self.last_retreat
        return 0


def walk(bits: BitGrid, word: Spelling, anchor: int, starts: CellSet) -> Steps[Path | None]:
    """A path that has position `anchor` on one of `starts`, or None if there is none."""
    outward = [*word[anchor:], *word[:anchor][::-1]]
    turn = len(word) - anchor
    patience = 32
    while True:
        cells, retreated = yield from _try(bits, outward, turn, starts, StallWatch(patience))
        if cells:
            return cells[turn:][::-1] + cells[:turn]
        if not retreated:
            return None
        patience *= 4


def _try(
    bits: BitGrid, outward: Spelling, turn: int, starts: CellSet, watch: StallWatch
) -> Steps[tuple[Path, bool]]:
    """Lay the letters of `outward`, going back to the first cell after `turn` of them."""
    cells: Path = []
    used: set[int] = set()
    choices = [members(starts)]
    retreated = False
    while choices:
        yield _STEP_EFFORT
        if (cell := next(choices[-1], None)) is None:
            choices.pop()
        else:
            cells.append(cell)
            used.add(cell)
            if len(cells) == len(outward):
                return cells, retreated
            head = cells[0] if len(cells) == turn else cell
            choices.append(_onward(bits, head, outward[len(cells)], used))
        if retreat := watch.retreat(len(choices)):
            del choices[max(1, len(choices) - retreat) :]
            retreated = True
        while cells and len(cells) >= len(choices):
            used.remove(cells.pop())
    return [], retreated


def _onward(bits: BitGrid, head: int, symbol: str | None, used: set[int]) -> Iterator[int]:
    return iter(
        [cell for cell in bits.neighbours(head) if symbol in (bits.text[cell], None) and cell not in used]
    )
