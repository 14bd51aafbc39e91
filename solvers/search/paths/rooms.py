"""Rooms and doors: a door is a cell whose loss would cut its region apart, and rooms lie between doors.

A path passes a door only once, so it can never return to a room that it has left. The rooms form a
tree, and no path is longer than the best chain of rooms in that tree.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from heapq import nlargest
from itertools import permutations
from typing import NamedTuple

from solvers.search.paths.maze import Cells, Maze, members
from solvers.search.paths.turns import Steps

Room = list[int]  # the first cell is the door towards the root of the tree

_MOST_CELLS = 20_000  # more would be slow to survey
_CLOSET = 8  # a door that cuts off no more cells than this is not worth listing


class Survey(NamedTuple):
    longest: int  # no path has more cells
    doors: list[int]  # those that cut off most come first


def survey(maze: Maze, cells: Cells) -> Steps[Survey]:
    """What the rooms of `cells` allow."""
    if cells.bit_count() > _MOST_CELLS:
        return Survey(cells.bit_count(), [])
    unseen = set(members(cells))
    longest = 1
    doors: list[tuple[int, int]] = []
    while unseen:
        rooms = yield from _rooms(maze, unseen.pop(), unseen)
        longest = max(longest, (yield from _longest_chain(maze, rooms)))
        doors += _doors(rooms)
    return Survey(longest, list({door: None for side, door in sorted(doors)[::-1] if side > _CLOSET}))


def _rooms(maze: Maze, root: int, unseen: set[int]) -> Steps[list[Room]]:
    """The rooms of the root's region, each before the one that leads to it (Hopcroft and Tarjan)."""
    rooms: list[Room] = []
    unplaced = [root]
    place = {root: 0}  # in `unplaced`
    earliest = {root: 0}  # the first place that a cell, or one found through it, touches
    trail = [(root, iter(maze.neighbours(root)))]
    while True:
        yield 2
        cell, neighbours = trail[-1]
        for other in neighbours:
            if other in unseen:
                unseen.remove(other)
                place[other] = earliest[other] = len(unplaced)
                unplaced.append(other)
                trail.append((other, iter(maze.neighbours(other))))
                break
            if other in place and place[other] < earliest[cell]:
                earliest[cell] = place[other]
        else:
            trail.pop()
            if not trail:
                return rooms
            parent = trail[-1][0]
            earliest[parent] = min(earliest[parent], earliest[cell])
            if earliest[cell] >= place[parent]:
                rooms.append([parent, *unplaced[place[cell] :]])
                del unplaced[place[cell] :]


def _longest_chain(maze: Maze, rooms: list[Room]) -> Steps[int]:
    longest = 1
    beyond: Counter[int] = Counter()  # the most cells that a path can add after leaving by this door
    for room in rooms:
        yield 10 + len(room)
        by_colour = [[cell for cell in room if maze.colour(cell) == colour] for colour in (0, 1)]
        exits = [cell for cells in by_colour for cell in nlargest(2, cells, key=beyond.__getitem__)]
        door, deepest = room[0], beyond[room[0]]
        for way_in, way_out in permutations({door, *exits}, 2):
            onward = _longest_crossing(maze, by_colour, way_in, way_out) + beyond[way_out]
            longest = max(longest, beyond[way_in] + onward)
            if way_in == door:
                deepest = max(deepest, onward - 1)
        beyond[door] = deepest
    return longest


def _longest_crossing(maze: Maze, by_colour: list[list[int]], way_in: int, way_out: int) -> int:
    colour = maze.colour(way_in)
    same, other = len(by_colour[colour]), len(by_colour[1 - colour])
    if maze.diagonals:
        return same + other
    return 2 * min(same - 1, other) + 1 if maze.colour(way_out) == colour else 2 * min(same, other)


def _doors(rooms: list[Room]) -> Iterator[tuple[int, int]]:
    """(The cells on its smaller side, door), for each room's door."""
    others = sum(len(room) - 1 for room in rooms)
    behind: Counter[int] = Counter()
    for door, *inside in rooms:
        side = sum(1 + behind[cell] for cell in inside)
        behind[door] += side
        yield min(side, others - side), door
