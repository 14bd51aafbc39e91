"""One bending path for each word of a trie."""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator

from solvers.kernels.forms import GAP_TILE, WILDCARD_TILE, Expired, WordsAndGrid
from solvers.kernels.twins.trie import split_spellings
from solvers.model.grid import DIRECTIONS


def neighbours(cell: int, height: int, width: int, diagonals: bool) -> list[int]:
    row, column = divmod(cell, width)
    return [
        (row + down) * width + column + right
        for down, right in DIRECTIONS.values()
        if 0 <= row + down < height and 0 <= column + right < width and (diagonals or not (down and right))
    ]


def walk_words(task: WordsAndGrid, diagonals: bool, patience: int, expired: Expired) -> tuple[bytes, bool]:
    """(word, count, that many cells) for each word found, as native 32-bit numbers; and if time sufficed.

    When the walk has reached a prefix more than `patience` times for each word that starts with it,
    those words are set aside: they get a count of 0, and nothing is known of them.
    """
    trie, tiles, cells = task.trie, split_spellings(task.tiles), task.tile_numbers()
    paths = array("I")
    path: dict[int, None] = {}
    settled: set[bytes] = set()
    visits: Counter[bytes] = Counter()

    def steps(prefix: bytes, onto: Iterable[int]) -> Iterator[tuple[bytes, int]]:
        for cell in onto:
            for tile in tiles[cells[cell]], tiles[WILDCARD_TILE]:
                if cell not in path and cells[cell] != GAP_TILE and (longer := trie.follow(prefix, tile)):
                    yield longer, cell

    def settle(words: Iterable[bytes], cells: Iterable[int], count: int) -> None:
        for word in words:
            if word in trie.number and word not in settled:
                settled.add(word)
                paths.extend((trie.number[word], count, *cells))

    choices = [steps(b"", range(len(cells)))]
    while choices and not expired():
        if (step := next(choices[-1], None)) is None:
            choices.pop()
            if path:
                path.popitem()
            continue
        prefix, cell = step
        path[cell] = None
        settle([prefix], path, len(path))
        visits[prefix] += 1
        if visits[prefix] > patience and visits[prefix] > patience * len(words := trie.words_below(prefix)):
            settle(words, (), 0)
            path.popitem()
        else:
            choices.append(steps(prefix, neighbours(cell, len(cells) // task.width, task.width, diagonals)))
    return paths.tobytes(), not choices
