"""The roles that each line may have, and its own price in each."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress, count
from math import inf
from operator import ne
from typing import NamedTuple

from solvers.model.letters import WILDCARD, unbroken
from solvers.model.puzzle import Guide
from solvers.model.settings import setting_name
from solvers.reading.bits import SMALL_WORDS, Bits, case_of, is_a_word
from solvers.reading.labels import END_MARKS, Label, label_of, takes, unquoted
from solvers.reading.lines import UNSEEN, Line, Role
from solvers.reading.proposal import Proposal
from solvers.reading.words import SAMPLE, Finds, Split, Way, bits_of_split, bits_of_word, is_in, splits

Prices = Mapping[Role, float]

_PRICED = 400  # characters of a line
_NEAR, _LONG_LIST = 10, 200  # lines
_LONGEST_TITLE = 200

_NEVER_A_WORD = re.compile(
    r"https?:|www\.|\w\.(?:com|org|net|edu)\b|\w@\w|©|: ?_{3}|(?i:^page \d|copyright .)"
    r"|\b[NS]?[NSEW],(?=(?: and,?)? [NS]?[NSEW]\b)|(?<=,) and,? [NS]?[NSEW]\b"  # the ways that words may run
)
_NO_TITLE = re.compile(
    r"_{3}|[{}]| = |(?: \S+){4}[.:]$|^\W*$"
    r"|(?i:^(?:(?:name|date|class|score|period|nombre|nom|fecha|datum)\W*)+$)"
)
_TITLE_WITH_COLON = re.compile(r"[^:]*(?:[ #]\d|search|puzzle|boggle|advent)[^:]*:.*")
_TOKEN = re.compile(r"[^\0-/:->@\[-`{-\x7f]+")


class Look(NamedTuple):
    """The lines of one list look alike."""

    case: str
    aside: str  # ":" if a colon leads to one, and "-" for any other
    has_bullet: bool


_PLAIN_LOOKS = {case: Look(case, "", False) for case in ("upper", "lower", "mixed")}


class AsWords(NamedTuple):
    bits: float
    is_found: bool  # some of it
    look: Look
    split: Split


def may_be_title(text: str) -> bool:
    if len(text) > _LONGEST_TITLE or (":" in text and not _TITLE_WITH_COLON.fullmatch(text.lower())):
        return False
    return not (_NO_TITLE.search(text) or _NEVER_A_WORD.search(text))


class Roles:
    """For the lines of a file, or those beside a grid. With no grid, every word counts as absent."""

    def __init__(self, lines: Sequence[Line], guide: Guide, is_beside: bool = False) -> None:
        self.lines, self.guide, self.is_beside = lines, guide, is_beside
        self.labels = [label_of(line, guide) for line in lines]
        self._texts = [line.text for line in lines]
        self.rows: set[int] = set()  # the lines that can be nothing else
        self._starts_paragraph = _starts_of_paragraphs(lines, self.labels)
        self._paragraphs = [*compress(count(), self._starts_paragraph), len(lines)]
        # A promise needs no empty line to set it off.
        self.are_apart = [
            starts or (label is not None and label.is_promise)
            for starts, label in zip(self._starts_paragraph, self.labels, strict=True)
        ]
        self._as_words: dict[tuple[int, Proposal | None], Sequence[AsWords]] = {}
        self._as_text: dict[int, Prices] = {}
        self._looks: dict[Proposal | tuple[range, Proposal], set[Look]] = {}
        self._beside: dict[Proposal, Roles] = {}

    def beside(self, grid: Proposal) -> Roles:
        if grid not in self._beside:
            self._beside[grid] = Roles(grid.sides, self.guide, is_beside=True)
        return self._beside[grid]

    def of_start(self, at: int, previous: Proposal) -> float:
        """The price of starting a further puzzle on this line. None starts amid the words of the last."""
        line, starts_paragraph = self.lines[at], self._starts_paragraph[at]
        if not starts_paragraph and self.has_finds(at, previous):
            return inf
        label = self.labels[at]
        if line.page != self.lines[at - 1].page:
            return Bits.NEXT_PUZZLE
        if starts_paragraph:
            return Bits.NEXT_PUZZLE + Bits.MID_PAGE / (1 + line.gap)
        return Bits.NEXT_PUZZLE + (Bits.AT_A_SIZE if label and label.role in UNSEEN else Bits.MID_PARAGRAPH)

    def of_grid(self, grid: Proposal) -> float:
        """Its own price, with what its name and the caller say for it."""
        bits, label = grid.bits, self.labels[grid.start]
        if label and label.names_a_grid and (grid.width or grid.lines[0].number is None):  # not `grid = []`
            bits += Bits.NAMED_GRID
        if self.guide.takes_any_symbols and not "".join(grid.texts).isalpha():
            bits += Bits.ANY_SYMBOLS * len(grid.rows)
        if not grid.is_large:
            bits += sum(min(bits_of_word(word, grid.finds), 0) for word in self.guide.words[: SAMPLE // 2])
        return bits

    def of(self, at: int, grid: Proposal | None) -> Prices:
        """Each role that a line may have in the puzzle of this grid, with its price."""
        if at in self.rows:
            return {}
        line, label, ways = self.lines[at], self.labels[at], self.as_words(at, grid)
        is_below = grid is not None and at >= grid.stop
        if is_below and not label and ways and ways[0].bits < 0 and line.text.isalpha():
            return {Role.WORDS: ways[0].bits, Role.KEY: ways[0].bits}  # the usual line of a list
        is_off_page = grid is not None and grid.lines[0].page != line.page
        prices = {}
        if label and not (ways and grid and self._is_a_word_after_all(at, label, ways[0], grid)):
            prices = self._of_label(at, label, ways, grid)
            if label.is_promise or label.role in UNSEEN:
                far = Bits.BROKEN_PROMISE if line.member and line.page else Bits.OTHER_PAGE
                return {role: bits + far * is_off_page for role, bits in prices.items()}
        prices = {**self._of_text(at), **prices}
        if is_off_page or is_below or self.is_beside:
            prices.pop(Role.TITLE, None)
        if ways:
            prices[Role.WORDS], prices[Role.KEY] = ways[0].bits, min(ways[0].bits, 0)
        if ways and grid and is_off_page and ways[0].is_found:
            absent_words = sum(not is_in(grid.finds, word) for word in ways[0].split.words)
            prices[Role.WORDS] += Bits.OTHER_PAGE * absent_words
        elif ways and grid and self.finds(at, grid) and not ways[0].is_found:
            if ways[0].look not in (looks := self.looks(grid)):
                looks = looks | self._looks_near(self.paragraph_of(at), grid)
            absent = min(way.bits + _unlike(way, looks) for way in ways)
            is_large_title = line.is_large and label is not None and label.role is Role.TITLE
            prices[Role.WORDS] = inf if is_large_title else absent + Bits.OTHER_PAGE * is_off_page
            if looks and line.text.upper() in END_MARKS and at in (grid.stop, len(self.lines) - 1):
                prices[Role.NOTE] += Bits.END_MARK
        return prices

    def _of_text(self, at: int) -> Prices:
        """The roles whose prices are the same for any grid."""
        if at in self._as_text:
            return self._as_text[at]
        line, guide = self.lines[at], self.guide
        self._as_text[at] = prices = {Role.NOTE: 0.0, Role.KEY: 0}
        if line.member or line.table:
            return prices
        text = unquoted(line.text[:_PRICED])
        if listed := self.ways(at, None).get(Way.ENTRIES):
            is_unexpected = guide.holds_only_words and not _NEVER_A_WORD.search(text)
            prices[Role.NOTE] = _like_entries(listed) + Bits.AMID_ONLY_WORDS * is_unexpected
        is_one_entry = text != line.text or not re.search(r"[,;|\t]|   ", text)
        if is_one_entry and not (line.rest or guide.holds_only_words) and may_be_title(text):
            odd = sum(part.isalpha() and not (part.istitle() or is_a_word(part)) for part in text.split("/"))
            prices[Role.TITLE] = Bits.ODD_TITLE * odd + Bits.WORDS_GIVEN * bool(guide.words)
        return prices

    def _is_a_word_after_all(self, at: int, label: Label, words: AsWords, grid: Proposal) -> bool:
        """A bare word that lies in the grid is never a label. Nor is one with a clue, amid others like it."""
        if not (words.is_found and grid.finds) or self.lines[at].member or label.role is Role.COMMENT:
            return False
        if not label.is_promise:
            return all(grid.finds.bends(word) == 0 for word in words.split.words)
        if not label.value or grid.finds.bends(label.name) != 0:
            return False
        return Look(case_of(label.name), ":", has_bullet=False) in self._looks_of((at - 1, at + 1), grid)

    def _of_label(
        self, at: int, label: Label, ways: Sequence[AsWords], grid: Proposal | None
    ) -> dict[Role, float]:
        """A label's own role, and any other that it may have: in an answer key, `TIME: 3` is no setting."""
        line, role = self.lines[at], label.role
        saving = min(ways[0].bits, 0) if ways else 0
        is_below = at >= grid.stop if grid else self.guide.holds_only_words and at > 0
        if role is Role.SETTING and self.guide.holds_only_words and not label.is_promise:
            return {}
        if role is Role.SETTING:
            setting = self.guide.settings().get(setting_name(label.name))
            is_sure = line.member or (setting and label.name.islower() and takes(setting, label.value))
            return {role: 0} if is_sure else {role: 0, Role.KEY: 0}
        if role is Role.HEADED_WORDS:
            is_sure = label.name.lower().startswith(("words", "word ")) and not re.search(r"\d", label.value)
            return {role: saving} if is_sure else {role: saving, Role.KEY: saving}
        if role is Role.KEY_HEADING and not is_below:
            return {Role.HEADING: Bits.MISPLACED}
        if role is Role.KEY_HEADING:
            return {role: saving} if label.is_promise or not self._is_a_new_word(at + 1) else {}
        if label.names_a_grid:
            return {Role.NOTE: 0, Role.KEY: 0}  # unless a grid takes the line
        if role is Role.TITLE:
            return {role: Bits.MARKED_TITLE + Bits.MISPLACED * is_below}
        if role is Role.COMMENT and line.text.startswith(("# ", "## ")) and may_be_title(line.text):
            return {role: 0, Role.TITLE: Bits.MARKED_TITLE + Bits.MISPLACED * is_below}
        if role is Role.DIVIDER:
            return {role: Bits.SECOND_DIVIDER * (at > 0 and line.text == self.lines[at - 1].text)}
        if role is Role.OUTPUT:
            in_a_key = {Role.KEY: 0.0} if re.search(r"\d\W", label.value) else {}
            return {role: Bits.MISPLACED * (not is_below), **in_a_key}
        if role is Role.NUMBERS and ways and grid:  # in a grid of digits
            return {role: Bits.MISPLACED * (is_below and not grid.has_letters), Role.WORDS: ways[0].bits}
        return {role: 0, Role.KEY: 0} if role in (Role.HEADING, Role.GRID_HEADING) else {role: 0}

    def _is_a_new_word(self, at: int) -> bool:
        """Which no answer key starts with. Nor does the end of the file."""
        if at == len(self.lines):
            return True
        if not (ways := self.as_words(at, None)) or ways[0].look.aside:
            return False
        word = ways[0].split.words[0].split()[0].upper()
        earlier = (line.text[:_PRICED].upper() for line in self.lines[max(at - _LONG_LIST, 0) : at])
        return len(word) > 1 and not any(word in text for text in earlier)

    # A line as words

    def as_words(self, at: int, grid: Proposal | None) -> Sequence[AsWords]:
        """Each way to take words from it, the cheapest first."""
        if (known := self._as_words.get((at, grid))) is not None:
            return known
        if grid and not self._may_have_finds(at, grid):
            return self.as_words(at, None)
        text, finds = self.lines[at].text, grid.finds if grid else None
        if text.isalpha() and not self.lines[at].table:  # most lines
            look = _PLAIN_LOOKS[case_of(text)]
            priced = [AsWords(bits_of_word(text, finds), is_in(finds, text), look, Split([text]))]
        else:
            priced = sorted(_priced(split, text, finds) for split in self.ways(at, finds).values())
        self._as_words[at, grid] = priced
        return priced

    def _may_have_finds(self, at: int, grid: Proposal) -> bool:
        """Most lines have nothing that is in the grid. A repeat of a line near it is no more evidence."""
        line = self.lines[at]
        if at in self.rows or not (finds := self.finds(at, grid)):
            return False
        if line.member:
            return True
        top = max(at - _NEAR, 0)
        if line.text.isalpha():
            is_found = finds.bends(line.text) is not None
            top = max(top, grid.stop) if grid.stop <= at else top  # a word may fill a row
        else:
            tokens = _TOKEN.findall(line.text, 0, _PRICED)
            telling = [token for token in tokens if len(token) > 2] or [*tokens[:SAMPLE], "".join(tokens)]
            is_found = any(finds.bends(token) is not None for token in telling)
        return (
            is_found and line.text not in self._texts[top:at] and not self._names_the_theme(at, grid, finds)
        )

    def _names_the_theme(self, at: int, grid: Proposal, finds: Finds) -> bool:
        """A title may share a word or two with the list, as in "Winter Word Search"."""
        line, is_first = self.lines[at], self._starts_paragraph[at] and grid.start - at <= _NEAR
        if (
            self.is_beside
            or at >= grid.start
            or not ((is_first or line.is_large) and may_be_title(line.text))
        ):
            return False
        goes_on = at + 1 < grid.start and not self._starts_paragraph[at + 1] and self.has_finds(at + 1, grid)
        if goes_on and not line.is_large:  # it starts a list, which an answer key may repeat
            return False
        others = [*self._texts[at + 1 : grid.start], *self._texts[grid.stop : grid.stop + _LONG_LIST]]
        others += [side.text for side in grid.sides]
        found = {word for word in _TOKEN.findall(line.text.upper()) if word[3:] and finds.bends(word) == 0}
        return 0 < len(found) <= 2 and found <= {*_TOKEN.findall(" ".join(others).upper(), 0, 20 * _PRICED)}

    def has_finds(self, at: int, grid: Proposal) -> bool:
        is_asked = (at, grid) in self._as_words or self._may_have_finds(at, grid)
        return is_asked and any(way.is_found for way in self.as_words(at, grid)[:1])

    def finds(self, at: int, grid: Proposal) -> Finds | None:
        """None for a plain word and a large grid, as the answer would change nothing."""
        is_plain = not self.labels[at] and " " not in self.lines[at].text
        return None if is_plain and grid.is_large else grid.finds

    def ways(self, at: int, finds: Finds | None) -> Mapping[Way, Split]:
        """A long line is judged by its start, and a long list in JSON by its first words."""
        line, text = self.lines[at], self.text_of_words(at)
        if line.member:
            unnamed = Bits.UNNAMED_LIST * (not line.member.role)
            lists = [Split(words[:SAMPLE], unnamed) for words in line.member.lists if words]
            lists.sort(key=lambda split: sum(min(bits_of_word(word, finds), 0) for word in split.words))
            return {Way.ENTRIES: lists[0]} if lists else {}
        if line.table:
            return {}
        return splits(text if len(text) <= _PRICED else re.sub(r"(?<=[\s,;])\w+$", "", text[:_PRICED]), finds)

    def text_of_words(self, at: int) -> str:
        label = self.labels[at]
        return label.value if label and label.role is Role.HEADED_WORDS else self.lines[at].text

    def looks(self, grid: Proposal) -> set[Look]:
        """Those of the lines around a grid that have its words."""
        if grid not in self._looks:
            beside = self if self.is_beside else self.beside(grid)
            around = [*range(grid.start - _NEAR, grid.start), *range(grid.stop, grid.stop + _NEAR)]
            self._looks[grid] = beside._looks_of(range(len(grid.sides)), grid)
            self._looks[grid] |= self._looks_of(() if self.is_beside else around, grid)
        return self._looks[grid]

    def paragraph_of(self, at: int) -> range:
        place = bisect_right(self._paragraphs, at)
        return range(self._paragraphs[place - 1], self._paragraphs[place])

    def _looks_near(self, lines: range, grid: Proposal) -> set[Look]:
        if (lines, grid) not in self._looks:
            around = range(lines.start - 1, lines.stop + 1)[:_LONG_LIST]
            self._looks[lines, grid] = self._looks_of(around, grid)
        return self._looks[lines, grid]

    def _looks_of(self, places: Iterable[int], grid: Proposal) -> set[Look]:
        own = range(0) if self.is_beside else range(grid.start, grid.stop)
        others = (at for at in places if 0 <= at < len(self.lines) and at not in own)
        return {self.as_words(at, grid)[0].look for at in others if self.has_finds(at, grid)}


