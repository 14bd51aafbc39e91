"""How prose differs from a list of words."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from solvers.model.letters import WILDCARD, is_letters, unbroken
from solvers.reading import vocabulary
from solvers.reading.words import as_found
from solvers.search.sightings import SAMPLE, Sightings

LONGEST_PHRASE = 6  # words
NEVER_A_WORD = re.compile(
    r"https?:|www\.|\w\.(?:com|org|net|edu)\b|\w@\w|©|\w:? ?_{3}|(?i:^page \d|copyright .)"
)
_SENTENCE_END = re.compile(r"[.!?:]\W?$")
_SMALL_WORDS = frozenset(
    ["the", "of", "in", "to", "is", "are", "and", "by", "for", "with", "you", "each", "all"]
)
_CAPITALS = re.compile(r"\b[^\W\da-z]{3,}\b")


def case_of(text: str) -> str:
    return "upper" if text.isupper() else "lower" if text.islower() else "title"


class Look(NamedTuple):
    """What a line looks like, before the grid is asked."""

    longest: int  # the words in its longest entry
    has_odd_symbols: bool  # which are neither letters nor in the grid
    is_sentence: bool
    is_like_prose: bool
    is_surely_prose: bool

    @classmethod
    def of(cls, text: str, listed: Sequence[str], sightings: Sightings) -> Look:
        longest = max((len(entry.split()) for entry in listed), default=0)
        is_odd = not all(_is_spelt(entry, sightings) for entry in listed[:SAMPLE])
        is_sentence = longest > 1 and _SENTENCE_END.search(text) is not None and not text.isupper()
        is_like = longest > 3 and (
            case_of(text) == "title" or not _SMALL_WORDS.isdisjoint(text.lower().split())
        )
        is_series = len(listed) > 3 and listed[0].count(" ") < 2  # a list may end with a full stop too
        is_drawing = is_odd and 3 * sum(map(str.isalnum, text)) < len(text.replace(" ", ""))
        is_sure = is_drawing or (is_sentence and not is_series) or (is_like and longest > LONGEST_PHRASE)
        return cls(longest, is_odd, is_sentence, is_like, is_sure)


def _is_spelt(entry: str, sightings: Sightings) -> bool:
    letters = (entry if "--" in entry else unbroken(entry)).replace(WILDCARD, "A")
    return is_letters(letters) or all(
        c.isalpha() or not c.isascii() or sightings.holds_symbol(c) for c in letters
    )


def words_in_sentence(text: str, listed: list[str], look: Look, sightings: Sightings) -> list[str]:
    """None unless the grid has them: the words in capitals, or the entries without a lead such as `Find`."""
    capitals = _CAPITALS.findall(text) if look.is_like_prose and not text.isupper() else []
    if len(capitals) > 1 and sightings.share(capitals) > 0.5:
        return capitals
    if sightings.share(as_found(listed, sightings)) < (0.6 if look.is_sentence and len(listed) == 1 else 0.5):
        return []
    lead, _, last = listed[0].rpartition(" ")
    has_lead = len(listed) > 2 and vocabulary.WORDS.fullmatch(lead.lower())
    return [last, *listed[1:]] if has_lead and not sightings.surprise(listed[0]) else listed
