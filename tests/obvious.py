"""Slow, plainly right solvers, and the means to give them and the real ones the same puzzles."""

import json
from itertools import pairwise, product

from hypothesis import strategies as st

import solvers

KING_MOVES = [step for step in product((-1, 0, 1), repeat=2) if any(step)]
ROOK_MOVES = [step for step in KING_MOVES if not all(step)]


def grids(tiles, most=5):
    sizes = st.tuples(st.integers(1, most), st.integers(1, most))
    return sizes.flatmap(lambda size: rectangles(tiles, *size))


def rectangles(tiles, height, width):
    row = st.lists(st.sampled_from(tiles), min_size=width, max_size=width)
    return st.lists(row, min_size=height, max_size=height)


def word_lists(letters, longest=6, most=12):
    return st.lists(st.text(letters, min_size=1, max_size=longest), min_size=1, max_size=most)


def dictionary_of(words):
    return solvers.Dictionary("test words", "\n".join(words).encode())


def answer_to(rows, **settings):
    return solvers.solve(json.dumps(rows), **settings).answer


def tile_at(rows):
    return {(r, c): tile for r, row in enumerate(rows) for c, tile in enumerate(row) if tile != " "}


def lines_of(rows, word, wrap="none"):
    """Each set of cells along which the word reads."""
    at, found = tile_at(rows), set()
    for (row, column), (down, right) in product(at, KING_MOVES):
        cells = [(row + i * down, column + i * right) for i in range(len(word))]
        if wrap in ("rows", "both"):
            cells = [(r, c % len(rows[0])) for r, c in cells]
        if wrap in ("columns", "both"):
            cells = [(r % len(rows), c) for r, c in cells]
        if len(at.keys() & cells) == len(word) and all(
            w in ("?", at[c]) for w, c in zip(word, cells, strict=True)
        ):
            found.add(frozenset(cells))
    return found


def crosses_of(rows, word):
    at, arm = tile_at(rows), range(-(len(word) // 2), len(word) // 2 + 1)
    return sum(
        all(
            "".join(at.get((r + i, c + i * slant), "\n") for i in arm) in (word, word[::-1])
            for slant in (1, -1)
        )
        for r, c in at
    )


def is_traceable(rows, word, moves):
    at = tile_at(rows)

    def goes_on(rest, cell, used):
        if cell not in at or cell in used or not (rest[0] == "?" or rest.startswith(at[cell])):
            return False
        rest = rest[1 if rest[0] == "?" else len(at[cell]) :]
        return not rest or any(goes_on(rest, (cell[0] + r, cell[1] + c), used | {cell}) for r, c in moves)

    return any(goes_on(word, cell, set()) for cell in at)


def spells(rows, path, word, moves):
    text = "".join(rows[r][c] for r, c in path)
    steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(path)]
    return (
        len(set(map(tuple, path))) == len(path)
        and all(step in moves for step in steps)
        and len(text) == len(word)
        and all(letter in ("?", seen) for letter, seen in zip(word, text, strict=True))
    )


def boggle_points(rows, words, shortest=3):
    """Each word on the board, with its points under the standard rules."""
    points = {5: 2, 6: 3, 7: 5}
    return {
        word: 11 if len(word) > 7 else points.get(len(word), 1)
        for word in words
        if len(word) >= shortest and is_traceable(rows, word, KING_MOVES)
    }
