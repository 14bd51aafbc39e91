"""JSON and code as lines: each named value is one line, and each object that has a grid is a page."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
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
from solvers.reading.words import SAMPLE, check_count, entries

_GRID_KEYS = ("grid", "board", "puzzle")
_WORD_KEYS = ("words", "word", "words to search for", "str")
_TEXT_KEYS = ("word", "text", "letter", "char", "character", "value", "answer", "name")
_PLACE_KEYS = (("row", "col"), ("row", "column"), ("r", "c"), ("y", "x"))
_TITLE_KEYS = ("title", "puzzle", "name")
_WIDTH_KEYS = ("width", "cols", "columns", "size")
_SIDE_KEYS = (*_WIDTH_KEYS, "height", "rows")
_OF_A_KEY = re.compile(r"\b(?:solutions?|solved|answers?|key|expected|found|mask)\b")
_UNPRINTABLE = re.compile(r"[\0-\x08\n-\x1f\ud800-\udfff]")
_SHORTEST_RUN = 16  # letters: a string of fewer is a word, and no grid


class _Named(NamedTuple):
    key: str
    value: Value
    number: int | None = None  # of its line, in code

    @property
    def name(self) -> str:
        return name_of(self.key)

    @property
    def is_code(self) -> bool:
        return self.number is not None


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
    name, value, _ = assignment
    if isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
        lines = lines_of_json([value], name, guide)
        if any(line.table and line.member and line.member.key != name for line in lines):
            return lines  # each object is a puzzle
    members = list(_flattened(_Named(*assignment)))
    return [_line(each._replace(number=assignment.line), 0, guide) for each in members]


def _gathered(named: _Named, pages: list[list[_Named]], guide: Guide) -> list[_Named]:
    """Adds a page for each puzzle within a value, and gives the members that belong to none."""
    guide.deadline.check()
    if _is_grid(named):
        pages.append([named])
        return []
    if isinstance(named.value, dict):
        return _gathered_from_object(named.key, named.value, pages, guide)
    items, before = named.value if isinstance(named.value, list) else [], len(pages)
    if len(items) == 2 and not isinstance(items[0], str) and _is_grid(_Named("", items[0])):
        pages.append([_Named("", item) for item in items])  # a grid and its words
    else:
        for item in items:
            if isinstance(item, dict | list) or named.key.endswith(("boards", "grids")):
                _gathered(_Named("grid", item), pages, guide)
    return [named] if len(pages) == before else []


def _gathered_from_object(
    key: str, value: dict[str, Value], pages: list[list[_Named]], guide: Guide
) -> list[_Named]:
    """It is one puzzle, or its members may be several, which their keys then name."""
    members = [_Named(*item) for item in value.items()]
    width = _stated_width(members)
    grids = [each for each in members if _is_grid(each, width)]
    if grids and (len(grids) < 3 or any(each.name in _GRID_KEYS for each in grids)):
        pages.append(list(_flattened(_Named(key, value))))
        return []
    outer, inner = list[_Named](), dict[str, list[list[_Named]]]()
    for member in members:
        before = len(pages)
        outer += [member] if _is_whole(member) else _gathered(member, pages, guide)
        if len(pages) > before:
            inner[member.key] = pages[before:]
    for name, own in inner.items() if len(inner) > 1 else ():
        for page in own:
            page.append(_Named("name", name))
    return list(_flattened(_Named(key, {each.key: each.value for each in outer} if inner else value)))


def _flattened(named: _Named) -> Iterator[_Named]:
    """An object's members, with those of the objects within it, unless they map words to their places."""
    if not isinstance(named.value, dict) or _is_grid(named):
        yield named
        return
    for inner in (_Named(*item) for item in named.value.items()):
        yield from [inner] if _is_whole(inner) else _flattened(inner)


def _is_whole(named: _Named) -> bool:
    name = named.name
    return name == "expect" or bool(re.search(r"words?\b(?! ?search)", name) or _OF_A_KEY.search(name))


