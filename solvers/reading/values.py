"""JSON and code as lines: each named value is one line, and each object that has a grid is a page."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import count, groupby
from math import isqrt
from typing import NamedTuple

from solvers.formats.code import Assignment, Items, Value
from solvers.model.errors import PuzzleError, quoted
from solvers.model.letters import GAP, normalised
from solvers.model.puzzle import Guide
from solvers.model.settings import setting_name
from solvers.reading.labels import ABOUT_WORDS, GRID, name_of
from solvers.reading.lines import Line, Member, Role, Rows, Table
from solvers.reading.rows import could_be_tile, folded, rows_of_strings, rows_on_line
from solvers.reading.words import check_count, entries

_GRID_KEYS = ("grid", "board", "puzzle")
_WORD_KEYS = ("words", "word", "words to search for", "str")
_TEXT_KEYS = ("word", "text", "letter", "char", "character", "value", "answer", "name")
_PLACE_KEYS = (("row", "col"), ("row", "column"), ("r", "c"), ("y", "x"))
_WIDTH_KEYS, _HEIGHT_KEYS = ("width", "cols", "columns", "size"), ("height", "rows")
_OF_A_KEY = re.compile(r"\b(?:solutions?|solved|answers?|key|expected|found|mask)\b")
_UNPRINTABLE = re.compile(r"[\0-\x08\n-\x1f\ud800-\udfff]")
_SAMPLE = 24


class _Named(NamedTuple):
    key: str
    value: Value
    number: int | None = None


def lines_of_json(documents: Sequence[Value], name: str, guide: Guide) -> list[Line]:
    """What stands outside the puzzles comes first, so that it holds for them all. Raises PuzzleError."""
    pages: list[list[_Named]] = [[]]
    for document in documents:
        pages[0] += _gathered(_Named(name, document), pages, guide)
    if len(pages) == 2:
        pages = [[*pages[1], *(each for each in pages[0] if each.key not in {own.key for own in pages[1]})]]
    return [line for page, members in enumerate(pages) for line in _page(members, page, guide)]


def lines_of_assignment(assignment: Assignment, guide: Guide) -> list[Line]:
    """Raises PuzzleError."""
    members = list(_flattened(_Named(*assignment)))
    return [_line(each._replace(number=assignment.line), 0, guide) for each in members]


def _gathered(named: _Named, pages: list[list[_Named]], guide: Guide) -> list[_Named]:
    """Adds a page for each puzzle within a value, and gives the members that belong to none."""
    guide.deadline.check()
    key, value, _ = named
    if isinstance(value, list) and not _is_grid(named):
        if len(value) == 2 and _is_grid(_Named("", value[0])) and not isinstance(value[0], str):
            pages.append([_Named("", value[0]), _Named("", value[1])])
            return []
        before = len(pages)
        items = [item for item in value if isinstance(item, dict | list) or key.endswith(("boards", "grids"))]
        for item in items:
            _gathered(_Named("grid", item), pages, guide)
        return [named] if len(pages) == before else []
    if not isinstance(value, dict) or _is_grid(named):
        pages += [[named]] * _is_grid(named)
        return [named] * (not _is_grid(named))
    members = [_Named(*item) for item in value.items()]
    grids = [each for each in members if _is_grid(each, _stated_width(members))]
    if grids and (len(grids) < 3 or any(name_of(each.key) in _GRID_KEYS for each in grids)):
        pages.append(list(_flattened(named)))
        return []
    outer, inner = [], {}
    for member in members:
        before = len(pages)
        outer += [member] if _is_whole(member) else _gathered(member, pages, guide)
        inner |= {member.key: pages[before:]} if pages[before:] else {}
    for name, own in inner.items() if len(inner) > 1 else ():
        for page in own:
            page.append(_Named("name", name))
    return (
        list(_flattened(_Named(key, {each.key: each.value for each in outer})))
        if inner
        else list(_flattened(named))
    )


def _flattened(named: _Named) -> Iterator[_Named]:
    """An object's members, with those of the objects within it, unless they map words to their places."""
    if not isinstance(named.value, dict) or _is_grid(named):
        yield named
        return
    for inner in (_Named(*item) for item in named.value.items()):
        yield from [inner] if _is_whole(inner) else _flattened(inner)


