"""A record as JSON."""

from __future__ import annotations

import json

from solvers.model.record import Record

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
