"""Which words count, and for how much."""

from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from solvers.kernels.forms import MOST_DEPTH, Game
from solvers.kinds.boggle.settings import POINTS, QU, RULES
from solvers.kinds.shared_settings import MIN_LENGTH, list_rules
from solvers.model.letters import unaccented
from solvers.model.settings import Settings
from solvers.search.dictionary import ListRules
from solvers.search.lexicon import Lexicon

LONG_WORD = 8
_POINTS_BY_LENGTH = (1, 1, 1, 1, 1, 2, 3, 5, 11)
_EDITION_BY_SIZE = {(5, 5): "big", (6, 6): "super"}


class Rules(NamedTuple):
    name: str
    shortest: int
    qu: bool
    list_rules: ListRules = ListRules()
    own_points: Sequence[int] = ()  # from the shortest word up, in place of the edition's

    @classmethod
    def of(cls, settings: Settings, size: tuple[int, int]) -> "Rules":
        name = settings[RULES] or _EDITION_BY_SIZE.get(size, "standard")
        shortest = settings[MIN_LENGTH] or (3 if name == "standard" else 4)
        return cls(name, shortest, settings[QU], list_rules(settings), settings[POINTS])

    def points(self, letters: int) -> int:
        """
        >>> [Rules("super", 4, True).points(letters) for letters in range(3, 11)]
        [0, 1, 2, 3, 5, 11, 18, 20]
        """
        if letters < self.shortest:
            return 0
        if self.own_points:
            return self.own_points[min(letters - self.shortest, len(self.own_points) - 1)]
        if self.name == "super" and letters > LONG_WORD:
            return 2 * letters
        return _POINTS_BY_LENGTH[min(letters, LONG_WORD)]

    def tile(self, face: str) -> str:
        """What a face, in capitals, spells."""
        return "QU" if face == "Q" and self.qu else self.spelling(face)

    def spelling(self, capitals: str) -> str:
        """A word or a face as the dictionary would have it."""
        return unaccented(capitals) if self.list_rules.drops_accents else capitals

    def as_settings(self) -> dict[str, object]:
        points = {POINTS.name: list(self.own_points)} if self.own_points else {}
        return {RULES.name: self.name, MIN_LENGTH.name: self.shortest, QU.name: self.qu, **points}

    def game(self, lexicon: Lexicon, tiles: Iterable[str], size: tuple[int, int]) -> Game:
        """These rules as the scoring kernels take them, for boards of those tiles."""
        points = _points_by_depth(self._replace(own_points=tuple(self.own_points)), lexicon.symbols_a_letter)
        long_word = LONG_WORD * lexicon.symbols_a_letter
        return Game(lexicon.trie, lexicon.spell(tiles), *size, points, long_word)


@lru_cache(16)
def _points_by_depth(rules: Rules, symbols_a_letter: int) -> bytes:
    return array("I", (rules.points(depth // symbols_a_letter) for depth in range(MOST_DEPTH))).tobytes()
