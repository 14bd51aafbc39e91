"""What was read from a document or a picture, as a puzzle file for the user to correct and run again."""

from __future__ import annotations

from binascii import crc32
from collections.abc import Iterator

from solvers.model.display import place
from solvers.model.errors import printable
from solvers.model.record import Record, Verdict, verdicts_in
from solvers.model.settings import KIND, setting_name

_FIRST_LINE = "// Read by gridsolve ({:08x}). Correct this file, and run it.\n"


def transcript_of(record: Record) -> bytes:
    """Empty for a text file."""
    verdicts = [verdict for verdict in verdicts_in(record) if "transcription" in verdict]
    lines = (line for verdict in verdicts for line in _lines(verdict, is_alone=len(verdicts) == 1))
    text = "".join(f"{printable(line)}\n" for line in lines)
    return _signed(text.encode()) if text else b""


def is_as_written(transcript: bytes) -> bool:
    """Its first line has a checksum of the rest, which shows whether the user has changed it."""
    return transcript == _signed(transcript.partition(b"\n")[2])


def _signed(text: bytes) -> bytes:
    return _FIRST_LINE.format(crc32(text)).encode() + text


def _lines(verdict: Verdict, is_alone: bool) -> Iterator[str]:
    from solvers.reading.quoting import grid_lines, title_line, word_lines  # a text file needs none of it

    read = verdict["transcription"]
    yield ""
    if verdict["title"]:
        yield title_line(verdict["title"])
    elif not is_alone:
        yield "title:"  # shows where the puzzle starts
    yield f"kind: {verdict['kind']}"
    for doubt in read["doubts"]:
        yield f"// {place(doubt['cell'])} is read as {doubt['read']}, but may be {' or '.join(doubt['or'])}"
    yield from grid_lines(read["grid"])
    # Below the grid, as those above the first one would hold for every puzzle.
    settings = {setting_name(name): value for name, value in read["settings"].items()}
    yield from (f"{name}: {value}" for name, value in settings.items() if name != KIND.name)
    yield from word_lines(read["words"], read["grid"])
