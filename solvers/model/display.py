"""What every kind's answer is shown with: pieces of text, and marks for the page."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Literal, NamedTuple, TypeVar
from unicodedata import category, east_asian_width

from solvers.model.grid import Grid
from solvers.model.letters import GAP
from solvers.model.record import PlacedLine, Problem

MOST_CELLS_SHOWN = 2_000_000
UNMARKED = "·"
MARKED_GRID_COLOURS = {rf"^(?=.*{UNMARKED})  .*": "bold green", UNMARKED: "not bold dim default"}
_MANY_ALIKE = 4
_PARTICULARS = r"""\d+|'(?:\\.|[^'])*'|"[^"]*\""""

Owner = TypeVar("Owner")


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "word"), counted(1200, "word")
    ('1 word', '1,200 words')
    """
    return f"{count:,} {noun}{'s' * (count != 1)}"


def first_few(texts: Sequence[str], most: int, between: str = ", ") -> str:
    """
    >>> first_few("ABCD", 2), first_few("ABCD", 2, "; ")
    ('A, B and 2 more', 'A; B; and 2 more')
    """
    more = f"{';' * (';' in between)} and {len(texts) - most:,} more"
    return between.join(texts[:most]) + more * (len(texts) > most)


def sorts_in(problems: Iterable[Iterable[Problem]]) -> str:
    """How many puzzles, or files, have each sort of problem. It is the end of a headline."""
    counts = Counter(sort for own in problems for sort in dict.fromkeys(each["sort"] for each in own))
    return "; " * bool(counts) + ", ".join(f"{count:,} with {sort}" for sort, count in counts.items())


def said_once(warnings: Iterable[tuple[Owner, Sequence[str]]]) -> Iterator[tuple[str, list[Owner]]]:
    """The warnings of several puzzles or files, each with all those that have it.

    Many that differ only in their numbers and quotations are one, and the first stands for them.

    >>> list(said_once((n, [f"line {n}: {'AB'[n % 2]!r} is odd"]) for n in range(4)))
    [("line 0: 'A' is odd (and the like)", [0, 1, 2, 3])]
    """
    shapes: dict[tuple[str, int], list[tuple[str, Owner]]] = {}
    for owner, own in warnings:
        seen: Counter[str] = Counter()
        for warning in own:
            seen[shape := re.sub(_PARTICULARS, "", warning)] += 1
            shapes.setdefault((shape, seen[shape]), []).append((warning, owner))
    for alike in shapes.values():
        owners: dict[str, list[Owner]] = {}
        for warning, owner in alike:
            owners.setdefault(warning, []).append(owner)
        if len(owners) > 1 and len(alike) >= _MANY_ALIKE:
            owners = {f"{alike[0][0]} (and the like)": [owner for _, owner in alike]}
        yield from owners.items()


def duration(seconds: float) -> str:
    """
    >>> duration(0.000042), duration(0.0123), duration(75)
    ('42 µs', '12.3 ms', '75.00 s')
    """
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1e3:.1f} ms" if seconds >= 999e-6 else f"{seconds * 1e6:.3g} µs"


def place(cell: Sequence[int]) -> str:
    """A cell as people count it, from 1."""
    return f"({cell[0] + 1},{cell[1] + 1})"


def line_place(line: PlacedLine) -> str:
    return f"{place(line['start'])} to {place(line['end'])}, {line['direction']}"


def _columns_taken(tile: str) -> int:
    return sum(
        0 if category(c) in ("Mn", "Me", "Cf") else 2 if east_asian_width(c) in "WF" else 1 for c in tile
    )


def grid_lines(grid: Grid, only: Iterable[int] | None = None) -> Iterator[str]:
    """The rows with their tiles in line. If some cells are named, the others are dots.

    >>> print(*grid_lines(Grid.from_rows(["AB", " D"]), only=[1]), sep="\\n")
      · B
        ·
    """
    if grid.height * grid.width > MOST_CELLS_SHOWN:
        yield f"The grid is not shown, as it has over {MOST_CELLS_SHOWN:,} cells."
        return
    as_typed = grid.symbols()
    symbols: Sequence[str] = as_typed
    tiles = grid.tiles()
    if only is not None:
        unmarked = "\n" if UNMARKED in tiles else UNMARKED  # a character that is no cell's symbol
        marked = [unmarked] * len(symbols)
        for cell in chain(only, (gap.start() for gap in re.finditer(GAP, as_typed))):
            marked[cell] = symbols[cell]
        symbols, tiles = marked, tiles | {unmarked: UNMARKED}
    widest = max(map(_columns_taken, tiles.values()))
    padded = {symbol: tile + " " * (widest - _columns_taken(tile)) for symbol, tile in tiles.items()}
    are_as_shown = all(symbol == shown for symbol, shown in padded.items())
    for start in range(0, len(symbols), grid.width):
        row = symbols[start : start + grid.width]
        yield "  " + " ".join(row if are_as_shown else map(padded.__getitem__, row)).rstrip()


# On the page


class Mark(NamedTuple):
    """Something sought. Each stroke runs through cells, as [row, column]; with none, it was not found."""

    label: str
    note: str
    strokes: Sequence[Sequence[Sequence[int]]]
    pattern: Literal["loop", "band", "wire"] = "loop"  # a mark that recurs all over needs one of its own
    standing: Literal["right", "amiss", "unwanted"] = "right"  # an unwanted one is no part of the answer


Remark = tuple[str, str | list[str]]  # a label with its text, such as the leftover letters, or with a ranking


class MarkedGrid(NamedTuple):
    grid: Grid
    marks: Sequence[Mark]
    overlaid: bool = True  # if not, the marks would hide each other, and are shown one at a time
    remarks: Sequence[Remark] = ()
