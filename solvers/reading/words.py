"""Each way to see words in a line, and what it costs."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum, auto
from functools import lru_cache
from math import log2
from typing import NamedTuple

from solvers.model import limits
from solvers.model.errors import PuzzleError, quoted
from solvers.model.grid import Grid
from solvers.model.letters import WILDCARD, graphemes, unbroken
from solvers.reading.bits import SMALL_WORDS, Bits, as_text, case_of, is_a_word
from solvers.reading.labels import ABOUT_WORDS
from solvers.search.sightings import MOST_CELLS, Sightings

SAMPLE = 24  # words enough to judge a list by


class Way(IntEnum):
    ENTRIES = auto()  # ICE CREAM, ELF
    SPACES = auto()  # SNOW ELF
    FIRST = auto()  # ELF - a helper
    REST = auto()  # Folk: ELF, SANTA
    SENTENCE = auto()  # Can you find SNOW and ELF?


class Split(NamedTuple):
    words: Sequence[str]
    bits: float = 0  # for all but the words themselves
    aside: str = ""  # what it leaves out, other than bullets and separators
    is_shown: bool = False  # by a colon or the like, so that it needs no support from other lines
    may_lose_words: bool = False  # nothing shows that its aside has none


Ways = Mapping[Way, Split]

_BULLETS = "•◦▪▫‣⁃·・●○◯□■▢◻☐☑☒✓✔✗❑❏★☆►▶➢➤→♦◆\ue000-\uf8ff"  # the last are those of symbol fonts
_MARKER = re.compile(
    rf"(?<![^\s,;])(?:\(?\d{{1,7}} ?[.):](?!\d)|#\d{{1,7}}\b|\[[ xX]?\]|\( ?\)|_{{2,}}|[a-z]\)(?= ))"
    rf"|[{_BULLETS}]"
    r"|(?:^|(?<=\t)|(?<=  ))(?:[-–—*+>_]|\d{1,7} -)(?=\s)"  # a dash, but not within a phrase
    r"|^[-–—*+](?=\w[^*]*$)|^\d{1,7}[\t,;](?=\D)|^(?:\d{1,4}|[a-zA-Z]\.|[ox]) (?=[^\W\d]{2})"
)
_BRACKETED = re.compile(
    r"(?<=[^\s,;\d]) ?(?!\(\d+\) \w)(?:\([^()]{0,200}\)|\[[^\[\]]{1,200}\])|\s(?:#|//) .*|\.{3,}.*"
)
_GAP = re.compile(r"(?:[,;|/\t]|  )[\s,;|/]*")  # one space joins a phrase; two part columns
_CLUE = re.compile(r" ?[:=] ?| (?:[-–—]|->|=>) |(?: [NSEW]{1,2})? @ ?| (?=found at\b|(?:at |row )?\(?\d)")
_PLACE = re.compile(r"found at\b|(?:(?:at|row) )?\(?\d+\)?(?: |$)")
_LAST_PAIR = re.compile(r"(?:^| )(?:and|&|und|et|y|e|en|och|og|i|и) ")
_ODD_MARKS = re.compile(r"[!-&(-,./:->@\[-`{-~©]+|\d+")
_WRAPPERS = {"'": "'", "‘": "’", "*": "*", "`": "`", "«": "»", "_": "_"}
_LONGEST_PHRASE, _LONGEST_REJOINED = 4, 200  # words


class Finds(Sightings):
    """What words save by being in a grid: much if they are long, and little if it may be by chance."""

    def __init__(self, grid: Grid) -> None:
        super().__init__(grid)
        self._savings: dict[str, float | None] = {}

    def saving(self, word: str) -> float | None:
        """None if it is absent, or if finding it proves nothing: it copies a row, or takes a likely path."""
        if word not in self._savings:
            self._savings[word] = self._saving(word)
        return self._savings[word]

    def _saving(self, word: str) -> float | None:
        bends = self.bends(word)
        if bends is None or (self.is_a_row(word) and not (word.isdigit() or is_a_word(word))):
            return None
        letters = unbroken(word[:200]).replace(WILDCARD, "")
        spelling = as_text(word[:200] if word.replace(" ", "").isalpha() else letters)
        is_spelt_out = word[1:2] == " " and not bends  # P L U M
        spacing = (Bits.LONE_LETTER - Bits.LETTER) * len(letters) * is_spelt_out
        place = log2(self.cells) + Bits.DIRECTION + Bits.BEND * bends
        saving = min(spelling, self.surprise(letters) + spacing) - place
        if bends:
            saving -= Bits.BENT_PHRASE * word.count(" ")
        return max(saving, 0) if saving > 1 or not bends else None


def is_in(finds: Finds | None, word: str) -> bool:
    return finds is not None and finds.saving(word) is not None


def bits_of_word(word: str, finds: Finds | None) -> float:
    alone = Bits.ONE_LETTER * (len(word) == 1)
    if finds and (saving := finds.saving(word)) is not None:
        return alone - saving
    if word.isalpha():
        return alone + Bits.ABSENT
    parts = word.split()
    further = 0 if 2 * len(parts) > len(word) else len(parts) - 1  # P L U M is one word
    phrase = Bits.PHRASE * further + Bits.LONG_PHRASE * max(further - 2, 0)
    return alone + Bits.ABSENT + phrase + Bits.ODD_MARK * len(_ODD_MARKS.findall(word))


def bits_of_split(split: Split, finds: Finds | None) -> float:
    bits = split.bits + sum([bits_of_word(word, finds) for word in split.words])
    if finds and len(split.words) > 1 and (cases := {case_of(w) for w in split.words if is_in(finds, w)}):
        bits += Bits.UNLIKE_ITS_LINE * sum(case_of(word) not in cases for word in split.words)
    return bits


# One line


def entries(text: str) -> list[str]:
    """The words and phrases of a text, without their bullets, numbers, quotes and brackets.

    >>> entries('1. ICE CREAM (3,5)   2. "holly", elf and ox.')
    ['ICE CREAM', 'holly', 'elf', 'ox']
    """
    most = limits.LIST_WORDS + 2  # the first piece and the last may be empty
    pieces = _GAP.split(text, most)
    check_count(len(pieces) - 2, None)
    if all(map(str.isalpha, pieces)):
        return pieces
    bare = _MARKER.sub("\t", _BRACKETED.sub("\t", text)).replace('" "', '"\t"')
    if len(dashed := re.split(" [-–—] ", bare + " ")) > 2 and not _GAP.search(bare.strip()):
        bare = "\t".join(dashed)
    if not (pieces := list(filter(None, map(_unwrapped, _GAP.split(bare, 2 * most))))):
        return []
    is_question = text.endswith(("?", "!")) and len(pieces) > 1 and pieces[0].count(" ") > 1
    if is_question or (pieces[-1].endswith(".") and pieces[-1].count(".") == 1):
        pieces[-1] = _unwrapped(pieces[-1][:-1])
    is_series = len(pieces) > 1 and "," in text and not text.startswith(('"', "'"))
    if is_series or (" and " in text and pieces[-1].rpartition(":")[2].replace(" and ", "").isupper()):
        pieces[-1:] = map(_unwrapped, _LAST_PAIR.split(pieces[-1], 1))
    return list(filter(None, pieces))


def _unwrapped(entry: str) -> str:
    entry = entry.strip(' "[]{}')
    if len(entry) > 1 and _WRAPPERS.get(entry[0]) == entry[-1]:
        return entry.strip(entry[0] + entry[-1] + " ")
    return entry


def splits(text: str, finds: Finds | None) -> Ways:
    """Empty if it has no words. A way that would give the same words as the first is left out.

    >>> {way.name: split.words for way, split in splits("ELF - a helper", None).items()}
    {'ENTRIES': ['ELF', 'a helper'], 'SPACES': ['ELF', 'a', 'helper'], 'FIRST': ['ELF'], 'REST': ['a helper']}
    """
    if text.isalpha():
        return {Way.ENTRIES: Split([text])}
    return _splits(text, finds) if finds else _splits_with_no_grid(text)


@lru_cache(maxsize=16)
def _splits_with_no_grid(text: str) -> Ways:
    return _splits(text, None)


def _splits(text: str, finds: Finds | None) -> Ways:
    listed = entries(text)
    parts = [part for entry in listed for part in _cut_at_clues(entry, finds)]
    if not (words := [part for part in parts if _may_be_a_word(part, finds)]):
        return {}
    has_clue, has_numbers = parts != listed, len(words) < len(parts)
    bullet = Bits.BULLET * bool(_MARKER.match(text))
    separators = Bits.SEPARATOR * (min(len(listed), len(words)) - 1)
    aside = " ".join(part for part in parts if not _may_be_a_word(part, finds)) or (":" if has_clue else "")
    ways = {Way.ENTRIES: Split(words, bullet + separators + Bits.ASIDE * (has_clue + has_numbers), aside)}
    if any(" " in word for word in words) and (len(words) == 1 or "," not in text):
        apart = [each for word in words for each in _rejoined(word, finds) if _may_be_a_word(each, finds)]
        phrases = Bits.PHRASE_AMID_WORDS * sum(" " in each for each in apart)
        ways[Way.SPACES] = Split(apart, ways[Way.ENTRIES].bits + phrases, aside)
    columns = [(Way.FIRST, words[:1], parts[1:]), (Way.REST, words[1:], parts[:1])] if words[1:] else []
    for way, kept, left in columns:
        is_shown = has_clue and (way is Way.FIRST or ":" in listed[0])
        is_blind = not (is_shown or any(is_in(finds, word) for word in kept[:SAMPLE]))
        bits = bullet + Bits.ASIDE + Bits.SEPARATOR * (len(kept) - has_clue) + Bits.BLIND_COLUMN * is_blind
        ways[way] = Split(kept, bits, " ".join(left), is_shown, may_lose_words=not is_shown)
    if not has_clue:
        named, lead = _in_a_sentence(text, words)
        ways[Way.SENTENCE] = Split(named, Bits.ASIDE + Bits.SEPARATOR * (len(named) - 1), lead, is_shown=True)
    return {way: split for way, split in ways.items() if split.words}


def _cut_at_clues(entry: str, finds: Finds | None) -> list[str]:
    if entry.isalpha() or not _CLUE.search(entry) or is_in(finds, entry):
        return [entry]
    return list(filter(None, map(_unwrapped, _CLUE.split(entry))))


def _may_be_a_word(text: str, finds: Finds | None) -> bool:
    """A number is one only in a grid that has its digits."""
    if text.isalpha() or WILDCARD in text or (any(map(str.isalpha, text)) and not _PLACE.match(text)):
        return True
    return finds is not None and bool(text.strip("#.-")) and all(map(finds.holds, text[:SAMPLE]))


def _rejoined(entry: str, finds: Finds | None) -> Iterator[str]:
    """Its words, but for neighbours that lie in the grid as one phrase."""
    words, start = entry.split(), 0
    while finds and start < len(words) < _LONGEST_REJOINED:
        stops = range(min(start + _LONGEST_PHRASE, len(words)), start + 1, -1)
        stop = next((at for at in stops if finds.bends("".join(words[start:at])) == 0), start + 1)
        yield " ".join(words[start:stop])
        start = stop
    yield from words[start:]


def _in_a_sentence(text: str, words: Sequence[str]) -> tuple[Sequence[str], str]:
    """The entries without a lead-in such as `Find`, or else the words in capitals; and what is left."""
    lead, _, first = words[0].rpartition(" ")
    if len(words) > 1 and ABOUT_WORDS.fullmatch(" ".join(lead.lower().split()[-2:])):
        return [first, *words[1:]], lead
    if text.isupper() or SMALL_WORDS.isdisjoint(text.upper().split()):
        return [], ""
    pieces = re.split(r"\b([^\W\da-z]{3,})\b", text)  # other text and capitals, by turns
    return pieces[1::2] if len(pieces) > 3 else [], " ".join(pieces[::2])


# A whole list


def way_of_list(lines: Sequence[Ways], finds: Finds | None) -> Way:
    """The way that tells these lines in the fewest bits."""

    def bits(way: Way) -> float:
        fixed = {Way.ENTRIES: 0, Way.SPACES: Bits.SPACES_PART_WORDS}.get(way, Bits.COLUMN)
        return fixed + sum(_in_list(ways, way, finds)[0] for ways in lines[: 8 * SAMPLE] if ways)

    offered = {Way.ENTRIES}.union(*lines)
    return min(sorted(offered), key=bits) if len(offered) > 1 else Way.ENTRIES


def way_of_line(ways: Ways, way: Way, finds: Finds | None) -> Way:
    """That of its list, unless another is much cheaper for it."""
    return _in_list(ways, way, finds)[1] if len(ways) > 1 else Way.ENTRIES


def _in_list(ways: Ways, way: Way, finds: Finds | None) -> tuple[float, Way]:
    prices = {each: Bits.OTHER_WAY * (not split.is_shown) for each, split in ways.items()}
    prices |= {way: 0} if way in ways else {Way.ENTRIES: Bits.UNSPACED_LINE * (way is Way.SPACES)}
    return min((bits_of_split(ways[each], finds) + bits, each) for each, bits in prices.items())


def fit_words(words: Sequence[str], grid: Grid) -> Sequence[str]:
    """The entries of a word file, for this grid."""
    return split_to_fit(words, Finds(grid) if len(grid.text) <= MOST_CELLS else None)


def split_to_fit(words: Sequence[str], finds: Finds | None) -> Sequence[str]:
    """Entries, split at their spaces if the grid shows that those part words."""

    def ways_of(word: str) -> Ways:
        spaced = splits(word, finds).get(Way.SPACES) if " " in word else None
        return {Way.ENTRIES: Split([word])} | ({Way.SPACES: spaced} if spaced else {})

    if not any(" " in word for word in words):
        return words
    way = way_of_list(list(map(ways_of, words[: 8 * SAMPLE])), finds)
    split = [each for ways in map(ways_of, words) for each in ways[way_of_line(ways, way, finds)].words]
    check_count(len(split), None)
    return split


def check_count(count: int, line: int | None) -> None:
    if count > limits.LIST_WORDS:
        raise PuzzleError(f"the list is over the limit of {limits.LIST_WORDS:,} words", line)


def check_length(words: Sequence[str], line: int | None) -> None:
    most = limits.WORD_LETTERS
    for word in words if max(map(len, words), default=0) > most else ():
        # An enormous word is refused without counting its letters.
        if len(word) > most and (len(word) > 20 * most or len(graphemes(unbroken(word))) > most):
            raise PuzzleError(f"the word {quoted(word, 20)} is over the limit of {most:,} letters", line)
