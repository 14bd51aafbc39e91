"""What was read from a document or a picture, as a puzzle file for the user to correct and run again."""

from __future__ import annotations

from binascii import crc32
from collections.abc import Iterator

from solvers.model.errors import printable
from solvers.model.phrasing import place
from solvers.model.record import Record, Verdict, verdicts_in

_FIRST_LINE = "// Read by gridsolve ({:08x}). Correct this file, and run it.\n"


def transcript_of(record: Record) -> bytes:
    """Empty for a text file."""
    verdicts = [verdict for verdict in verdicts_in(record) if "transcription" in verdict]
    text = "".join(f"{printable(line)}\n" for verdict in verdicts for line in _lines(verdict))
    return _signed(text.encode()) if text else b""


def is_as_written(transcript: bytes) -> bool:
    """Its first line has a checksum of the rest, which shows whether the user has changed it."""
    return transcript == _signed(transcript.partition(b"\n")[2])


def _signed(text: bytes) -> bytes:
    return _FIRST_LINE.format(crc32(text)).encode() + text


def _lines(verdict: Verdict) -> Iterator[str]:
    read = verdict["transcription"]
    yield ""
    if verdict["title"]:
        yield f"title: {verdict['title']}"
    for name, value in {**read["settings"], "kind": verdict["kind"]}.items():
        yield f"{name}: {value}"
    for doubt in read["doubts"]:
        yield f"// {place(doubt['cell'])} is read as {doubt['read']}, but may be {' or '.join(doubt['or'])}"
    if read["grid"]:
        yield "Grid:"
        has_gaps = not all(map(all, read["grid"]))
        widest = max(len(tile) for row in read["grid"] for tile in row) if has_gaps else 0
        yield from (" ".join(tile.ljust(widest) for tile in row).rstrip() for row in read["grid"])
    if read["words"]:
        yield from ["", "Words:", *read["words"]]
