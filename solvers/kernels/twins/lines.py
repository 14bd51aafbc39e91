"""Every word of a trie on every straight line of a grid."""

from array import array
from collections.abc import Iterator

from solvers.kernels.forms import GAP_TILE, WILDCARD_TILE, Expired, LineRules, WordsAndGrid
from solvers.kernels.twins.trie import split_spellings
from solvers.model.grid import DIRECTIONS


def find_lines(task: WordsAndGrid, rules: LineRules, expired: Expired) -> tuple[bytes, bool]:
    """(word, first cell, direction, cells) for each line, as native 32-bit numbers; and if time sufficed.

    A word of one cell is reported in the first direction only.
    """
    trie, width = task.trie, task.width
    tiles, cells = split_spellings(task.tiles), task.tile_numbers()
    height = len(cells) // width

    def ray(first: int, down: int, right: int) -> Iterator[int]:
        row, column = divmod(first, width)
        while 0 <= row < height and 0 <= column < width and cells[row * width + column] != GAP_TILE:
            yield row * width + column
            row = (row + down) % height if rules.wrap_columns else row + down
            column = (column + right) % width if rules.wrap_rows else column + right
            if (row, column) == divmod(first, width):
                return

    def words_along(line: Iterator[int]) -> Iterator[tuple[int, int]]:
        prefixes = [b""]
        for length, cell in enumerate(line, 1):
            readings = tiles[cells[cell]], tiles[WILDCARD_TILE]
            prefixes = [
                longer for prefix in prefixes for tile in readings if (longer := trie.follow(prefix, tile))
            ]
            if not prefixes:
                return
            yield from ((trie.number[prefix], length) for prefix in prefixes if prefix in trie.number)

    lines = array("I")
    for first in range(len(cells)):
        if expired():
            return lines.tobytes(), False
        if len(lines) // 4 > rules.most:
            break
        for direction, step in enumerate(DIRECTIONS.values()):
            for word, length in words_along(ray(first, *step)):
                if length >= rules.shortest and (length > 1 or direction == 0):
                    lines.extend((word, first, direction, length))
    return lines.tobytes(), True
