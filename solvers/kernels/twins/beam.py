"""One step of a beam search for a bending path.

A trail is likelier to be finished the tidier the free cells that it leaves. So it is charged for each
edge that it cuts between free cells, which makes it hug walls and itself, and credited for each cell
that can still be passed through. Trails that end on the same cell tend to fail together, so they are
charged for crowding. Jitter, a hash of the cells used, settles close calls; it also gives trails that
differ only in their past the same cost, and just one of those is kept.
"""

from array import array
from collections import Counter
from collections.abc import Iterator
from itertools import compress, count
from typing import Any, NamedTuple

EDGE, SPARE, JITTER, CROWD = 2 << 16, 1 << 16, 3 << 16, 3 << 16

Trails = Any  # what one engine's `extend_trails` gives, for the same engine to read


class Advance(NamedTuple):
    """One letter to lay. A set of cells is little-endian 64-bit words, with an empty bit after each row."""

    stride: int  # the bits in a row
    diagonals: bool
    end: bool  # the end of each trail that grows; end 1 waits while end 0 does
    cells: bytes  # where this letter may lie
    useful: bytes  # where this letter or a later one may lie
    needed: int  # how many cells must be left that a path could pass through


class Trail(NamedTuple):
    ends: tuple[int, int]
    cut_edges: int
    mark: int  # a hash of `used`
    used: int


class Move(NamedTuple):
    cost: int
    parent: int
    cell: int
    cut_edges: int


def extend_trails(
    trails: Trails, step: tuple[int, bool, bool, bytes, bytes, int], width: int, seed: int
) -> tuple[Trails, bytes]:
    """The best `width` trails that are one cell longer, and (parent, new cell) for each, in 32-bit numbers.

    `step` has the fields of an Advance. To begin, give `b""` for the trails.
    """
    advance = Advance(*step)
    moves = _moves(trails, advance) if trails else _first_moves(advance, seed)
    longer, links = [], array("I")
    for _, parent, cell, cut_edges in _ranked(moves)[:width]:
        ends, _, mark, used = trails[parent] if trails else Trail((cell, cell), 0, seed, 0)
        ends = (ends[0], cell) if advance.end else (cell, ends[1])
        longer.append(Trail(ends, cut_edges, _marked(mark, cell), used | 1 << cell))
        links.extend((parent, cell))
    return longer, links.tobytes()


def _first_moves(advance: Advance, seed: int) -> Iterator[Move]:
    for place in compress(count(0, 8), advance.cells):
        for cell in range(place, place + 8):
            if _has(advance.cells, cell):
                yield Move(_jitter(seed, cell), 0, cell, 0)


def _moves(trails: list[Trail], advance: Advance) -> Iterator[Move]:
    down = advance.stride
    strides = (1, down, down - 1, down + 1) if advance.diagonals else (1, down)
    useful = int.from_bytes(advance.useful, "little")

    def neighbours(cell: int, among: int) -> list[int]:
        near = (other for stride in strides for other in (cell + stride, cell - stride))
        return [other for other in near if other >= 0 and among >> other & 1]

    for parent, (ends, cut_so_far, mark, used) in enumerate(trails):
        free = useful & ~used
        if not advance.end:
            if not neighbours(ends[1], free):
                continue
            free |= 1 << ends[1]
        passable = _between(free, strides) & free & ~used
        for cell in neighbours(ends[advance.end], free & ~used):
            left = passable.bit_count() - (passable >> cell & 1)
            if _has(advance.cells, cell) and left >= advance.needed:
                cut_edges = cut_so_far + len(neighbours(cell, free))
                yield Move(cut_edges * EDGE - left * SPARE + _jitter(mark, cell), parent, cell, cut_edges)


def _ranked(moves: Iterator[Move]) -> list[Move]:
    distinct: dict[int, Move] = {}
    for move in moves:
        distinct.setdefault(move.cost, move)
    crowd: Counter[int] = Counter()

    def cost_in_crowd(move: Move) -> int:
        crowd[move.cell] += 1
        return move.cost + CROWD * crowd[move.cell].bit_length()

    return sorted(sorted(distinct.values()), key=cost_in_crowd)


def _between(cells: int, strides: tuple[int, ...]) -> int:
    once = twice = 0
    for stride in strides:
        for touching in cells << stride, cells >> stride:
            twice |= once & touching
            once |= touching
    return twice


def _has(cells: bytes, cell: int) -> int:
    return cells[cell >> 3] >> (cell & 7) & 1


def _marked(mark: int, cell: int) -> int:
    return mark ^ _scrambled(cell + 1)


def _jitter(mark: int, cell: int) -> int:
    return _scrambled((_marked(mark, cell) + cell) % 2**32) % JITTER


def _scrambled(bits: int) -> int:
    bits = (bits ^ bits >> 16) * 0x7FEB352D % 2**32
    bits = (bits ^ bits >> 15) * 0x846CA68B % 2**32
    return bits ^ bits >> 16
