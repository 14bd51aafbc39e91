"""What each way of telling a file costs, in bits. Something that happens one time in 2**n costs n.

Any line can be spelt out as text, which is cheap for language and dear for random letters. Every price here
is counted from that, so a negative one is a saving. A word that is in the grid saves its spelling and pays
for its place. A row of random letters saves its spelling and pays for its tiles.
"""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from math import log2

from solvers.model.letters import GAP, is_letters
from solvers.model.textfiles import read_limited
from solvers.search.sightings import is_english, plain


class Bits:
    """Every price. They are set by hand, and checked on real files."""

    # Text
    COMMON_WORD = 6  # such as "the" or "puzzle"
    ENGLISH_WORD = 9  # and a bit for each letter
    UNKNOWN_WORD = 4  # and its letters, by how English is spelt
    RANDOM_WORD = 3  # and its letters, as any letters
    RANDOM_LETTER = 4.7
    LONE_LETTER = 8  # prose has few, so letters that stand apart are much cheaper as a grid
    DIGIT = 3.3
    MARK = 3  # and a bit for each repeat

    # A grid's tiles
    LETTER = 4.5
    LETTER_OF_FEW = 2  # in a grid that has only a few, such as X, M, A and S
    FILLER = 3  # if it has dots, and again if it has blocks
    SYMBOL = 8  # for each sort that is not a letter; digits are one sort
    LONG_TILE = 6  # of two letters, unless dice have it
    BLANK = 20  # it has nothing but dots or blocks
    GAPS = 1.5  # each run of them
    WORD_AS_ROW = 8  # the most that a row can lose by being language: a hidden word may fill it
    OTHER_CASE = 14  # a row that is not in the case of the others
    CAPITALISED = 7  # a row that is written like a name

    # A grid's outline and layout
    GRID = 8
    OBLONG = 6
    NARROW = 6  # under three rows or columns
    ONE_ROW = 5
    STRIP = 9  # over four times as long as wide
    SHAPE = 6
    LIKE_PHRASES = 10  # a shape of unspaced rows that all start in one column
    BOARD_IN_A_ROW = 8  # 9, 16, 25 or 36 tiles, in place of the outline
    ONE_LINE = 4  # all the rows on one line
    LIKE_A_LIST = 8  # more, with only spaces or commas between them
    FOLDED = 9  # one run of tiles, cut into rows
    WIDTH_FIRST = 1  # more, if its size is given so
    LONG_FOLD = 30  # more, for a run of over 900
    ROW_ON_A_PAGE = 40  # one line of a document as a whole grid
    SPACER = 8  # every row has an empty cell in the same place
    DOUBLE_SPACED = 3
    EMPTY_CSV_ROW = 2
    CUT = 7  # the line next to it is as long as a row, but is left out
    MARGIN = 2  # the numbers of the rows, or a frame
    BESIDE = 5  # other text on the lines of the rows
    JOINED_TILES = 2  # QU as one tile, where nothing shows it

    # Damage. If such a reading is the cheapest, the file is refused.
    DAMAGED_ROW = 7
    CELLS_OFF = 2  # for each doubling of the cells that it lacks or has too many, up to eight
    OTHER_FORM = 6  # it is spaced otherwise than the rest
    EMPTY_LINE = 6.5  # each one across the grid; more in a tall grid, which may well be two
    WRONG_SIZE = 8

    # What speaks for a grid
    SIZE = -18  # a size above it agrees
    SIDE = -9  # a lone number does, which may as well count words
    HEIGHT = -4.5  # one of the numbers does
    NAMED_GRID = -60  # in JSON or code
    EXPECTED_BOARD = -30  # the kind is given, and one row fills its board
    ANY_SYMBOLS = -10  # each row, if the kind is given and takes any
    AMID_A_LIST = 25  # against it: it touches a headed list, and is written like that
    PASSED_OVER = 25  # against it: a block above could as well be the grid

    # Words
    DIRECTION = 3  # and the cell where the word starts
    BEND = 1.5  # each step of a bending path
    BENT_PHRASE = 8  # each space on such a path
    ABSENT = 2
    PHRASE = 1.5  # each further word of an absent one
    LONG_PHRASE = 3  # more, for each beyond the third
    ODD_MARK = 6  # in an absent word
    ONE_LETTER = 6
    UNLIKE = 7.5  # an absent word, for each way in which it looks unlike the found ones around it
    UNLIKE_ITS_LINE = 3.75  # an absent word that is in another case than the found ones on its line
    SEPARATOR = -3  # which a note would have to spell out
    BULLET = -3  # likewise
    ASIDE = 2  # a clue, a place or a lead-in
    BLIND_COLUMN = 6  # taking one column of a table, though its word is absent
    NEVER_A_WORD = 15  # each address, page number, form to fill in, or compass point in a series
    OTHER_PAGE = 6  # an absent word, or a setting, that is not on its grid's page
    AMID_ONLY_WORDS = 40  # a note in a file that is said to hold only words
    UNNAMED_LIST = 4  # in JSON or code

    # How a whole list is written
    SPACES_PART_WORDS = 4
    UNSPACED_LINE = 2  # in such a list
    PHRASE_AMID_WORDS = 4  # likewise
    COLUMN = 8  # only one column holds words
    OTHER_WAY = 8  # a line that is not written like the rest

    # The role of a line
    TITLE = 2
    SECOND_TITLE = 10
    FIRST_TITLE = 6  # more, if the puzzle before has none
    ODD_TITLE = 5  # one word that is not English
    WORDS_GIVEN = -6  # a title is likelier if the words come from outside the file
    MARKED_TITLE = -3  # such as "Puzzle 2" or "# Winter"
    HEADING = 1
    NOTE = 6
    NEXT_NOTE = 3
    LIKE_AN_ENTRY = 3  # a note that is nothing but words or short phrases, and a bit for each further one
    SECOND_DIVIDER = 5  # just like the one above it, as rows of blocks are
    END_MARK = -14  # a note such as END, at the edge of a list
    LIST = 5
    LIST_UNDER_HEADING = 3  # any heading
    LIST_GOES_ON = 1  # after an empty line or a note
    LIST_ABOVE = 1  # most lists follow their grids
    SECOND_LIST = 8  # on the other side of the grid
    KEY_GOES_ON = 2.5  # after an empty line
    EMPTY_LIST = 14  # a heading of words, with none below it
    MISPLACED = 8  # a key or an output above its grid; a count below a grid of digits
    KEY_ENDS = 2  # with a setting
    BROKEN_PROMISE = 60  # what follows a heading or a key is not what that says

    # No empty line stands between a line and what is above it, which is:
    BELOW_TITLE = 4
    BELOW_GRID = 4
    BELOW_LIST = 6
    BELOW_HEADED_LIST = 12

    # A further puzzle
    NEXT_PUZZLE = 3
    MID_PAGE = 1  # less, the more empty lines stand above it
    AT_A_SIZE = 2 / 3  # or at a divider or the like
    MID_PARAGRAPH = 5
    PAGE_TURN = 15  # between its title or words and its grid
    COPY = -8  # in place of the same, if it shows another grid again
    SAME_SIZE = 2  # in place of the grid's own price and its outline
    OTHER_SIZE = 10
    OTHER_STYLE = 14  # for the case of its rows, and again for their spacing
    NO_LETTERS = 400  # one grid has them and the other not, so one is a drawing

    # No puzzle at all
    NO_PUZZLE = 43
    EXPECTED_PUZZLE = 30  # more, if it has a setting or a heading, or the caller has given words or a kind
    # A grid may be there by accident, and the more so the more text it leaves unexplained.
    STRAY_NOTE = 12
    STRAY_WORD = 3
    MOST_FOR_STRAYS = 50
    PROSE = 1  # each note, with no most

    # Not prices, but distances from the cheapest reading
    CLOSE = 3  # a rival this near gets a warning
    CLOSE_IF_DAMAGED = 1
    FAR_FETCHED = 20  # a grid that costs so much more than its lines as text is not tried amid other text
    CERTAIN = -120  # if letters that stand apart save so much, their lines are given no other role
    HOPELESS = 30  # a reading this far behind the best one of its grid is given up
    OUTDONE = 100  # and so is a grid this far behind the best


