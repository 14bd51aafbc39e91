"""Checks an answer against what its file or a flag expects."""

from __future__ import annotations

from collections.abc import Mapping

from solvers.kinds.kind import Kind
from solvers.kinds.solution import Answer
from solvers.model.record import Mismatch


def missed(expected: Mapping[str, object], kind: Kind[Answer], answer: Answer) -> list[Mismatch]:
    return [
        {"field": field, "expected": value, "got": got}
        for field, value in expected.items()
        if (got := kind.measure(answer, field, value)) != value
    ]
