"""One member of a JSON object, read as a grid or as a list of words."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from math import isqrt
from typing import NamedTuple

from solvers.formats.json_values import Value
from solvers.model.errors import PuzzleError, quoted
from solvers.model.letters import GAP, normalised
from solvers.model.settings import setting_name
from solvers.reading import vocabulary
from solvers.reading.lattice import folded
from solvers.reading.one_line import rows_of_strings, rows_on_line
from solvers.reading.rows import could_be_tile
from solvers.reading.tiles import Rows, misfits
from solvers.reading.words import check_count, entries, split_by_evidence
from solvers.search.sightings import SAMPLE, Sightings

_TEXT_KEYS = ("word", "text", "letter", "char", "character", "value", "answer", "name")
KEY_NAMES = re.compile(r"solution|solved|answer|key|expected|found|mask")
_UNPRINTABLE = re.compile(r"[\0-\x08\n-\x1f\ud800-\udfff]")
_PLACE_KEYS = (("row", "col"), ("row", "column"), ("r", "c"), ("y", "x"))


class Member(NamedTuple):
    key: str
    value: Value

    @property
    def name(self) -> str:
        return setting_name(self.key)


def is_grid(member: Member, width: int = 0) -> bool:
    is_named = vocabulary.GRID.fullmatch(member.name) is not None
    lists_words = "word" in member.name and not re.search("search|grid|board|matrix", member.name)
    if lists_words or KEY_NAMES.search(member.name):
        return False
    try:
        rows = rows_in(member, width)
    except PuzzleError:
        return False
    if is_named:
        return len(rows) > 1 or (len(rows) == 1 and (member.name != "puzzle" or len(rows[0]) > 15))
    has_letters = any(tile.isalpha() for row in rows[:SAMPLE] for tile in row)
    is_one_word = isinstance(member.value, str) and member.value.isalpha() and len(member.value) < 16
    return len(rows) > 2 and len(rows[0]) > 2 and has_letters and not misfits(rows) and not is_one_word


def _as_array(value: Value) -> Value:
    """Rows may be numbered members, objects around their cells, or cells that each give their place."""
    if isinstance(value, dict) and value and all(re.fullmatch(r"(?i:row|r)?[ _]?\d+", key) for key in value):
        value = list(value.values())
    if not isinstance(value, list) or not value or not isinstance(value[0], dict):
        return value
    items = [item for item in value if isinstance(item, dict)]
    if all(
        len(item) == 1 and not vocabulary.GRID.fullmatch(min(item).replace("letters", "")) for item in items
    ):
        return [next(iter(item.values())) for item in items]
    for down, across in _PLACE_KEYS:
        if all(re.fullmatch(r"\d{1,4} \d{1,4}", f"{item.get(down)} {item.get(across)}") for item in items):
            placed = {(int(str(item[down])), int(str(item[across]))): item for item in items}
            return [[placed[at] for at in row] for _, row in groupby(sorted(placed), lambda at: at[0])]
    return value


def rows_in(member: Member, width: int) -> Rows:
    """Raises PuzzleError if a cell is no text."""
    key, value = member.key, _as_array(member.value)
    if isinstance(value, str):
        lines = [text_in(line, key) for line in value.strip().splitlines()]
        rows = (len(lines) == 1 and rows_on_line(lines[0])) or rows_of_strings(lines)
        if (
            not rows
            and len(lines) == 1
            and (words := rows_of_strings(lines[0].split()))
            and not misfits(words)
        ):
            rows = words
    elif not isinstance(value, list) or not value:
        return []
    elif all(isinstance(row, list) for row in value):
        rows = [_cells(row, key) for row in value if isinstance(row, list)]
        if not all(could_be_tile(cell) for row in rows[:2] for cell in row[:SAMPLE]):
            return rows_of_strings([row[0] for row in rows]) if set(map(len, rows)) == {1} else []
    else:
        texts = [text_in(_text_within(row), key) for row in value]
        is_run = len(texts) > 8 and all(map(could_be_tile, texts)) and len(texts[0]) + len(texts[1]) < 4
        rows = [texts] if is_run else rows_of_strings(texts)
    if len(rows) == 1 and (side := width or isqrt(len(rows[0]))) > 2 and len(rows[0]) % side == 0:
        return folded(rows[0], side) if width or side * side == len(rows[0]) else rows
    return rows


def _cells(row: list[Value], key: str) -> Sequence[str]:
    letters = [cell for cell in row if isinstance(cell, str) and len(cell) == 1]
    if len(letters) == len(row) and (joined := "".join(letters)).isascii() and joined.isalpha():
        return joined
    return [(cell is not None and text_in(_text_within(cell), key)) or GAP for cell in row]


def _text_within(value: Value) -> Value:
    """What an object such as {"word": "ELF", "row": 1} stands for."""
    if not isinstance(value, dict):
        return value
    names = {key.lower(): inner for key, inner in value.items() if isinstance(inner, str)}
    return next((names[name] for name in _TEXT_KEYS if name in names), value)


def text_in(value: Value, key: str) -> str:
    """A string, as clean as the text of a file: an escape can spell anything."""
    if not isinstance(value, str):
        raise PuzzleError(f"the JSON has {quoted(str(value))} under {quoted(key)}, where a string belongs")
    if not value.isprintable() and _UNPRINTABLE.search(value):
        raise PuzzleError(f"the JSON has {quoted(value)} under {quoted(key)}, which is not printable text")
    return normalised(value).strip()


def named_words(member: Member, sightings: Sightings) -> Sequence[str]:
    key, value = member
    if isinstance(value, str):
        return split_by_evidence(entries(text_in(value.replace("\n", ","), key)), sightings)
    if isinstance(value, list) and not any(isinstance(item, dict | list) for item in value):
        check_count(len(value), None)
        texts = [word for word in value if isinstance(word, str) and word.isascii() and word.isalnum()]
        return (
            texts if len(texts) == len(value) else list(filter(None, (text_in(word, key) for word in value)))
        )
    if not (words := best_list(member, sightings)[1]) and value:
        text_in(value, key)
    return words


def best_list(member: Member, sightings: Sightings) -> tuple[float, Sequence[str]]:
    """The likeliest way to read a value as words, and the evidence for it."""
    scored: list[tuple[float, Sequence[str]]] = []
    for texts in _lists_in(member.value):
        with suppress(PuzzleError):
            words = list(filter(None, (text_in(text, member.key) for text in texts)))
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
