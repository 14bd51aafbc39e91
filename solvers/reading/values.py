"""The puzzles in JSON, under any names and at any depth."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import isqrt
from typing import NamedTuple

from solvers.formats.json_values import Value
from solvers.model import limits
from solvers.model.errors import OutOfTimeError, PuzzleError, did_you_mean, quoted
from solvers.model.letters import GAP, normalised
from solvers.model.parsers import EXPECT
from solvers.model.phrasing import counted
from solvers.model.puzzle import Contents, Guide, Puzzle, Unreadable
from solvers.model.settings import setting_name
from solvers.reading import vocabulary
from solvers.reading.draft import Draft
from solvers.reading.labels import is_meant_as
from solvers.reading.lattice import Form, Lattice, folded
from solvers.reading.one_line import rows_of_strings, rows_on_line
from solvers.reading.rows import could_be_tile
from solvers.reading.tiles import Rows, misfits
from solvers.reading.words import check_count, entries, split_by_evidence
from solvers.search.sightings import CONVINCING, SAMPLE, Sightings

_GRID_KEYS = ("grid", "board", "puzzle")
_WORD_KEYS = ("words", "word", "wordstosearchfor")
_TEXT_KEYS = ("word", "text", "letter", "char", "character", "value", "answer", "name")
_WIDTH_KEYS = ("width", "cols", "columns")
_KEY_NAMES = re.compile(r"solution|solved|answer|key|expected|found|mask")
_UNPRINTABLE = re.compile(r"[\0-\x08\n-\x1f\ud800-\udfff]")
_MOST_WARNINGS = 20


class Member(NamedTuple):
    key: str
    value: Value

    @property
    def name(self) -> str:
        return setting_name(self.key)


def read_values(documents: Sequence[Value], guide: Guide) -> Contents:
    """Raises PuzzleError."""
    found = [members for document in documents for members in _puzzles_in(Member("grid", document), guide)]
    if len(found) > limits.PUZZLES:
        raise PuzzleError(f"the file has over {limits.PUZZLES:,} puzzles, which is the limit")
    if len(found) < 2:
        return Contents([_puzzle(found[0] if found else _flattened(Member("grid", documents[0])), guide)])
    return Contents([_puzzle_or_error(members, guide) for members in found])


def _puzzles_in(member: Member, guide: Guide) -> list[list[Member]]:
    """The members of each puzzle. Those of an outer object hold for every puzzle within it."""
    guide.deadline.check()
    key, value = member
    if isinstance(value, list):
        if _is_grid(member):
            return [[member]]
        items = [item for item in value if isinstance(item, dict | list) or key.endswith(("boards", "grids"))]
        return [puzzle for item in items for puzzle in _puzzles_in(Member("grid", item), guide)]
    if not isinstance(value, dict):
        return [[member]] if _is_grid(member) else []
    members = [Member(*item) for item in value.items()]
    grids = [each for each in members if _is_grid(each)]
    if grids and (len(grids) < 3 or any(each.name in _GRID_KEYS for each in grids)):
        return [_flattened(member)]
    inner = {each.key: _puzzles_in(each, guide) for each in members if not _KEY_NAMES.search(each.name)}
    outer = _flattened(Member(key, {name: each for name, each in value.items() if not inner.get(name)}))
    is_named = sum(map(bool, inner.values())) > 1
    return [
        [*puzzle, *(each for each in outer if each.name not in {own.name for own in puzzle})]
        + [Member("name", name)] * is_named
        for name, puzzles in inner.items()
        for puzzle in puzzles
    ]


def _flattened(member: Member) -> list[Member]:
    """An object's members, with those of the objects within it, unless they map words to their places."""
    value = member.value
    if not isinstance(value, dict):
        return [member]
    members: list[Member] = []
    for inner in map(Member._make, value.items()):
        holds_parts = isinstance(inner.value, dict) and inner.name != EXPECT.name and "word" not in inner.name
        members += _flattened(inner) if holds_parts and not _KEY_NAMES.search(inner.name) else [inner]
    return members


def _is_grid(member: Member) -> bool:
    if ("word" in member.name and "search" not in member.name) or _KEY_NAMES.search(member.name):
        return False
    try:
        rows = _rows(member, width=0)
    except PuzzleError:
        return False
    if vocabulary.GRID.fullmatch(member.name):
        return len(rows) > 1 or (len(rows) == 1 and (member.name != "puzzle" or len(rows[0]) > 15))
    has_letters = any(tile.isalpha() for row in rows[:SAMPLE] for tile in row)
    return len(rows) > 2 and len(rows[0]) > 2 and has_letters and not misfits(rows)


