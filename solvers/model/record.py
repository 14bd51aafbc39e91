"""The record: all that is known about one input. docs/api.md describes its fields."""

import json
from typing import Any, Literal, TypedDict

FORMAT = 1
WORD_FILE = "word-file"  # among a record's settings if its words came from there
COLLECTION = "collection"  # the kind in the record of a file with several puzzles

Status = Literal["solved", "undecided", "invalid", "failed"]
Cell = list[int]  # [row, column], counted from 0


class PlacedLine(TypedDict):
    start: Cell
    end: Cell
    direction: str


class Mismatch(TypedDict):
    field: str
    expected: object
    got: object


class Problem(TypedDict):
    """Something that is wrong with a puzzle, in its maker's words."""

    sort: str  # by which puzzles are counted, as in "2 with a forbidden word"
    text: str


class _Setup(TypedDict, total=False):
    setup: float  # records from 1.0 lack it


class Seconds(_Setup):
    read: float
    parse: float
    solve: float


DoubtfulCell = TypedDict("DoubtfulCell", {"cell": Cell, "read": str, "or": list[str]})


class Transcription(TypedDict):
    grid: list[list[str]]  # a gap is ""
    words: list[str]
    doubts: list[DoubtfulCell]
    settings: dict[str, str]


class KeptPicture(TypedDict):
    """The part of a picture that holds the grid. Its unit is the step from one cell to the next."""

    jpeg: str  # in base64
    width: float
    height: float
    centres: list[list[list[float] | None]]  # the x and y of each cell, in rows


class ExplainedLine(TypedDict):
    line: int | None
    role: str
    text: str
    words: list[str]  # that were taken from it


class _WhenItApplies(TypedDict, total=False):
    problems: list[Problem]
    remarks: list[str]
    transcription: Transcription
    page: int  # of a PDF, from 1
    picture: KeptPicture | None  # None unless it was asked for


class Verdict(_WhenItApplies):
    """The fields that describe one puzzle."""

    kind: str | None
    title: str | None
    size: list[int] | None
    settings: dict[str, object]
    status: Status
    answer: dict[str, Any] | None  # each kind has a type for its own
    headline: str | None
    mismatches: list[Mismatch]
    error: str | None
    warnings: list[str]


class _WhenStored(TypedDict, total=False):
    explanation: list[ExplainedLine]
    untaken_day: int
    transcript: str
    checksum: str


class Record(Verdict, _WhenStored):
    format: int
    input: str | None
    key: str | None
    engine: str
    cached: bool
    ignored: list[int]
    output: str | None
    seconds: Seconds


def verdicts_in(record: Record) -> list[Verdict]:
    """One for each puzzle of the file."""
    return record["answer"]["puzzles"] if record["kind"] == COLLECTION and record["answer"] else [record]


def lacks_pictures(record: Record) -> bool:
    return any(verdict.get("picture", True) is None for verdict in verdicts_in(record))


def blank_verdict() -> Verdict:
    return {
        "title": None,
        "kind": None,
        "size": None,
        "settings": {},
        "status": "failed",
        "answer": None,
        "headline": None,
        "mismatches": [],
        "error": None,
        "warnings": [],
    }


def blank_record(engine: str, input: str | None = None) -> Record:
    """The order of the fields stays as released, as scripts search the JSON as text."""
    return {
        "format": FORMAT,
        "input": input,
        "key": None,
        "kind": None,
        "title": None,
        "size": None,
        "settings": {},
        "engine": engine,
        "status": "failed",
        "cached": False,
        "answer": None,
        "headline": None,
        "mismatches": [],
        "error": None,
        "warnings": [],
        "ignored": [],
        "output": None,
        "seconds": {"read": 0.0, "parse": 0.0, "solve": 0.0, "setup": 0.0},
    }


# As JSON

_MARK = "\0\ud800"  # stands in for the long list; no file's text or name can hold it
_encode = json.JSONEncoder(check_circular=False).encode


class LongList(list[int]):
    """Millions of numbers, which workers have already written out. `json` would take longer than they did."""

    items_as_json = ""  # without the brackets


def as_json(record: Record) -> str:
    """The same text as `json.dumps` gives.

    >>> scores = LongList([5, 12, 5])
    >>> scores.items_as_json = "5, 12, 5"
    >>> as_json({"answer": {"scores": scores}, "error": None})
    '{"answer": {"scores": [5, 12, 5]}, "error": null}'
    """
    answer = record["answer"] or {}
    for field, value in answer.items():
        if isinstance(value, LongList):
            before, _, after = json.dumps({**record, "answer": {**answer, field: _MARK}}).partition(
                json.dumps(_MARK)
            )
            return "".join([before, "[", value.items_as_json, "]", after])
    return _encode(record)
