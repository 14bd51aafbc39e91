"""Day 4 on a flat grid, with a big integer as the plane of each letter: a bit for each cell."""

from functools import reduce
from operator import and_

from solvers.kernels.forms import Expired


def plain_width(grid: bytes) -> int:
    """The width of a grid of nothing but X, M, A, S and dots in equal rows, or else 0."""
    widths = set(map(len, grid.removesuffix(b"\n").split(b"\n")))
    return widths.pop() if len(widths) == 1 and not grid.translate(None, b"XMAS.\n") else 0


def count_xmas(
    grid: bytes, width: int, line_word: bytes, cross_word: bytes, expired: Expired
) -> tuple[int, int] | None:
    """How many lines spell `line_word`, and how many crosses `cross_word`? A newline ends each row.

    The kernel gives None if time runs out. This twin's few, whole-grid steps do not stop for that.
    """
    planes = {
        letter: int(grid.translate(b"0" * letter + b"1" + b"0" * (255 - letter))[::-1], 2)
        for letter in {*line_word, *cross_word}
    }

    def starts(word: bytes, step: int) -> int:
        forward, backward = (
            reduce(and_, (planes[letter] >> i * step for i, letter in enumerate(way)))
            for way in (word, word[::-1])
        )
        return forward | backward

    east, south_west, south, south_east = 1, width, width + 1, width + 2
    steps = (east, south_west, south, south_east) if len(line_word) > 1 else (east,)
    crosses = starts(cross_word, south_east) & starts(cross_word, south_west) >> len(cross_word) - 1
    return sum(starts(line_word, step).bit_count() for step in steps), crosses.bit_count()
