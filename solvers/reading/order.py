"""What each role costs after those above it, and what each grid costs after the one before."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from math import inf
from operator import ne
from typing import NamedTuple

from solvers.reading.bits import Bits
from solvers.reading.lines import KEYS, LISTS, UNSEEN, Role
from solvers.reading.proposal import Proposal


class Preceding(NamedTuple):
    """What has been told of a puzzle, as far as that bears on a price."""

    last: Role | None = None
    has_title: bool = False
    has_list: bool = False  # on this side of the grid
    has_list_above: bool = False
    follows_titled: bool | None = None  # None until there is a puzzle before it, and again after its grid


FIRST = Preceding()

_AFTER_A_KEY = (*KEYS, Role.SETTING, Role.OUTPUT, Role.WORDS_HEADING, Role.HEADED_WORDS, Role.GRID)
_PROMISED: Mapping[Role | None, Sequence[Role]] = {
    Role.GRID_HEADING: (Role.GRID, Role.GRID_HEADING, Role.SETTING),
    Role.WORDS_HEADING: (Role.HEADED_WORDS, Role.WORDS_HEADING, Role.HEADING, Role.NOTE),
    Role.KEY_HEADING: _AFTER_A_KEY,
    Role.KEY: _AFTER_A_KEY,
}
_TOUCHING: Mapping[Role | None, float] = {
    Role.TITLE: Bits.BELOW_TITLE,
    Role.GRID: Bits.BELOW_GRID,
    Role.WORDS: Bits.BELOW_LIST,
    Role.HEADED_WORDS: Bits.BELOW_HEADED_LIST,
}


@cache
def step(context: Preceding, role: Role, is_apart: bool) -> tuple[float, Preceding]:
    """The price of a role, and the context of the next line."""
    last = context.last
    if role in UNSEEN:
        return 0, context
    if role is Role.WORDS and last in (Role.WORDS_HEADING, Role.HEADED_WORDS):
        role = Role.HEADED_WORDS
    bits = _of_list(context, is_apart) if role in LISTS else _of_other(context, role, is_apart)
    if role not in _PROMISED.get(last, [role]):
        bits += Bits.BROKEN_PROMISE
    elif last is Role.NOTE and role in (Role.TITLE, Role.GRID):
        bits += Bits.BELOW_TITLE * (not is_apart)
    elif not (is_apart or (role in LISTS and last in LISTS)):
        bits += _TOUCHING.get(last, 0)
    if role is Role.GRID:
        return bits, Preceding(role, context.has_title, has_list_above=context.has_list)
    has_title, has_list = context.has_title or role is Role.TITLE, context.has_list or role in LISTS
    return bits, context._replace(last=role, has_title=has_title, has_list=has_list)


def _of_list(context: Preceding, is_apart: bool) -> float:
    if context.has_list or context.last is Role.WORDS_HEADING:
        return Bits.LIST_GOES_ON * (is_apart or context.last is Role.NOTE)
    bits = Bits.LIST_UNDER_HEADING if context.last is Role.HEADING else Bits.LIST
    return bits + Bits.SECOND_LIST * context.has_list_above


def _of_other(context: Preceding, role: Role, is_apart: bool) -> float:
    last = context.last
    title = Bits.SECOND_TITLE if context.has_title or context.has_list else Bits.TITLE
    note = Bits.NEXT_NOTE if last is Role.NOTE else Bits.NOTE
    return {
        Role.TITLE: title + Bits.FIRST_TITLE * (context.follows_titled is False),
        Role.NOTE: note + Bits.EMPTY_LIST * (last is Role.WORDS_HEADING),
        Role.GRID: Bits.LIST_ABOVE * context.has_list,
        Role.KEY: Bits.KEY_GOES_ON * is_apart if last in (*KEYS, Role.OUTPUT) else inf,
        Role.SETTING: Bits.KEY_ENDS * (last in KEYS),
    }.get(role, Bits.HEADING)


def ending(context: Preceding, ends_file: bool) -> float:
    if context.last is Role.WORDS_HEADING:
        return Bits.EMPTY_LIST if ends_file else Bits.BROKEN_PROMISE
    return Bits.BROKEN_PROMISE if context.last is Role.GRID_HEADING else 0


@cache
def starting(ended: Preceding) -> Preceding:
    return Preceding(follows_titled=ended.has_title)


def turning_page(context: Preceding) -> float:
    """Before the grid has come."""
    return Bits.PAGE_TURN * (context.has_title or context.has_list)


def after(context: Preceding, previous: Proposal | None, grid: Proposal) -> float:
    """What a grid costs more or less for what comes before it."""
    is_amid_a_list = context.last is Role.HEADED_WORDS and grid.is_like_line_above
    return Bits.AMID_A_LIST * is_amid_a_list + _after_grid(previous, grid)


def _after_grid(previous: Proposal | None, grid: Proposal) -> float:
    """The puzzles of one file are alike."""
    if previous is None:
        return Bits.PASSED_OVER * grid.follows_a_block
    own = Bits.GRID + max(grid.outline_bits, 0)
    if grid.twin:
        return Bits.COPY - own
    if grid.lines[0].member:
        return 0
    if previous.has_letters != grid.has_letters and not previous.twin:
        return Bits.NO_LETTERS
    style = Bits.OTHER_STYLE * sum(map(ne, previous.style, grid.style))
    if (previous.height, previous.width) == (grid.height, grid.width):
        return style + Bits.SAME_SIZE - (Bits.GRID if style else own)
    return style + Bits.OTHER_SIZE * (grid.outline_bits >= 0)
