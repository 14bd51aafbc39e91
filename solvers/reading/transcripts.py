"""What was read from a document or a picture, as a puzzle file for the user to correct and run again."""

from __future__ import annotations

import json
import re
from binascii import crc32
from collections.abc import Iterator, Sequence

from solvers.model.display import place
from solvers.model.errors import printable
from solvers.model.grid import Grid
from solvers.model.letters import GAP, is_letters
from solvers.model.puzzle import Guide
from solvers.model.record import Verdict
from solvers.model.settings import KIND, setting_name
from solvers.reading.bits import PRINTED_TILES
from solvers.reading.labels import END_MARKS, label_of
from solvers.reading.lines import MARGIN, Line, Rows
from solvers.reading.rows import is_single, rows_in
from solvers.reading.shapes import by_columns, counts_up
from solvers.search.sightings import Sightings

_FIRST_LINE = "// Read by gridsolve ({:08x}). Correct this file, and run it.\n"


def transcript_of(puzzles: Sequence[Verdict], guide: Guide) -> bytes:
    """Empty for a text file. It will be read with this guide."""
    verdicts = [verdict for verdict in puzzles if "transcription" in verdict]
    has_lists, lines = any(verdict["transcription"]["words"] for verdict in verdicts), list[str]()
    for verdict in verdicts:
        lines += _lines(verdict, guide, is_alone=len(verdicts) == 1)
        if has_lists and not verdict["transcription"]["words"]:
            lines += ["", "words = []"]  # or it might share another puzzle's
    text = "".join(f"{printable(line)}\n" for line in lines)
    return _signed(text.encode()) if text else b""


def is_as_written(transcript: bytes) -> bool:
    """Its first line has a checksum of the rest, which shows whether the user has changed it."""
    return transcript == _signed(transcript.partition(b"\n")[2])


def _signed(text: bytes) -> bytes:
    return _FIRST_LINE.format(crc32(text)).encode() + text


def _lines(verdict: Verdict, guide: Guide, is_alone: bool) -> Iterator[str]:
    read = verdict["transcription"]
    yield ""
    if "page" in verdict:
        yield f"// page {verdict['page']}"
    if verdict["title"]:
        yield _title_line(verdict["title"])
    elif not is_alone:
        yield "title:"  # shows where the puzzle starts
    yield f"kind: {verdict['kind']}"
    for doubt in read["doubts"]:
        yield f"// {place(doubt['cell'])} is read as {doubt['read']}, but may be {' or '.join(doubt['or'])}"
    yield from _grid_lines(read["grid"])
    # Below the grid, as those above the first one would hold for every puzzle.
    settings = {setting_name(name): value for name, value in read["settings"].items()}
    yield from (f"{name}: {value}" for name, value in settings.items() if name != KIND.name)
    yield from _word_lines(read["words"], read["grid"], guide)


# Lines that read back as what they were made from


def _title_line(title: str) -> str:
    """
    >>> _title_line("Winter: part 2"), _title_line("*x = [1]*")
    ('title: Winter: part 2', 'title = "*x = [1]*"')
    """
    has_plain_ends = title[0].isalnum() and title[-1] not in "*" + MARGIN
    is_plain = has_plain_ends and title.isprintable() and not re.search("[=<`]", title)
    return f"title: {title}" if is_plain else f"title = {_as_code(title)}"


def _grid_lines(rows: Rows) -> Iterator[str]:
    """A gap is ""."""
    if not rows:
        return
    widest = max(len(tile) for row in rows for tile in row) if not all(map(all, rows)) else 0
    lines = [" ".join(tile.ljust(widest) for tile in row).rstrip() for row in rows]
    if _are_plain(rows) and (not widest or _shows_shape(lines, rows)):
        yield from ["Grid:", *lines]
    else:
        yield from ["grid = [", *(f"    {_as_code([tile or GAP for tile in row])}," for row in rows), "]"]


def _are_plain(rows: Rows) -> bool:
    tiles = {tile for row in rows for tile in row} - {"", *PRINTED_TILES}
    are_letters = all(is_letters(tile) and is_single(tile) for tile in tiles)
    return are_letters and min(len(rows), len(rows[0])) > 2 and not counts_up(rows[0])


def _shows_shape(lines: Sequence[str], rows: Rows) -> bool:
    """A lone gap would be taken for a slip, and an empty row or edge would be lost."""
    seen = [next(iter(rows_in(line).values()), None) for line in lines]
    cells = by_columns([row for row in seen if row]) if all(seen) else []
    return [[tile.strip() for tile in row] for row in cells] == [list(row) for row in rows]


def _word_lines(words: Sequence[str], rows: Rows, guide: Guide) -> Iterator[str]:
    grid = Sightings(Grid.from_transcribed(rows or [[""]]))
    if not all(_is_plain_word(word, grid, guide) for word in words):
        yield from ["", "words = [", *(f"    {_as_code(word)}," for word in words), "]"]
    elif words:
        yield from ["", "Words:", *words]


def _is_plain_word(word: str, grid: Sightings, guide: Guide) -> bool:
    """A phrase that is not in the grid might be split."""
    is_phrase = re.fullmatch(r"[^\W\d_]{2,}(?:[ -][^\W\d_]{2,}){0,3}", word) and grid.bends(word) == 0
    is_spelt = is_phrase or (word.isalpha() and len(word) > 1)
    return bool(is_spelt) and word.upper() not in END_MARKS and label_of(Line(word, None), guide) is None


def _as_code(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    if text.isprintable() and not re.search("[“”„<]", text):
        return text
    return json.dumps(value).replace("<", "\\u003c")