def _rows(member: Member, width: int) -> Rows:
    """Raises PuzzleError if a cell is no text."""
    key, value = member
    if isinstance(value, str):
        lines = [_text(line, key) for line in value.strip().splitlines()]
        rows = (len(lines) == 1 and rows_on_line(lines[0])) or rows_of_strings(lines)
        if not rows and len(lines) == 1 and not misfits(words := rows_of_strings(lines[0].split())):
            rows = words
    elif not isinstance(value, list) or not value:
        return []
    elif all(isinstance(row, list) for row in value):
        rows = [_cells(row, key) for row in value if isinstance(row, list)]
        if not all(could_be_tile(cell) for row in rows[:2] for cell in row[:SAMPLE]):
            return rows_of_strings([row[0] for row in rows]) if set(map(len, rows)) == {1} else []
    else:
        texts = [_text(_text_within(row), key) for row in value]
        is_run = len(texts) > 8 and all(map(could_be_tile, texts)) and len(texts[0]) + len(texts[1]) < 4
        rows = [texts] if is_run else rows_of_strings(texts)
    if len(rows) == 1 and (side := width or isqrt(len(rows[0]))) > 2 and len(rows[0]) % side == 0:
        return folded(rows[0], side) if width or side * side == len(rows[0]) else rows
    return rows


def _cells(row: list[Value], key: str) -> Sequence[str]:
    letters = [cell for cell in row if isinstance(cell, str) and len(cell) == 1]
    if len(letters) == len(row) and (joined := "".join(letters)).isascii() and joined.isalpha():
        return joined
    return [(cell is not None and _text(_text_within(cell), key)) or GAP for cell in row]


def _text_within(value: Value) -> Value:
    """What an object such as {"word": "ELF", "row": 1} stands for."""
    if not isinstance(value, dict):
        return value
    names = {key.lower(): inner for key, inner in value.items() if isinstance(inner, str)}
    return next((names[name] for name in _TEXT_KEYS if name in names), value)


def _text(value: Value, key: str) -> str:
    """A string, as clean as the text of a file: an escape can spell anything."""
    if not isinstance(value, str):
        raise PuzzleError(f"the JSON has {quoted(str(value))} under {quoted(key)}, where a string belongs")
    if not value.isprintable() and _UNPRINTABLE.search(value):
        raise PuzzleError(f"the JSON has {quoted(value)} under {quoted(key)}, which is not printable text")
    return normalised(value).strip()


def _puzzle_or_error(members: Sequence[Member], guide: Guide) -> Puzzle | Unreadable:
    try:
        return _puzzle(members, guide)
    except OutOfTimeError:
        raise
    except PuzzleError as error:
        titles = (value for key, value in members if key in ("title", "name") and isinstance(value, str))
        return Unreadable(next(titles, "").encode(errors="replace").decode(), str(error))


def _puzzle(members: Sequence[Member], guide: Guide) -> Puzzle:
    guide.deadline.check()
    draft, rest = Draft(guide), [member for member in members if member.value is not None]
    lattice = _take_grid(rest, guide)
    if lattice:
        _take_words(rest, lattice.sightings, draft)
        draft.how_read = (
            f"a grid of {lattice.size[0]}×{lattice.size[1]}, and {counted(len(draft.words), 'word')}"
        )
    titles = [member for name in ("title", "puzzle", "name") for member in rest if member.name == name]
    if titles and (isinstance(titles[0].value, str) or titles[0].name == "title"):
        draft.title = _text(titles[0].value, titles[0].key)
        rest.remove(titles[0])
    for member in rest:
        if not _take_setting(member, lattice, draft) and len(draft.warnings) < _MOST_WARNINGS:
            advice = did_you_mean(member.name, [*_GRID_KEYS, "words", "title", *guide.settings()])
            is_near = advice.endswith("?") and member.name not in guide.settings()
            draft.warn(f"the key {quoted(member.key)} is ignored" + f"; {advice}" * is_near)
    if lattice is None and not draft.needs_no_grid:
        raise PuzzleError("the JSON has no grid; put its rows under 'grid'")
    return draft.finish(lattice, is_numbered=False)


