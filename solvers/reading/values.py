"""The puzzles in JSON, under any names and at any depth."""

from __future__ import annotations

import re
from collections.abc import Sequence

from solvers.formats.json_values import Value
from solvers.model.errors import OutOfTimeError, PuzzleError, did_you_mean, quoted
from solvers.model.parsers import EXPECT
from solvers.model.phrasing import counted
from solvers.model.puzzle import Contents, Guide, Puzzle, Unreadable
from solvers.reading import vocabulary
from solvers.reading.draft import Draft, check_puzzle_count
from solvers.reading.labels import is_meant_as
from solvers.reading.lattice import Form, Lattice
from solvers.reading.members import KEY_NAMES, Member, best_list, is_grid, named_words, rows_in, text_in
from solvers.search.sightings import CONVINCING, SAMPLE, Sightings, english_share

_GRID_KEYS = ("grid", "board", "puzzle")
_WORD_KEYS = ("words", "word", "wordstosearchfor")
_WIDTH_KEYS = ("width", "cols", "columns")
_NO_GRID = "the JSON has no grid; put its rows under 'grid'"
_MOST_WARNINGS = 20


def read_values(documents: Sequence[Value], guide: Guide) -> Contents:
    """Raises PuzzleError."""
    found = [members for document in documents for members in _puzzles_in(Member("grid", document), guide)]
    check_puzzle_count(len(found))
    if not found and isinstance(documents[0], list) and any(isinstance(item, dict) for item in documents[0]):
        raise PuzzleError(_NO_GRID)
    if len(found) < 2:
        return Contents([_puzzle(found[0] if found else _flattened(Member("grid", documents[0])), guide)])
    return Contents([_puzzle_or_error(members, guide) for members in found])


def _puzzles_in(member: Member, guide: Guide) -> list[list[Member]]:
    """The members of each puzzle. Those of an outer object hold for every puzzle within it."""
    guide.deadline.check()
    key, value = member
    if isinstance(value, list):
        if is_grid(member):
            return [[member]]
        if len(value) == 2 and _is_list_of_words(value[1]) and is_grid(Member("grid", value[0])):
            return [[Member("grid", value[0]), Member("words", value[1])]]
        items = [item for item in value if isinstance(item, dict | list) or key.endswith(("boards", "grids"))]
        return [puzzle for item in items for puzzle in _puzzles_in(Member("grid", item), guide)]
    if not isinstance(value, dict):
        return [[member]] if is_grid(member) else []
    members = [Member(*item) for item in value.items()]
    grids = [each for each in members if is_grid(each, _stated_width(members))]
    if grids and (len(grids) < 3 or any(each.name in _GRID_KEYS for each in grids)):
        return [_flattened(member)]
    inner = {each.key: _puzzles_in(each, guide) for each in members if not KEY_NAMES.search(each.name)}
    outer = _flattened(Member(key, {name: each for name, each in value.items() if not inner.get(name)}))
    is_named = sum(map(bool, inner.values())) > 1
    return [
        [*puzzle, *(each for each in outer if each.name not in {own.name for own in puzzle})]
        + [Member("name", name)] * is_named
        for name, puzzles in inner.items()
        for puzzle in puzzles
    ]


def _is_list_of_words(value: Value) -> bool:
    words = [word for word in value[:SAMPLE] if isinstance(word, str)] if isinstance(value, list) else []
    return len(set(map(len, words))) > 2 or english_share(words) > 0.5


def _stated_width(members: Sequence[Member]) -> int:
    for key, value in members:
        size = value[-1] if key == "size" and isinstance(value, list) and value else value
        if key.lower() in (*_WIDTH_KEYS, "size") and isinstance(size, str) and re.fullmatch(r"\d{1,4}", size):
            return int(size)
    return 0