SPELLING = os.path.join(os.path.dirname(os.path.dirname(__file__)), "data", "spelling.bin")
EDGE, STEPS_A_BIT = "@", 8
SYMBOLS = EDGE + "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_PLACES = bytes.maketrans(SYMBOLS.encode(), bytes(range(len(SYMBOLS))))
PRINTED_TILES = ("Qu", "Th", "In", "Er", "He", "An")
SMALL_WORDS = frozenset(
    "THE A AN OF AND OR IN TO IS ARE FOR THAT THIS EACH ALL WITH BY ON AT FROM MAY CAN YOU YOUR".split()  # noqa: SIM905
)
_COMMON_WORDS = SMALL_WORDS | {"FIND", "WORD", "WORDS", "SEARCH", "PUZZLE", "GRID", "BOARD", "LIST", "NAME"}
_PIECE = re.compile(r"([^\W\d_]+)|(\d+)|(\S)\3*")
_BITS_OF_SORT = {"A": 0, ".": Bits.FILLER, "#": Bits.FILLER}
LONGEST_WORD = 24


def as_text(text: str) -> float:
    """
    >>> round(as_text("holly")), round(as_text("hlyol")), round(as_text("h o l l y"))
    (14, 26, 40)
    """
    if text.isalpha():
        return _spelt(text)
    bits = 0.0
    for piece in _PIECE.finditer(text):
        word, number, _ = piece.groups()
        bits += _spelt(word) if word else Bits.MARK - 1 + len(piece[0]) * (Bits.DIGIT if number else 1)
    return bits