def _take_grid(members: list[Member], guide: Guide) -> Lattice | None:
    """The one that is named so, or else the one in which the other members are found."""
    known = guide.settings()
    lists = [each for each in members if each.name in known and isinstance(each.value, list)]
    named = [each for each in members if each.name in _GRID_KEYS]
    named += [each for each in lists if known[each.name].replaces_grid]
    if len(named) > 1:
        named = [each for each in named if each.name != "puzzle"]
    if len(named) > 1:
        raise PuzzleError(f"the JSON has a second grid, under {quoted(named[1].key)}; keep one")
    widths = [str(value) for key, value in members if key.lower() in _WIDTH_KEYS]
    width = int(widths[0]) if widths and widths[0].isdecimal() and len(widths[0]) < 9 else 0
    lattices = {}
    for at, member in enumerate(members):
        if member in named if named else _is_grid(member):
            if not (rows := _rows(member, width)):
                raise PuzzleError(f"the JSON has no grid under {quoted(member.key)}; write a list of rows")
            lattices[at] = Lattice(rows, (), Form.SOLID)
    if not lattices:
        return None

    def score(at: int) -> float:
        others = (each for place, each in enumerate(members) if place != at)
        found = max((_best_list(each, lattices[at].sightings)[0] for each in others), default=0)
        return found + 10 * bool(vocabulary.GRID.fullmatch(members[at].name)) - lattices[at].english

    best = max(lattices, key=score) if len(lattices) > 1 else next(iter(lattices))
    del members[best]
    return lattices[best]


def _take_words(members: list[Member], sightings: Sightings, draft: Draft) -> None:
    """Those that are named so, or else the list that is most in the grid."""
    named = [member for member in members if member.name in _WORD_KEYS]
    for member in named:
        draft.add_words(_named_words(member, sightings))
        draft.notation = "exercism" if member.name == "wordstosearchfor" else draft.notation
        members.remove(member)
    if named:
        return
    scores = []
    for member in members:
        evidence, words = _best_list(member, sightings)
        is_named = "word" in member.name or vocabulary.WORDS.fullmatch(member.name.replace("-", " "))
        is_key = _KEY_NAMES.search(member.name.replace("keyword", ""))
        if words and (is_named or (evidence >= CONVINCING and not isinstance(member.value, str))):
            scores.append((evidence + 50 * bool(is_named) - 100 * bool(is_key), words, member))
    if scores:
        _, words, member = max(scores, key=lambda score: score[0])
        draft.add_words(words)
        members.remove(member)


def _named_words(member: Member, sightings: Sightings) -> Sequence[str]:
    key, value = member
    if isinstance(value, str):
        return split_by_evidence(entries(_text(value.replace("\n", ","), key)), sightings)
    if isinstance(value, list) and not any(isinstance(item, dict | list) for item in value):
        check_count(len(value), None)
        return list(filter(None, (_text(word, key) for word in value)))
    if not (words := _best_list(member, sightings)[1]) and value:
        _text(value, key)
    return words


def _best_list(member: Member, sightings: Sightings) -> tuple[float, Sequence[str]]:
    """The likeliest way to read a value as words, and the evidence for it."""
    scored: list[tuple[float, Sequence[str]]] = []
    for texts in _lists_in(member.value):
        with suppress(PuzzleError):
            words = list(filter(None, (_text(text, member.key) for text in texts)))
            if any(word[0].isalpha() and len(word) > 1 for word in words[:SAMPLE]):
                scored.append((sightings.evidence(words), words))
    return max(scored, key=lambda each: each[0], default=(0, ()))


def _lists_in(value: Value) -> Iterator[Sequence[Value]]:
    if isinstance(value, str):
        yield entries(value)
    elif isinstance(value, dict):
        yield list(value)
        yield [item for inner in value.values() for item in (inner if isinstance(inner, list) else [inner])]
        yield list(map(_text_within, value.values()))
    elif isinstance(value, list) and value:
        yield list(map(_text_within, value))
        for key in list(value[0])[:SAMPLE] if isinstance(value[0], dict) else ():
            yield [item.get(key) for item in value if isinstance(item, dict)]
        yield [item[0] for item in value if isinstance(item, list) and item]


def _take_setting(member: Member, lattice: Lattice | None, draft: Draft) -> bool:
    """Whether the member has been used."""
    (key, value), setting = member, draft.guide.settings().get(member.name)
    if lattice and member.name in (*_WIDTH_KEYS, "size", "rows", "height"):
        return True
    if setting is None:
        return False
    if isinstance(value, dict) and setting is EXPECT:
        draft.add_setting(key, {_text(field, key): number for field, number in value.items()})
    elif isinstance(value, bool) or (isinstance(value, str) and is_meant_as(setting, key, _text(value, key))):
        draft.add_setting(key, value)
    else:
        try:
            draft.add_setting(key, [_text(item, key) for item in value] if isinstance(value, list) else value)
        except PuzzleError:
            return False
    return True


def words_among_values(documents: Sequence[Value]) -> list[str]:
    """The words of a word file. Raises PuzzleError."""
    words: list[str] = []
    for document in documents:
        members = _flattened(Member("words", document))
        if grids := [member for member in members if member.name in _GRID_KEYS]:
            raise PuzzleError(f"a word file holds only words, but the JSON has {quoted(grids[0].key)}")
        named = [member for member in members if "word" in member.name]
        for member in named or [member for member in members if isinstance(member.value, list)]:
            words += _named_words(member, Sightings(None))
    return words