def _is_whole(named: _Named) -> bool:
    name = name_of(named.key)
    return name == "expect" or bool(re.search(r"words?\b(?! ?search)", name) or _OF_A_KEY.search(name))


def _page(members: Sequence[_Named], page: int, guide: Guide) -> list[Line]:
    """A member that is named as the grid or the words leaves the others no such role."""
    width = _stated_width(members)
    lines = [_line(each, width, guide) for each in members if each.value is not None]
    by_name = {name_of(line.member.key): line for line in lines if line.member}
    grids = [by_name[name] for name in _GRID_KEYS if name in by_name and by_name[name].table]
    if len(grids) > 1 and grids[1] is not by_name.get("puzzle"):
        assert grids[0].table and grids[1].member
        cause = f"the JSON has a second grid, under {quoted(grids[1].member.key)}; keep one"
        grids[0].table = grids[0].table._replace(fault=cause)
    has_words = any(name in by_name for name in _WORD_KEYS)
    titles = [
        by_name[name]
        for name in ("title", "puzzle", "name")
        if name in by_name and by_name[name] not in grids[:1]
    ]
    for line in lines:
        assert line.member
        line.page, name = page, name_of(line.member.key)
        if grids and line is not grids[0]:
            line.table = None
        if line in titles[:1] and isinstance(line.member.value, str):
            line.member = Member(line.member.key, _text(line.member.value, name), Role.TITLE)
        elif line.member.role is Role.GRID and not line.table:
            line.member = line.member._replace(role=None)
        elif name in (*_WIDTH_KEYS, *_HEIGHT_KEYS) and not line.table and any(each.table for each in lines):
            line.member = line.member._replace(role=Role.DIVIDER, lists=())
        elif has_words and name not in _WORD_KEYS and line.member.role is not Role.GRID:
            line.member = line.member._replace(
                lists=(), role=None if line.member.role is Role.HEADED_WORDS else line.member.role
            )
    return sorted(lines, key=lambda line: (line not in titles[:1], not line.table))


def _line(named: _Named, width: int, guide: Guide) -> Line:
    guide.deadline.check()
    key, value, number = named
    name, setting = name_of(key), guide.settings().get(setting_name(key))
    line = Line(f"{key} = {_shown(value)}".encode(errors="replace").decode(), number)
    line.gap = 1
    is_named_grid = GRID.fullmatch(name) or (setting and setting.replaces_grid and isinstance(value, list))
    is_named_words = "word" in name or ABOUT_WORDS.fullmatch(name)
    if _is_grid(_Named("grid", value) if is_named_grid and name != "puzzle" else named, width) or (
        name in _GRID_KEYS[:2]
    ):
        line.table = _table(named, width)
    if line.table and is_named_grid:
        line.member = Member(key, value, Role.GRID)
    elif name == "title" and isinstance(value, str):
        line.member = Member(key, _text(value, key), Role.TITLE)
    elif name in ("output", "expected") and number:
        line.member = Member(key, value, Role.OUTPUT)
    elif setting:
        line.member = Member(key, _for_a_setting(value, key), Role.SETTING)
    else:
        lists, fault = _lists(value, key, is_text_a_list=number is None or name.endswith("s"))
        is_list = name in _WORD_KEYS or (
            is_named_words and lists and _are_words(lists[0]) and not _OF_A_KEY.search(name)
        )
        line.member = Member(
            key,
            value,
            Role.HEADED_WORDS if is_list else None,
            lists if is_list or not isinstance(value, str) else (),
            fault,
        )
    return line


