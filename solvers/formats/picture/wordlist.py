"""Tells a word list and its title from the drawings, buttons and credits around a pictured grid."""

import re
from collections.abc import Callable, Iterable, Sequence
from heapq import nsmallest
from itertools import islice, pairwise
from operator import itemgetter
from statistics import fmean, median
from typing import NamedTuple

from solvers.formats.picture.grid import PicturedGrid, may_be_board
from solvers.formats.picture.ocr import KNOWN_WORD, Sought, Word, model_for, read_words
from solvers.formats.picture.settle import LOOK_ALIKE, RIVAL, SHORTEST, PicturedLines, places_of, warnings_of
from solvers.formats.picture.text import Box, Flat, Phrase, find_phrases, recut
from solvers.model.errors import quoted
from solvers.model.letters import fold
from solvers.model.page import Piece, x_of, y_of
from solvers.model.timing import Deadline

_LEAST_LIST = 4  # words, to be a list although none lies on a line
_LONGEST_ENTRY = 3  # words, without a clue


class ListEntry(NamedTuple):
    """A phrase that Tesseract has read, and that may be of the list."""

    phrase: Phrase
    read: str  # all that it made of the phrase
    words: Sequence[Word]  # those that are legible
    is_found: bool  # on a line of the grid, if need be with its doubtful letters changed
    is_exact: bool  # and with none changed

    @property
    def box(self) -> Box:
        return self.phrase.box

    @property
    def text(self) -> str:
        return " ".join(word.piece.text for word in self.words)


class TextAround(NamedTuple):
    """What is kept of the text around a grid."""

    title: Sequence[Word] = ()
    words: Sequence[Word] = ()
    warnings: Sequence[str] = ()


# Reads each phrase again, within another box.
Reread = Callable[[Sequence[tuple[Phrase, Box]]], Sequence[ListEntry]]


def text_around(grid: PicturedGrid, flat: Flat, language: str, deadline: Deadline) -> TextAround:
    """Raises TesseractError."""
    lines, model = PicturedLines(grid.cells), model_for(grid.alphabet, language)

    def read(phrases: Sequence[Phrase]) -> list[ListEntry]:
        words = read_words(phrases, model, deadline)
        return [entry_of(phrase, own, lines) for phrase, own in zip(phrases, words, strict=True)]

    entries = read(find_phrases(flat, grid.cells))
    # A Boggle board has no list, so the text around it is the game's.
    if may_be_board(grid.lattice) and not _are_listed(entries, lines):
        return TextAround()
    return chosen(entries, flat.origin[1], lambda places: read([recut(flat, *place) for place in places]))


def chosen(entries: Sequence[ListEntry], grid_top: float, reread: Reread) -> TextAround:
    listed = _the_list([entry for entry in entries if entry.words])
    unread: list[str] = []
    if _lies_on_lines(listed):
        listed, unread = _second_look(_without_strays(listed), entries, reread)
    others = [entry for entry in entries if entry.words and not _is_covered(entry, listed)]
    # A phrase with a colon may be a heading or a setting, which is for the reader to judge.
    kept = [*listed, *(entry for entry in others if ":" in entry.text)]
    others = [entry for entry in others if ":" not in entry.text]
    above = [entry for entry in others if entry.box.top < grid_top and _is_clear(entry)]
    title = max(above, key=lambda entry: entry.box.height * min(len(entry.text), 12) ** 0.4, default=None)
    notes = {
        "these entries of the word list could not be read, so add them to the transcript": unread,
        "passed over text that stands apart from the word list": [
            quoted(entry.text) for entry in others if entry is not title and _may_be_listed(entry, listed)
        ],
    }
    words = _without_doubles(word for entry in kept for word in entry.words)
    return TextAround(title.words if title else (), words, warnings_of(notes))


def _is_clear(entry: ListEntry) -> bool:
    return max(word.confidence for word in entry.words) >= _SURE_WORD


def _may_be_listed(entry: ListEntry, listed: Sequence[ListEntry]) -> bool:
    is_short = len(entry.words) <= _LONGEST_ENTRY and len(_letters(entry.words)) >= SHORTEST
    is_new = all(fold(entry.text) != fold(each.text) for each in listed)
    return is_short and is_new and (not listed or entry.is_found or _is_like(entry.box, _typical(listed)))


def _are_listed(entries: Sequence[ListEntry], lines: PicturedLines) -> bool:
    """Whether more of the words lie on the lines of a small grid than chance would put there."""
    spellings = [_letters([word]) for word in _without_doubles(w for each in entries for w in each.words)]
    lengths = [len(word) for word in spellings if len(word) >= SHORTEST and lines.nearest(word, LOOK_ALIKE)]
    # A game may list the dozens of words that were played, and a few of those are straight.
    lone_words = sum(len(entry.words) == 1 for entry in entries)
    return (len(lengths) > 1 or max(lengths, default=0) > SHORTEST) and 5 * len(lengths) >= lone_words


