"""Whether one word can be traced along a bending path.

No one method suits every word, so three take turns: a plain walk, a beam that finds tightly packed
paths, and a proof by guessing and narrowing. The first to know gives the answer.
The search yields every few milliseconds, so that its caller can turn to other words, or stop.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator

from solvers.search.paths.beam import find
from solvers.search.paths.bit_grid import BitGrid, CellSet, Path, Spelling
from solvers.search.paths.matching import can_match
from solvers.search.paths.narrowing import narrow
from solvers.search.paths.proof import decide
from solvers.search.paths.turns import Steps, race
from solvers.search.paths.walk import walk

_MOST_CANDIDATES = 1 << 28  # cells times positions: 32 MB for one list of candidates
_STRETCH = 48  # how much of a word is narrowed when the whole would not fit


def search(bits: BitGrid, word: Spelling) -> Generator[None, None, list[int] | None]:
    """The cell numbers of a path that spells `word`, or None if there is none."""
    if not word:
        return []
    if len(word) > len(bits.symbols):
        return None
    letters = Counter(word)
    for symbol, needed in letters.items():
        if bits.count(symbol) < needed:
            return None
        if bits.effort > 1:  # on a big grid, even counting a letter takes a while
            yield
    anchor = word.index(min(letters, key=bits.count))
    fits = len(word) * bits.size <= _MOST_CANDIDATES
    steps = race(
        walk(bits, word, anchor, bits.holding(word[anchor])),
        _reason(bits, word) if fits else _reason_from_stretch(bits, word, anchor),
    )
    try:
        while True:
            next(steps)
            yield
    except StopIteration as finish:
        return None if finish.value is None else [bits.number(cell) for cell in finish.value]


def _reason(bits: BitGrid, word: Spelling) -> Steps[Path | None]:
    if not (cases := (yield from _cases(bits, word))):
        return None
    return (yield from race(find(bits, cases), decide(bits, cases)))


def _reason_from_stretch(bits: BitGrid, word: Spelling, anchor: int) -> Steps[Path | None]:
    """The stretch around the anchor may be impossible by itself, or leave a walk few places to start."""
    start = max(0, anchor - _STRETCH // 2)
    starts = 0
    for candidates in (yield from _cases(bits, word[start : start + _STRETCH])):
        starts |= candidates[anchor - start]
    path = yield from walk(bits, word[::-1], len(word) - 1 - anchor, starts)
    return path and path[::-1]


def _cases(bits: BitGrid, word: Spelling) -> Steps[list[list[CellSet]]]:
    """The narrowed candidates for each colour that the path can start on, which fixes all its colours."""
    holding = {}
    for symbol in dict.fromkeys(word):
        holding[symbol] = bits.holding(symbol)
        yield 10 * bits.effort
    cases = []
    for colour in [bits.everywhere] if bits.diagonals else bits.colours:
        candidates = [holding[symbol] for symbol in word]
        candidates[0] &= colour
        if (yield from narrow(bits, candidates)) and (yield from can_match(bits, candidates)):
            cases.append(candidates)
    return cases