def _are_words(entries: Sequence[str]) -> bool:
    sample = entries[:_SAMPLE]
    return 2 * sum(re.sub("[ '’-]", "", entry).isalpha() for entry in sample) > len(sample)


def _shown(value: Value) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_shown, value[:9]))}{', …' * (len(value) > 9)}]"
    return "{…}" if isinstance(value, dict) else str(value)[:200]


def _for_a_setting(value: Value, key: str) -> object:
    if isinstance(value, dict):
        return {_text(field, key): number for field, number in value.items()}
    return _text(value, key) if isinstance(value, str) else value


def _stated_width(members: Sequence[_Named]) -> int:
    for key, value, _ in members:
        size = value[-1] if key == "size" and isinstance(value, list) and value else value
        if key.lower() in _WIDTH_KEYS and isinstance(size, str) and re.fullmatch(r"\d{1,4}", size):
            return int(size)
    return 0


# A value as a grid


def _is_grid(named: _Named, width: int = 0) -> bool:
    """Under any other name than a grid's, it must be a rectangle of letters."""
    name = name_of(named.key)
    if ("word" in name and not re.search("search|grid|board|matrix", name)) or _OF_A_KEY.search(name):
        return False
    rows, *_, fault = _table(named, width)
    if fault or not rows:
        return False
    if GRID.fullmatch(name):
        return len(rows) > 1 or name != "puzzle" or len(rows[0]) > 15
    is_one_word = isinstance(named.value, str) and named.value.isalpha() and len(named.value) < 16
    has_letters = any(tile.isalpha() for row in rows[:_SAMPLE] for tile in row[:_SAMPLE])
    is_even = len(set(map(len, rows))) == 1 or (named.number is not None and isinstance(rows[0], list))
    return (
        min(len(rows), len(rows[0]))
        > 2
        - (named.number is not None and isinstance(named.value, list) and isinstance(named.value[0], list))
        and has_letters
        and is_even
        and not is_one_word
    )


def _table(named: _Named, width: int) -> Table:
    key, value, number = named
    try:
        rows, are_apart = _rows(_as_array(value), key)
    except PuzzleError as error:
        return Table([], fault=str(error))
    if len(rows) == 1 and (side := width or isqrt(len(rows[0]))) > 2 and len(rows[0]) % side == 0:
        is_one_row = isinstance(value, list) and len(value) == 1 and number is not None
        rows = folded(rows[0], side) if (width or side * side == len(rows[0])) and not is_one_row else rows
    own = (
        [each.line if isinstance(each, Items) else number for each in value]
        if isinstance(value, list)
        else []
    )
    numbers = (own if len(own) == len(rows) else [number] * len(rows)) if number else ()
    fault = (
        ""
        if rows and all(rows)
        else "the grid has no rows"
        if number
        else f"the JSON has no grid under {quoted(key)}; write a list of rows"
    )
    return Table(rows, are_apart, numbers, fault=fault)