# Which of the words that were read are text at all

_SURE_SHORT_WORD, _SURE_WORD, _LEGIBLE_LETTERS, _FAINT_LETTERS = 88, 75, 97.5, 96  # as Tesseract rates them
_SPECKS = "“”‘’\"'`_~=*«»•·°¢©®+—-"
_TICK_BOXES = frozenset("O0DCUQoJ()[]")
_CLUE = re.compile(r"^[-–—=(]|:$")


def entry_of(phrase: Phrase, read: Sequence[Word], lines: PicturedLines) -> ListEntry:
    words = _legible(read, lines)
    clue = next((at for at, word in enumerate(words) if at and _CLUE.search(word.piece.text)), len(words))
    whole, parts = _letters(words[:clue]), [_letters([word]) for word in words]
    is_exact = len(whole) >= SHORTEST and bool(lines.nearest(whole, RIVAL))
    is_found = is_exact or bool(places_of(whole, lines))
    if not is_found and len(parts) > 1:  # it may be a whole line of the list
        is_exact = is_found = 2 * sum(bool(places_of(part, lines)) for part in parts) > len(parts)
    return ListEntry(phrase, " ".join(word.piece.text for word in read), words, is_found, is_exact)


def _legible(phrase: Sequence[Word], lines: PicturedLines) -> list[Word]:
    """The words of a phrase, without what Tesseract made of drawings, bullets and tick boxes."""
    words = list(map(_without_specks, phrase))
    if len(words) > 1 and len(words[0].letters) <= 2 and _TICK_BOXES.issuperset(words[0].piece.text):
        del words[0]
    whole = [Sought(fold(letter.text)) for word in words for letter in word.letters]
    if len(whole) <= SHORTEST + 1 or not lines.nearest(whole, 0):
        good = [at for at, word in enumerate(words) if _is_text(word, lines)]
        words = words[good[0] : good[-1] + 1] if good else []
    if sum(letter.text.isalnum() for word in words for letter in word.letters) < 2:
        return []
    # They are known to be one phrase, so no space between them should look like the end of a column.
    joined = [a._replace(piece=a.piece._replace(right=b.piece.left)) for a, b in pairwise(words)]
    return [*joined, *words[-1:]]


def _letters(words: Iterable[Word]) -> list[Sought]:
    return [letter for word in words for letter in word.sought() if letter.tile.isalpha()]


def _is_text(word: Word, lines: PicturedLines) -> bool:
    """Tesseract makes short words of anything, and many of those lie somewhere in a grid."""
    letters = [letter for letter in word.letters if letter.text.isalnum()]
    if len(letters) < SHORTEST:
        return bool(letters) and word.confidence >= _SURE_SHORT_WORD
    clarity = fmean(letter.confidence for letter in letters)
    if word.confidence >= _SURE_WORD or (len(letters) > SHORTEST and clarity >= _LEGIBLE_LETTERS):
        return True
    may_be_listed = len(letters) > SHORTEST + 2 or clarity >= _FAINT_LETTERS
    return may_be_listed and bool(places_of(_letters([word]), lines))


def _without_specks(word: Word) -> Word:
    """A speck, a bullet or the end of a line that touches a word is read as a sign."""
    text, is_sure = word.piece.text, word.confidence >= KNOWN_WORD
    start = len(text) - len(text.lstrip(_SPECKS + ".,"))
    end = len(text.rstrip(_SPECKS + "." * (not is_sure and text[:-1].isalpha())))
    return word._replace(piece=word.piece._replace(text=text[start:end]), letters=word.letters[start:end])


def _without_doubles(words: Iterable[Word]) -> list[Word]:
    """A word and its shadow or outline are both read. The surer reading stays."""
    kept: list[Word] = []
    for word in sorted(words, key=lambda word: -word.confidence):
        if not any(_covers(surer.piece, word.piece) for surer in kept):
            kept.append(word)
    return kept


def _covers(piece: Piece, other: Piece) -> bool:
    return piece.left < x_of(other) < piece.right and piece.top < y_of(other) < piece.bottom


# Where the list stands

_TALLER = 1.65  # than a word of small letters, one with tall letters and tails


def _the_list(entries: Sequence[ListEntry]) -> list[ListEntry]:
    """The block with the most words in the grid, and those in like print whose words are mostly there."""
    blocks = _blocks(entries)
    main = max(blocks, key=lambda block: (_found_letters(block), len(block)), default=[])
    if not _found_letters(main) and sum(len(entry.words) for entry in main) < _LEAST_LIST:
        return []
    typical, texts = _typical(main), {fold(entry.text) for entry in main}
    for block in blocks:
        new = [each for each in block if each.is_found and fold(each.text) not in texts]  # no title, that is
        if 2 * len(new) >= len(block) and any(_is_like(each.box, typical) for each in new):
            main = [*main, *block]
    return main