def _starts_of_paragraphs(lines: Sequence[Line], labels: Sequence[Label | None]) -> list[bool]:
    """One starts after an empty line, a divider or the like, and after as many lines as a count announces."""
    starts = {at for at, line in enumerate(lines) if at == 0 or line.gap}
    for below, label in enumerate(labels, 1):
        if label and label.role in UNSEEN:
            counts = label.numbers if len(label.numbers) == 1 else []
            starts.update([below, *(below + count for count in counts)])
    return [at in starts for at in range(len(lines))]


def _priced(split: Split, text: str, finds: Finds | None) -> AsWords:
    telling = split.words if len(split.words) == 1 else [word for word in split.words if len(word) > 2]
    is_found = finds is not None and any(is_in(finds, word) for word in telling)
    look = Look(case_of(split.words[0]), split.aside and (":" if ":" in text else "-"), not text[0].isalpha())
    never = Bits.NEVER_A_WORD * len(_NEVER_A_WORD.findall(text, 0, _PRICED))
    return AsWords(bits_of_split(split, finds) + never, is_found, look, split)


def _unlike(words: AsWords, looks: Iterable[Look]) -> float:
    differences = min((sum(map(ne, words.look, look)) for look in looks), default=0)
    return Bits.UNLIKE * differences * len(words.split.words)


def _like_entries(listed: Split) -> float:
    """What a note costs more for being nothing but words or short phrases."""
    phrases = [entry for entry in listed.words if not entry.isalpha()]
    if listed.aside or not all(map(_is_like_an_entry, phrases)):
        return 0
    longest = max((len(entry.split()) for entry in phrases), default=1)
    # A long phrase is more like a sentence, unless it is all in one case.
    times = 1 if longest < 4 else 0 if case_of(listed.words[0]) == "mixed" else longest
    return Bits.LIKE_AN_ENTRY * times + len(listed.words) - 1


def _is_like_an_entry(phrase: str) -> bool:
    is_spelt = unbroken(phrase).replace(WILDCARD, "").isalpha() and "--" not in phrase
    return is_spelt and SMALL_WORDS.isdisjoint(phrase.upper().split()[1:])