def _as_array(value: Value) -> Value:
    """Rows may be numbered members, objects around their cells, or cells that each give their place."""
    if isinstance(value, dict) and value and all(re.fullmatch(r"(?i:row|r)?[ _]?\d+", key) for key in value):
        value = list(value.values())
    items = [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
    for down, across in _PLACE_KEYS if items else ():
        if all(re.fullmatch(r"\d{1,4} \d{1,4}", f"{item.get(down)} {item.get(across)}") for item in items):
            placed = {(int(str(item[down])), int(str(item[across]))): item for item in items}
            return [[placed[at] for at in row] for _, row in groupby(sorted(placed), lambda at: at[0])]
    lettered = [
        [key for key, inner in item.items() if not str(inner).isdecimal()] for item in items[:_SAMPLE]
    ]
    if items and all(keys == lettered[0] for keys in lettered) and len(lettered[0]) == 1:
        [key] = lettered[0]
        return value if name_of(key) in _GRID_KEYS else [item.get(key) for item in items]
    return value


def _rows(value: Value, key: str) -> tuple[Rows, bool]:
    """And whether their tiles stand apart. Raises PuzzleError if a cell is no text."""
    if isinstance(value, str):
        texts = [_text(line, key) for line in value.strip().splitlines()]
        on_line = rows_on_line(texts[0]) if len(texts) == 1 else ([], False)
        return on_line if on_line[0] else rows_of_strings(texts)
    if not isinstance(value, list) or not value:
        return [], False
    if all(isinstance(row, list) for row in value):
        rows = [_cells(row, key) for row in value if isinstance(row, list)]
        if all(could_be_tile(cell or GAP) for row in rows[:2] for cell in row[:_SAMPLE]):
            return rows, True
        return rows_of_strings([row[0] for row in rows]) if set(map(len, rows)) == {1} else ([], False)
    if any(isinstance(row, list) for row in value) and (
        strays := [row for row in value if isinstance(row, str)]
    ):
        raise PuzzleError(
            f"{quoted(strays[0])} stands between the rows of the grid; put each row in brackets"
        )
    texts = [_text(_text_within(row), key) for row in value]
    is_run = len(texts) > 8 and all(map(could_be_tile, texts)) and len(texts[0]) + len(texts[1]) < 4
    return ([texts], True) if is_run else rows_of_strings(texts)


def _cells(row: list[Value], key: str) -> Sequence[str]:
    letters = [cell for cell in row if isinstance(cell, str) and len(cell) == 1]
    if len(letters) == len(row) and (joined := "".join(letters)).isascii() and joined.isalpha():
        return joined
    return [GAP if cell == GAP else "" if cell is None else _text(_text_within(cell), key) for cell in row]


def _text_within(value: Value) -> Value:
    """What an object such as {"word": "ELF", "row": 1} stands for."""
    if not isinstance(value, dict):
        return value
    names = {key.lower(): inner for key, inner in value.items() if isinstance(inner, str)}
    return next((names[name] for name in _TEXT_KEYS if name in names), value)


def _text(value: Value, key: str) -> str:
    """A string, as clean as the text of a file: an escape can spell anything. Raises PuzzleError."""
    if not isinstance(value, str):
        raise PuzzleError(f"there is {quoted(_shown(value))} under {quoted(key)}, where a string belongs")
    if not value.isprintable() and _UNPRINTABLE.search(value):
        raise PuzzleError(f"there is {quoted(value)} under {quoted(key)}, which is not printable text")
    return normalised(value).strip()


# A value as words


def _lists(value: Value, key: str, is_text_a_list: bool) -> tuple[list[list[str]], str]:
    """Each way to take words from it; or else why there is none."""
    lists, faults = [], []
    for items in _columns(value, is_text_a_list):
        check_count(len(items), None)
        plain = [word for word in items if isinstance(word, str) and word.isascii() and word.isalnum()]
        try:
            lists.append(
                plain
                if len(plain) == len(items)
                else list(filter(None, (_text(word, key) for word in items)))
            )
        except PuzzleError as error:
            faults.append(str(error))
    worded = [
        words for words in lists if any(len(word) > 1 and word[0].isalpha() for word in words[:_SAMPLE])
    ]
    return worded or lists[:1], "" if lists or not faults else faults[0]


def _columns(value: Value, is_text_a_list: bool) -> Iterator[Sequence[Value]]:
    if isinstance(value, str):
        yield entries(value.strip().replace("\n", ",")) if is_text_a_list else [value]
    elif isinstance(value, dict):
        yield list(value)
        yield [item for inner in value.values() for item in (inner if isinstance(inner, list) else [inner])]
        yield list(map(_text_within, value.values()))
    elif not isinstance(value, list):
        yield [value]
    elif value and isinstance(value[0], dict):
        yield list(map(_text_within, value))
        for key in list(value[0])[:_SAMPLE]:
            yield [item.get(key) for item in value if isinstance(item, dict)]
    else:
        yield [item[0] if isinstance(item, list) and item else item for item in value]