def _flattened(member: Member) -> list[Member]:
    """An object's members, with those of the objects within it, unless they map words to their places."""
    value = member.value
    if not isinstance(value, dict):
        return [member]
    members: list[Member] = []
    for inner in map(Member._make, value.items()):
        holds_parts = (
            isinstance(inner.value, dict)
            and inner.name != EXPECT.name
            and "word" not in inner.name
            and not is_grid(inner)
        )
        members += _flattened(inner) if holds_parts and not KEY_NAMES.search(inner.name) else [inner]
    return members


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
        _take_words(rest, lattice, draft)
        draft.how_read = (
            f"a grid of {lattice.size[0]}×{lattice.size[1]}, and {counted(len(draft.words), 'word')}"
        )
    titles = [member for name in ("title", "puzzle", "name") for member in rest if member.name == name]
    if titles and (isinstance(titles[0].value, str) or titles[0].name == "title"):
        draft.title = text_in(titles[0].value, titles[0].key)
        rest.remove(titles[0])
    # Another program's file may use the name of a setting for something else.
    is_foreign = any(member.name not in guide.settings() for member in rest)
    for member in rest:
        if not _take_setting(member, lattice, draft, is_foreign) and len(draft.warnings) < _MOST_WARNINGS:
            advice = did_you_mean(member.name, [*_GRID_KEYS, "words", "title", *guide.settings()])
            is_near = advice.endswith("?") and member.name not in guide.settings()
            draft.warn(f"the key {quoted(member.key)} is ignored" + f"; {advice}" * is_near)
    if lattice is None and not draft.needs_no_grid:
        raise PuzzleError(_NO_GRID)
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
    width = _stated_width(members)
    lattices = {}
    for at, member in enumerate(members):
        if member in named if named else is_grid(member, width):
            if not (rows := rows_in(member, width)):
                raise PuzzleError(f"the JSON has no grid under {quoted(member.key)}; write a list of rows")
            lattices[at] = Lattice(rows, (), Form.SOLID)
    if not lattices:
        return None

    def score(at: int) -> float:
        others = (each for place, each in enumerate(members) if place != at)
        found = max((best_list(each, lattices[at].sightings)[0] for each in others), default=0)
        return found + 10 * bool(vocabulary.GRID.fullmatch(members[at].name)) - lattices[at].english

    best = max(lattices, key=score) if len(lattices) > 1 else next(iter(lattices))
    del members[best]
    return lattices[best]


def _take_words(members: list[Member], lattice: Lattice, draft: Draft) -> None:
    """Those that are named so, or else the list that is most in the grid."""
    sightings = lattice.sightings
    named = [member for member in members if member.name in _WORD_KEYS]
    for member in named:
        draft.add_words(named_words(member, sightings))
        draft.notation = "exercism" if member.name == "wordstosearchfor" else draft.notation
        members.remove(member)
    if named:
        return
    scores = []
    for member in members:
        evidence, words = best_list(member, sightings)
        is_named = "word" in member.name or vocabulary.WORDS.fullmatch(member.name.replace("-", " "))
        is_key = KEY_NAMES.search(member.name.replace("keyword", ""))
        is_copy = [len(word) for word in words] == list(map(len, lattice.rows)) and lattice.size[1] > 3
        if (
            words
            and not (is_copy and is_key)
            and (is_named or (evidence >= CONVINCING and not isinstance(member.value, str)))
        ):
            scores.append((evidence + 50 * bool(is_named) - 100 * bool(is_key), words, member))
    if scores:
        _, words, member = max(scores, key=lambda score: score[0])
        draft.add_words(words)
        members.remove(member)


def _take_setting(member: Member, lattice: Lattice | None, draft: Draft, is_foreign: bool) -> bool:
    """Whether the member has been used."""
    (key, value), setting = member, draft.guide.settings().get(member.name)
    if lattice and member.name in (*_WIDTH_KEYS, "size", "rows", "height"):
        return True
    if setting is None:
        return False
    try:
        if isinstance(value, dict):
            draft.add_setting(key, {text_in(field, key): number for field, number in value.items()})
        elif isinstance(value, list):
            draft.add_setting(key, [text_in(item, key) for item in value])
        else:
            draft.add_setting(key, value if isinstance(value, bool) else text_in(value, key))
    except PuzzleError:
        is_meant = isinstance(value, str) and is_meant_as(setting, key, value)
        if setting is EXPECT or (not is_foreign and (is_meant or isinstance(value, bool))):
            raise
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
            words += named_words(member, Sightings(None))
    return words
