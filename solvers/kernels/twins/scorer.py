"""The Boggle score of small boards, from all the paths of one length at a time."""

from array import array

from solvers.kernels.forms import TOO_BIG, Expired, Game, Rank
from solvers.kernels.twins.trie import split_spellings
from solvers.kernels.twins.walk import neighbours

_MOST_PATHS = 2**16


class Scorer:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._tiles = split_spellings(game.tiles)
        self._points = memoryview(game.points).cast("I")
        self._around = [
            neighbours(cell, game.height, game.width, True) for cell in range(game.height * game.width)
        ]

    def tally(self, board: bytes) -> tuple[Rank, bool]:
        """The rank of a board, and whether that counts all its words or the paths grew too many."""
        trie, tiles = self._game.trie, [self._tiles[tile] for tile in board]
        paths = [(tile, cell, 1 << cell) for cell, tile in enumerate(tiles) if trie.follow(b"", tile)]
        words: set[bytes] = set()
        while 0 < len(paths) <= _MOST_PATHS:
            words.update(prefix for prefix, _, _ in paths if prefix in trie.number)
            paths = [
                (longer, cell, used | 1 << cell)
                for prefix, end, used in paths
                for cell in self._around[end]
                if not used >> cell & 1 and (longer := trie.follow(prefix, tiles[cell]))
            ]
        lengths = [len(word) for word in words if len(word) < len(self._points) and self._points[len(word)]]
        score = sum(self._points[length] for length in lengths)
        return (score, len(lengths), sum(length >= self._game.long_word for length in lengths)), not paths


def score_boards(game: Game, boards: bytes, expired: Expired) -> tuple[bytes, bool]:
    """Each board's score, or TOO_BIG, as native 32-bit numbers; and whether time sufficed.

    `boards` has a tile number for each cell of each board.
    """
    scorer, cells, scores = Scorer(game), game.height * game.width, array("I")
    for start in range(0, len(boards), cells):
        if expired():
            return scores.tobytes(), False
        rank, complete = scorer.tally(boards[start : start + cells])
        scores.append(rank[0] if complete else TOO_BIG)
    return scores.tobytes(), True