def _page(members: Sequence[_Named], page: int, guide: Guide) -> list[Line]:
    """A member that is named as the grid or the words leaves the others no such role."""
    width, members = _stated_width(members), [each for each in members if each.value is not None]
    lines = [_line(each, width, guide) for each in members]
    by_name = {each.name: line for each, line in zip(members, lines, strict=True)}
    grid = _named_grid(by_name)
    title = next((by_name[name] for name in _TITLE_KEYS if by_name.get(name, grid) is not grid), None)
    has_words = any(name in by_name for name in _WORD_KEYS)
    for each, line in zip(members, lines, strict=True):
        assert line.member
        line.page, line.table, role = (
            page,
            None if grid and line is not grid else line.table,
            line.member.role,
        )
        if line is title and isinstance(each.value, str):
            line.member = Member(each.key, _text(each.value, each.name), Role.TITLE)
        elif role is Role.GRID:
            line.member = line.member._replace(role=role if line.table else None)
        elif each.name in _SIDE_KEYS and not line.table and any(other.table for other in lines):
            line.member = line.member._replace(role=Role.DIVIDER, lists=())
        elif has_words and each.name not in _WORD_KEYS:
            line.member = line.member._replace(role=None if role is Role.HEADED_WORDS else role, lists=())
    return sorted(lines, key=lambda line: (line is not title, not line.table))


def _named_grid(by_name: Mapping[str, Line]) -> Line | None:
    """It is at fault if there is both a grid and a board."""
    grids = [by_name[name] for name in _GRID_KEYS if name in by_name and by_name[name].table]
    if len(grids) > 1 and grids[1] is not by_name.get("puzzle"):
        assert grids[0].table and grids[1].member
        cause = f"the JSON has a second grid, under {quoted(grids[1].member.key)}; keep one"
        grids[0].table = grids[0].table._replace(fault=cause)
    return grids[0] if grids else None


def _line(named: _Named, width: int, guide: Guide) -> Line:
    guide.deadline.check()
    (key, value, number), name = named, named.name
    setting = guide.settings().get(setting_name(key))
    line = Line(f"{key} = {_shown(value)}".encode(errors="replace").decode(), number)
    line.gap = 1
    is_named_grid = GRID.fullmatch(name) or (setting and setting.replaces_grid and isinstance(value, list))
    asked = _Named("grid", value) if is_named_grid and name != "puzzle" else named
    if name in ("grid", "board") or _is_grid(asked, width):
        line.table = _table(named, width)
    if line.table and is_named_grid:
        line.member = Member(key, value, Role.GRID)
    elif name == "title" and isinstance(value, str):
        line.member = Member(key, _text(value, key), Role.TITLE)
    elif name in ("output", "expected") and named.is_code:
        line.member = Member(key, value, Role.OUTPUT)
    elif setting:
        line.member = Member(key, _for_a_setting(value, key), Role.SETTING)
    else:
        line.member = _as_words(named)
    return line


def _as_words(named: _Named) -> Member:
    """Its name may promise that it is the list. Any other array may still prove to be."""
    (key, value, _), name = named, named.name
    lists, fault = _lists(value, key, is_text_a_list=not named.is_code or name.endswith("s"))
    is_about_words = ("word" in name or ABOUT_WORDS.fullmatch(name)) and not _OF_A_KEY.search(name)
    if name in _WORD_KEYS or (is_about_words and lists and _are_words(lists[0])):
        return Member(key, value, Role.HEADED_WORDS, lists, fault)
    return Member(key, value, None, () if isinstance(value, str) else lists, fault)


def _are_words(entries: Sequence[str]) -> bool:
    sample = entries[:SAMPLE]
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
    name, value = named.name, named.value
    if ("word" in name and not re.search("search|grid|board|matrix", name)) or _OF_A_KEY.search(name):
        return False
    rows, *_, fault = _table(named, width)
    if fault:
        return False
    if GRID.fullmatch(name):
        return name != "puzzle" or len(rows) > 1 or len(rows[0]) >= _SHORTEST_RUN
    if isinstance(value, str) and value.isalpha() and len(value) < _SHORTEST_RUN:
        return False
    # In code, an array of arrays is a grid even if it is small or damaged.
    is_nested = named.is_code and isinstance(value, list) and isinstance(value[0], list)
    is_even = len(set(map(len, rows))) == 1 or (named.is_code and isinstance(rows[0], list))
    has_letters = any(tile.isalpha() for row in rows[:SAMPLE] for tile in row[:SAMPLE])
    return has_letters and is_even and min(len(rows), len(rows[0])) >= (2 if is_nested else 3)


