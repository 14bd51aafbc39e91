"""The words on a line of a list, and the limits on words."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from solvers.model import limits
from solvers.model.errors import PuzzleError, quoted
from solvers.model.letters import graphemes, unbroken
from solvers.search.sightings import CONVINCING, SAMPLE, Sightings

_BULLETS = "•◦▪▫‣⁃·●○◯□■▢◻☐☑☒✓✔✗❑❏★☆►▶➢➤→♦◆\ue000-\uf8ff"  # the last are those of symbol fonts
_MARKER = re.compile(
    rf"(?<![^\s,;])(?:\(?\d{{1,7}} ?[.):](?!\d)|#\d{{1,7}}\b|\[[ xX]?\]|\( ?\)|_{{2,}}|[a-z]\)(?= ))"
    rf"|[{_BULLETS}]"
    r"|(?:^|(?<=\t)|(?<=  ))(?:[-–—*+>_]|\d{1,7} -)(?=\s)"  # a dash, but not within a phrase
    r"|^[-–—*+](?=\w[^*]*$)|^\d{1,7}[\t,;](?=\D)"
)
_ASIDE = re.compile(
    r"(?<=[^\s,;\d]) ?(?!\(\d+\) \w)(?:\([^()]{0,200}\)|\[[^\[\]]{1,200}\])|\s(?:#|//) .*|\.{3,}.*"
)
_GAP = re.compile(r"(?:[,;|/\t]|  )[\s,;|/]*")  # one space joins a phrase; two part columns
_DASH = re.compile(r" (?:[-–—=]|->|=>) ")
_LAST_PAIR = re.compile(r"(?:^| )(?:and|&|und|et|y|e|en|och|og|i|и) ")
_PLACE = re.compile(r"(?<=[^\W\d])(?: [NSEW]{1,2} @|:| (?:at |row |@ ?)?\(?\d).*")
_COUNTER = re.compile(r"^(?:\d{1,4}|[a-z]\.?|[A-Z]\.) (?=[^\W\d]{2})")
_MAY_HAVE_ASIDE = re.compile(r" [-–—=@]|[\d:]|^.\.? ")
_PAIRS = {"'": "'", "‘": "’", "*": "*", "`": "`", "«": "»", "_": "_"}
_LONGEST_PHRASE = 4  # words, on a line whose spaces part its words


def entries(line: str) -> list[str]:
    """The words and phrases on a line, without their bullets, numbers, quotes and asides.

    >>> entries('1. ICE CREAM (3,5)   2. "holly", elf and ox.')
    ['ICE CREAM', 'holly', 'elf', 'ox']
    """
    if line.isalpha():
        return [line]
    most = limits.LIST_WORDS + 2  # the first piece and the last may be empty
    pieces = _GAP.split(line, most)
    check_count(len(pieces) - 2, None)
    if all(map(str.isalpha, pieces)):
        return pieces
    text = _MARKER.sub("\t", _ASIDE.sub("\t", line)).replace('" "', '"\t"')
    if len(_DASH.findall(text)) > 1 and not _GAP.search(text.strip()):
        text = _DASH.sub("\t", text + " ")
    pieces = list(filter(None, map(_bare, _GAP.split(text, 2 * most))))
    is_question = line.endswith(("?", "!")) and len(pieces) > 1 and pieces[0].count(" ") > 1
    if pieces and (is_question or (pieces[-1].endswith(".") and pieces[-1].count(".") == 1)):
        pieces[-1] = _bare(pieces[-1][:-1])
    is_series = len(pieces) > 1 and "," in line and not line.startswith(('"', "'"))
    if is_series or (pieces and " and " in line and pieces[-1].replace(" and ", "").isupper()):
        pieces[-1:] = map(_bare, _LAST_PAIR.split(pieces[-1], 1))
    return list(filter(None, pieces))


def _bare(entry: str) -> str:
    entry = entry.strip(' "[]{}')
    if len(entry) > 1 and _PAIRS.get(entry[0]) == entry[-1]:
        return entry.strip(entry[0] + entry[-1] + " ")
    return entry


def without_aside(entry: str, sightings: Sightings) -> list[str]:
    """A word without its clue or its place. What follows a dash stays if it is in the grid too.

    >>> without_aside("ELF - a helper", Sightings(None)), without_aside("ELF 0:2 3:2", Sightings(None))
    (['ELF'], ['ELF'])
    """
    if entry.isalpha() or not _MAY_HAVE_ASIDE.search(entry) or sightings.has_on_a_line(entry):
        return [entry]
    word, *clue = _DASH.split(entry, 1)
    if not sightings.holds_symbol("1"):
        bare = _PLACE.sub("", _COUNTER.sub("", word))
        word = bare if sightings.surprise(bare) or bare.isupper() else word
    return [word, *filter(sightings.has_clearly, clue)]


def as_found(listed: Sequence[str], sightings: Sightings) -> list[str]:
    """A sample of the entries, each as a phrase or as its words, whichever the grid favours."""
    sample: list[str] = []
    for entry in [bare for typed in listed[:SAMPLE] for bare in without_aside(typed, sightings)]:
        words = entry.split(maxsplit=SAMPLE)
        is_phrase = len(words) == 1 or sightings.surprise(entry) or sightings.share(words) < 0.5
        sample += [entry] if is_phrase else words
    return sample


def split_by_evidence(listed: Sequence[str], sightings: Sightings) -> Sequence[str]:
    """The list, with its entries split at their spaces if the grid shows that those part words."""
    spaced = [entry for entry in listed if " " in entry]
    apart = [entry for entry in spaced[:SAMPLE] if not sightings.surprise(entry)]
    words = [word for entry in apart for word in entry.split(maxsplit=SAMPLE)]
    if not words:
        return listed
    # Where spaces do join phrases, an entry is split only if the grid has most of its words.
    has_phrases = any(map(sightings.has_on_a_line, spaced[:SAMPLE])) or 2 * len(spaced) < len(listed)
    found = sum(sightings.surprise(word) > 0 for word in words[:SAMPLE])
    is_long = len(words) > 3 * len(apart)
    is_likely = 2 * found >= len(words[:SAMPLE]) + (not is_long) and found > 1
    splits_all = not has_phrases and is_likely and sightings.evidence(words) >= CONVINCING / 2
    alone = set(listed[:10_000])
    split: list[str] = []
    for entry in listed:
        is_split = " " in entry and (splits_all or _are_found_apart(entry.split(), alone, sightings))
        split += _rejoined(entry.split(), sightings) if is_split else [entry]
    check_count(len(split), None)
    return split


def _are_found_apart(words: list[str], alone: set[str], sightings: Sightings) -> bool:
    if len(words) > _LONGEST_PHRASE:
        return sightings.share(words) > 0.5
    found = [word for word in words if sightings.has_on_a_line(word) and sightings.has_clearly(word)]
    return alone.isdisjoint(words) and 2 * len(found) > len(words)


def _rejoined(words: list[str], sightings: Sightings) -> Iterator[str]:
    """The words, but for neighbours that lie in the grid as one phrase."""
    start = 0
    while start < len(words):
        stops = range(min(start + _LONGEST_PHRASE, len(words)), start + 1, -1)
        stop = next((at for at in stops if sightings.has_on_a_line("".join(words[start:at]))), start + 1)
        yield " ".join(words[start:stop])
        start = stop


def check_count(count: int, line: int | None) -> None:
    if count > limits.LIST_WORDS:
        raise PuzzleError(f"the list is over the limit of {limits.LIST_WORDS:,} words", line)


def check_length(words: Sequence[str], line: int | None) -> None:
    most = limits.WORD_LETTERS
    for word in words if max(map(len, words), default=0) > most else ():
        # An enormous word is refused without counting its letters.
        if len(word) > most and (len(word) > 20 * most or len(graphemes(unbroken(word))) > most):
            raise PuzzleError(f"the word {quoted(word, 20)} is over the limit of {most:,} letters", line)