def _typical(entries: Sequence[ListEntry]) -> Box:
    return sorted((entry.box for entry in entries), key=lambda box: box.height)[len(entries) // 2]


def _found_letters(block: Sequence[ListEntry]) -> int:
    return sum(len(entry.text) - 2 for entry in block if entry.is_found)


def _blocks(entries: Sequence[ListEntry]) -> list[list[ListEntry]]:
    """Entries of like height that stand on one line, or on lines that follow each other in one column."""
    reach = _reach([entry for entry in entries if entry.is_found] or entries)
    blocks, left = [], list(entries)
    while left:
        blocks.append(block := [left.pop()])
        for entry in block:
            beside = [_are_neighbours(entry.box, other.box, reach) for other in left]
            block += [other for other, is_beside in zip(left, beside, strict=True) if is_beside]
            left = [other for other, is_beside in zip(left, beside, strict=True) if not is_beside]
    return blocks


def _reach(entries: Sequence[ListEntry]) -> float:
    """A little over the step from one line of a list to the next. With one line only, it is a guess."""
    height = median([entry.box.height for entry in entries] or [0])
    tops = sorted(entry.box.top for entry in entries)
    steps = [lower - upper for upper, lower in pairwise(tops) if lower - upper > height]
    return 1.5 * (max(median(steps), 1.5 * height) if steps else 3 * height)


def _is_like(box: Box, other: Box) -> bool:
    return 1 / _TALLER < box.height / other.height < _TALLER


def _are_neighbours(box: Box, other: Box, reach: float) -> bool:
    down = abs(box.centre[1] - other.centre[1])
    in_column = max(box.left, other.left) < min(box.right, other.right) + reach
    return _is_like(box, other) and (down < 0.7 * box.height or (in_column and down < reach))


def _next_in_column(entry: ListEntry, listed: Sequence[ListEntry], reach: float) -> list[ListEntry]:
    """The nearest one or two that are flush with it or centred, but for a letter that may be lost."""
    box, near = entry.box, []
    for other in listed:
        own, down = other.box, abs(box.centre[1] - other.box.centre[1])
        offset = min(abs(box.left - own.left), abs(box.right - own.right), abs(box.centre[0] - own.centre[0]))
        if offset < 0.8 * own.height < down < reach and _is_like(box, own):
            near.append(((down, own.top), other))
    return [other for _, other in nsmallest(2, near, key=itemgetter(0))]


def _is_covered(entry: ListEntry, others: Sequence[ListEntry]) -> bool:
    return any(each.box.covers(entry.box) for each in others)


def _lies_on_lines(listed: Sequence[ListEntry]) -> bool:
    """If not, its words bend, and the grid cannot say which of them were misread."""
    return 2 * sum(entry.is_found for entry in listed) > len(listed)


def _without_strays(listed: Sequence[ListEntry]) -> list[ListEntry]:
    """An entry that is not in the grid must stand in a column of the list, or among its words."""
    found, reach = [entry.box for entry in listed if entry.is_found], _reach(listed)
    lefts, tops, rights, bottoms = zip(*found, strict=True)
    margin = 1.5 * median(box.width for box in found)

    def belongs(entry: ListEntry) -> bool:
        box = entry.box
        is_among = min(lefts) - margin < box.right and box.left < max(rights) + margin
        is_among &= min(tops) < box.centre[1] < max(bottoms) and len(entry.text) >= SHORTEST
        return entry.is_found or is_among or bool(_next_in_column(entry, listed, reach))

    return list(filter(belongs, listed))


def _second_look(
    listed: Sequence[ListEntry], entries: Sequence[ListEntry], reread: Reread
) -> tuple[list[ListEntry], list[str]]:
    """A doubted entry may have lost a letter or an edge, so it is read again, as wide as its column.

    Returns the list, and names what stands in one of its columns and stays illegible.
    """
    doubted = [entry for entry in listed if not entry.is_exact or entry.phrase.has_ink_beside]
    doubted += [entry for entry in entries if not entry.words and not _is_covered(entry, listed)]
    reach = _reach(listed)
    nexts = [_next_in_column(old, listed, reach) for old in doubted]
    places = zip(doubted, nexts, strict=True)
    again = iter(reread([(old.phrase, old.box.as_large_as(each.box)) for old, own in places for each in own]))
    kept, illegible = list(listed), []
    for old, own in zip(doubted, nexts, strict=True):
        best = max([old, *islice(again, len(own))], key=_merit)
        if best is not old:
            kept = [best, *(entry for entry in kept if entry is not old)]
        elif own and not old.words and (len(own) > 1 or sum(map(str.isalpha, old.read)) >= SHORTEST):
            illegible.append(
                (old, f"{quoted(old.read) if old.read else 'one'} next to {quoted(own[0].text)}")
            )
    return kept, [name for entry, name in illegible if not _is_covered(entry, kept)]


def _merit(entry: ListEntry) -> tuple[bool, int]:
    """A word that has lost its first or last letter is in the grid too."""
    return entry.is_found, entry.is_exact * len(_letters(entry.words))