def _table(named: _Named, width: int) -> Table:
    key, value, number = named
    items = value if isinstance(value, list) else []
    try:
        rows, are_apart = _rows(_as_array(value), key)
    except PuzzleError as error:
        return Table([], fault=str(error))
    if not (rows and all(rows)):
        in_json = f"the JSON has no grid under {quoted(key)}; write a list of rows"
        return Table(rows, fault="the grid has no rows" if named.is_code else in_json)
    if len(rows) == 1 and not (named.is_code and len(items) == 1):
        count, side = len(rows[0]), width or isqrt(len(rows[0]))
        if side > 2 and (count % side == 0 if width else count == side * side):
            rows = folded(rows[0], side)
    if number is None:
        return Table(rows, are_apart)
    numbers = [(item.line if isinstance(item, Items) else None) or number for item in items]
    return Table(rows, are_apart, numbers if len(numbers) == len(rows) else [number] * len(rows))


def _as_array(value: Value) -> Value:
    """Rows may be numbered members, objects around their cells, or cells that each give their place."""
    if isinstance(value, dict) and value and all(re.fullmatch(r"(?i:row|r)?[ _]?\d+", key) for key in value):
        value = list(value.values())
    items = [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
    for down, across in _PLACE_KEYS if items else ():
        if all(re.fullmatch(r"\d{1,4} \d{1,4}", f"{item.get(down)} {item.get(across)}") for item in items):
            placed = {(int(str(item[down])), int(str(item[across]))): item for item in items}
            return [[placed[at] for at in row] for _, row in groupby(sorted(placed), lambda at: at[0])]
    keys = {tuple(key for key in item if not str(item[key]).isdecimal()) for item in items[:SAMPLE]}
    if len(keys) == 1 and len(only := keys.pop()) == 1 and name_of(only[0]) not in _GRID_KEYS:
        return [item.get(only[0]) for item in items]
    return value


def _rows(value: Value, key: str) -> tuple[Rows, bool]:
    """And whether their tiles stand apart. Raises PuzzleError if a cell is no text."""
    if isinstance(value, str):
        texts = [_text(line, key) for line in value.strip().splitlines()]
        on_line = rows_on_line(texts[0]) if len(texts) == 1 else ([], False)
        return on_line if on_line[0] else rows_of_strings(texts)
    if not isinstance(value, list) or not value:
        return [], False
    arrays = [row for row in value if isinstance(row, list)]
    if len(arrays) == len(value):
        rows = [_cells(row, key) for row in arrays]
        if all(could_be_tile(cell or GAP) for row in rows[:2] for cell in row[:SAMPLE]):
            return rows, True
        return rows_of_strings([row[0] for row in rows]) if set(map(len, rows)) == {1} else ([], False)
    if arrays and (strays := [row for row in value if isinstance(row, str)]):
        cause = f"{quoted(strays[0])} stands between the rows of the grid"
        raise PuzzleError(f"{cause}; put each row in brackets")
    texts = [_text(_text_within(row), key) for row in value]
    if drawn := _drawn([normalised(row) for row in value if isinstance(row, str)], len(value)):
        return drawn, False
    is_run = len(texts) > 8 and all(map(could_be_tile, texts)) and len(texts[0]) + len(texts[1]) < 4
    return ([texts], True) if is_run else rows_of_strings(texts)


def _drawn(texts: Sequence[str], height: int) -> Rows:
    """Strings of one length are a shape, if some of them start or end with a gap."""
    if len(texts) != height or len(set(map(len, texts))) > 1 or not texts[0]:
        return []
    gaps_at_edges = [sum(text[edge] == GAP for text in texts) for edge in (0, -1)]
    if not 0 < max(gaps_at_edges) < height or not all(map(str.isprintable, texts)):
        return []
    return texts if any(text[1::2].strip() for text in texts) else [text[::2] for text in texts]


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
        try:
            lists.append(_texts(items, key))
        except PuzzleError as error:
            faults.append(str(error))
    worded = [words for words in lists if any(len(word) > 1 and word[0].isalpha() for word in words[:SAMPLE])]
    return worded or lists[:1], "" if lists or not faults else faults[0]


def _texts(items: Sequence[Value], key: str) -> list[str]:
    plain = [word for word in items if isinstance(word, str) and word.isascii() and word.isalnum()]
    return plain if len(plain) == len(items) else list(filter(None, (_text(word, key) for word in items)))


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
        for key in list(value[0])[:SAMPLE]:
            yield [item.get(key) for item in value if isinstance(item, dict)]
    else:
        yield [item[0] if isinstance(item, list) and item else item for item in value]
