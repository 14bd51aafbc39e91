"""Tells a puzzle's words from its title and its notes, by whether they are in its grid."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from solvers.model.deadline import Deadline
from solvers.reading import vocabulary
from solvers.reading.prose import LONGEST_PHRASE, NEVER_A_WORD, Look, case_of, words_in_sentence
from solvers.reading.words import as_found, entries, without_aside
from solvers.search.sightings import CONVINCING, SAMPLE, Sightings

_PAGE_NUMBER = re.compile(r"page \d", re.IGNORECASE)
_ALSO_WORDS = ("word", "find", "target", "targets", "claims", "parole")
_LONG_LIST = 200  # lines; the grid is not asked about each of them


class Line(NamedTuple):
    place: int  # counted from 0
    text: str


class Paragraph:
    def __init__(self, places: Sequence[int], texts: Sequence[str], is_above: bool, is_headed: bool) -> None:
        is_bulleted = 2 < len(texts) <= _LONG_LIST and all(text.startswith(("o ", "o\t")) for text in texts)
        self.places, self.texts = places, [text[2:] for text in texts] if is_bulleted else texts
        self.is_above = is_above  # the grid
        self.is_headed = is_headed  # as words

    @cached_property
    def sample(self) -> list[str]:
        return [entry for text in self.texts[:SAMPLE] for entry in entries(text[:500])][:SAMPLE]


class Sorting:
    """Sorts paragraphs into words and notes. A word that is not in the grid stays with its list."""

    def __init__(self, paragraphs: Sequence[Paragraph], sightings: Sightings, has_words: bool) -> None:
        self._paragraphs, self._sightings = paragraphs, sightings
        self._has_words = has_words  # from code, which leaves little for plain lines to be
        self.notes: list[Line] = []

    def words(self, deadline: Deadline) -> Iterator[tuple[int, Sequence[str]]]:
        """The words of each line, with its place. Those of a long list come at once."""
        for paragraph in self._paragraphs:
            deadline.check()
            texts = paragraph.texts
            if len(texts) > _LONG_LIST and all(map(str.isalpha, texts)) and max(map(len, texts)) < 99:
                yield paragraph.places[0], texts
            elif self._is_aside(paragraph):
                self.notes += map(Line, paragraph.places, texts)
            else:
                yield from self._words_of(paragraph, deadline)

    def _share(self, listed: Sequence[str]) -> float:
        return self._sightings.share(as_found(listed, self._sightings))

    def _is_list(self, paragraph: Paragraph) -> bool:
        """Does the grid show that it holds words?"""
        return self._share(paragraph.sample) >= 0.25

    @cached_property
    def _main(self) -> Paragraph | None:
        lists = filter(self._is_list, self._paragraphs[:_LONG_LIST])
        return max(lists, key=lambda each: self._share(each.sample) * len(each.sample), default=None)

    def _is_aside(self, paragraph: Paragraph) -> bool:
        """Is nothing of it in the grid, while it stands or is written apart from the list that is?"""
        if paragraph.is_headed or (len(self._paragraphs) == 1 and not self._has_words):
            return False
        if any(map(self._sightings.has_on_a_line, filter(self._sightings.has_clearly, paragraph.sample))):
            return False
        if self._is_list(paragraph):
            return False
        if (main := self._main) is None:
            return self._has_words
        if all(entry.count(" ") > 1 for entry in paragraph.sample) and " " not in "".join(main.sample):
            return True
        cases = set(map(case_of, main.sample))
        return paragraph.is_above != main.is_above or cases.isdisjoint(map(case_of, paragraph.sample))

    def _words_of(self, paragraph: Paragraph, deadline: Deadline) -> Iterator[tuple[int, Sequence[str]]]:
        asides = self._columns_of_asides(paragraph)
        for number, line in enumerate(map(Line, paragraph.places, paragraph.texts)):
            deadline.check()
            listed = [entry for column, entry in enumerate(entries(line.text)) if column not in asides]
            if not all(map(str.isalpha, listed)):
                listed = [word for entry in listed for word in without_aside(entry, self._sightings)]
                listed = self._without_prose(line.text, listed, paragraph)
            if number == 0 and len(listed) == 1 and self._is_heading(listed[0], paragraph):
                if not vocabulary.PLAIN_WORDS.fullmatch(listed[0].lower()):
                    self.notes.append(line)
            elif not listed or (number in (0, len(paragraph.texts) - 1) and self._is_end_mark(line.text)):
                self.notes.append(line)
            else:
                yield line.place, listed

    def _is_end_mark(self, text: str) -> bool:
        if not vocabulary.END.fullmatch(text.lower()) or self._sightings.has_on_a_line(text):
            return False
        return self._main is not None and self._share(self._main.sample) > 0.6

    def _columns_of_asides(self, paragraph: Paragraph) -> set[int]:
        """In a table of words, those that hold clues or places."""
        table = [entries(text[:500]) for text in paragraph.texts[:SAMPLE]]
        if len(table) < 3 or min(map(len, table)) < 2:
            return set()
        columns = [[row[at] for row in table if at < len(row)] for at in range(max(map(len, table)))]
        shares = [self._sightings.share(column) for column in columns]
        best = columns[shares.index(max(shares))]
        cases = set(map(case_of, best[1:]))

        def is_unlike(entry: str) -> bool:
            return (
                case_of(entry) not in cases
                or len(entry) < 3
                or entry.count(" ") > 1
                or not entry[0].isalpha()
            )

        return {
            at
            for at, column in enumerate(columns)
            if max(shares) > 0.5 > 3 * shares[at]
            and self._share(column) < 0.25
            and (2 * sum(map(is_unlike, column)) > len(column) or len(set(column)) < len(column) > 3)
        }

    def _without_prose(self, text: str, listed: list[str], paragraph: Paragraph) -> list[str]:
        """The entries of a line that may be prose; none if it is."""
        sightings = self._sightings
        if NEVER_A_WORD.search(text) and (self._share(listed) < 0.5 or _PAGE_NUMBER.match(text)):
            return []
        listed = [entry for entry in listed if not entry.isdigit() or sightings.holds_symbol(entry[0])]
        look = Look.of(text, listed, sightings)
        if not (look.longest > 1 or look.has_odd_symbols) or len(paragraph.texts) > _LONG_LIST:
            return listed
        if found := words_in_sentence(text, listed, look, sightings):
            return found
        if look.is_surely_prose:
            return []
        if self._is_list(paragraph) or (paragraph.is_headed and not look.is_like_prose):
            return listed if look.longest <= LONGEST_PHRASE or len(listed) > 1 else text.split()
        is_subtitle = paragraph.is_above and case_of(text) == "title" and len(paragraph.texts) == 1
        if look.has_odd_symbols or look.is_like_prose or is_subtitle:
            return []
        if look.longest > 3:
            is_likely = text.isupper() or sightings.share(text.split()) > 0.15
            return text.split() if len(listed) == 1 and is_likely and not paragraph.is_above else []
        return listed

    def _is_heading(self, first: str, paragraph: Paragraph) -> bool:
        """Is the first line of a list its heading, though it has no colon?"""
        rest = [entry for text in paragraph.texts[1:SAMPLE] for entry in entries(text[:500])[:1]]
        is_named = vocabulary.WORDS.fullmatch(first.lower()) is not None and first.lower() not in _ALSO_WORDS
        cases = set(map(case_of, rest))
        stands_out = len(rest) > 1 and len(cases) == 1 and case_of(first) not in cases
        if paragraph.is_headed or not (is_named or stands_out) or self._sightings.has_on_a_line(first):
            return False
        if is_named:
            return bool(rest) or paragraph is not self._paragraphs[-1]
        return not self._sightings.has_clearly(first) and self._share(rest) > 0.6


def lists_words(text: str, sightings: Sightings) -> bool:
    listed = as_found(entries(text[:500]), sightings)
    if len(listed) == 1:
        return text.isupper() and sightings.has_on_a_line(text) and sightings.has_clearly(text)
    return sightings.share(listed) >= 0.4 and sightings.evidence(listed) >= CONVINCING


def names_a_word(text: str, sightings: Sightings) -> bool:
    named = entries(text)
    return len(named) == 1 and len(named[0]) > 2 and sightings.has_on_a_line(named[0])
