"""Puzzles for the path search, and an exhaustive search to check it against."""

from functools import cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

from solvers.search.paths.bit_grid import BitGrid


class Puzzle(NamedTuple):
    rows: list[str]
    spelling: str  # with ? for a wildcard
    diagonals: bool = False

    @property
    def bits(self):
        return BitGrid("".join(self.rows), len(self.rows[0]), self.diagonals)

    @property
    def word(self):
        return [None if letter == "?" else letter for letter in self.spelling]

    def neighbours(self):
        """For each cell number, those that it touches; worked out without the bits."""
        height, width = len(self.rows), len(self.rows[0])
        steps = [(-1, 0), (0, -1), (0, 1), (1, 0)] + [(-1, -1), (-1, 1), (1, -1), (1, 1)] * self.diagonals
        return [
            [
                (row + down) * width + column + right
                for down, right in steps
                if 0 <= row + down < height and 0 <= column + right < width
            ]
            for row in range(height)
            for column in range(width)
        ]

    def is_traced_by(self, path):
        symbols, neighbours = "".join(self.rows), self.neighbours()
        return (
            len(path) == len(set(path)) == len(self.spelling)
            and all(letter in (symbols[cell], "?") for letter, cell in zip(self.spelling, path, strict=True))
            and all(after in neighbours[cell] for cell, after in pairwise(path))
        )

    def is_traceable(self):
        symbols, neighbours = "".join(self.rows), self.neighbours()

        @cache
        def goes_on(cell, used):
            position = used.bit_count()
            if used >> cell & 1 or self.spelling[position] not in (symbols[cell], "?"):
                return False
            is_last = position + 1 == len(self.spelling)
            return is_last or any(goes_on(other, used | 1 << cell) for other in neighbours[cell])

        return any(goes_on(cell, 0) for cell in range(len(symbols)))


def finish(steps):
    """What a generator returns."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return end.value


def small_puzzle(seed, most_cells=16):
    """A word made of the grid's own letters, so that counting them seldom settles it."""
    random = Random(seed)
    diagonals = random.random() < 0.3
    most_cells = most_cells * 2 // 3 if diagonals else most_cells
    width = random.randint(1, 6)
    height = max(1, most_cells // width - random.randrange(2))
    letters = random.choice(["AB", "ABC", "AAAB", "AAAAAAB", "AAAAAABX", "AAAX"])
    rows = ["".join(random.choices(letters, k=width)) for _ in range(height)]
    supply = "".join(rows).replace("X", "") or "A"
    wild = random.choice([0, 0, 0.3])
    word = random.sample(supply, max(random.randint(1, len(supply)) for _ in range(2)))
    return Puzzle(rows, "".join("?" if random.random() < wild else letter for letter in word), diagonals)


def planted_snake(seed, side, length, letters, diagonals=False):
    """A random grid, and the word along a random path, which is stirred by reversing its loops."""
    random = Random(seed)
    grid = Puzzle(["".join(random.choices(letters, k=side)) for _ in range(side)], "", diagonals)
    neighbours, path = grid.neighbours(), [0]
    while len(path) < length:
        if random.random() < 0.5:
            path.reverse()
        cell = random.choice(neighbours[path[-1]])
        if cell in path:
            loop = path.index(cell) + 1
            path[loop:] = reversed(path[loop:])
        else:
            path.append(cell)
    return grid._replace(spelling="".join(grid.rows[cell // side][cell % side] for cell in path))