def _spelt(word: str) -> float:
    if len(word) > LONGEST_WORD:
        return Bits.RANDOM_WORD + Bits.RANDOM_LETTER * LONGEST_WORD + Bits.LETTER * (len(word) - LONGEST_WORD)
    return _spelt_short(word)


@lru_cache(maxsize=4096)
def _spelt_short(word: str) -> float:
    word = plain(word)
    at_random = Bits.RANDOM_WORD + Bits.RANDOM_LETTER * len(word)
    if word in _COMMON_WORDS:
        return Bits.COMMON_WORD
    if len(word) == 1 or not (word.isascii() and word.isalpha()):
        return max(at_random, Bits.LONE_LETTER)
    table, count, pairs, last_three, steps = _spelling(), len(SYMBOLS), len(SYMBOLS) ** 2, 0, 0
    for place in (word + EDGE).encode().translate(_PLACES):
        last_three = last_three % pairs * count + place
        steps += table[last_three]
    like_english = steps / STEPS_A_BIT
    if len(word) > 2 and like_english < at_random + Bits.UNKNOWN_WORD and is_english(word):
        return Bits.ENGLISH_WORD + len(word)
    return min(at_random, Bits.UNKNOWN_WORD + like_english)


@cache
def _spelling() -> bytes:
    """For each three symbols, the price of the third after the first two. `make dictionary` counts them."""
    return read_limited(SPELLING)


def is_a_word(text: str) -> bool:
    """An English one."""
    return (
        len(text) <= LONGEST_WORD and text.isalpha() and _spelt_short(text) <= Bits.ENGLISH_WORD + len(text)
    )


def case_of(text: str) -> str:
    return "upper" if text.isupper() else "lower" if text.islower() else "mixed"


def as_tiles(tiles: Sequence[str]) -> float:
    """The cells of a grid, gaps aside.

    >>> as_tiles("SNOW"), round(as_tiles("SNO#"))
    (18.0, 20)
    """
    if isinstance(tiles, str) and tiles.isalpha():
        return Bits.LETTER * len(tiles)
    counts, sorts, long_tiles = Counter(tiles), Counter[str](), 0
    del counts[GAP]
    for tile, count in counts.items():
        sorts["A" if is_letters(tile) else "0" if tile.isdigit() else tile] += count
        long_tiles += count * (tile.isalpha() and len(tile) > 1 and tile.title() not in PRINTED_TILES)
    return (
        sum(
            count * log2(counts.total() / count) + _BITS_OF_SORT.get(sort, Bits.SYMBOL)
            for sort, count in sorts.items()
        )
        + Bits.LETTER * sorts["A"]
        + Bits.DIGIT * sorts["0"]
        + Bits.LONG_TILE * long_tiles
        + Bits.BLANK * (sorts.keys() <= {".", "#"})
    )
