"""A puzzle maker's checks: each word is hidden once, and no forbidden word is hidden at all."""

from __future__ import annotations

import os
from collections.abc import Iterable

from solvers.kinds.solution import Question, Solution
from solvers.kinds.wordsearch.answer import Entry, WordSearchAnswer
from solvers.kinds.wordsearch.settings import FORBID, MOVES, ONCE, WRAP
from solvers.model.record import Mismatch


def vet(question: Question, solution: Solution[WordSearchAnswer]) -> None:
    """Adds a mismatch for each word at fault."""
    settings, answer = question.settings, solution.answer
    mismatches: list[Mismatch] = []
    if settings[ONCE] and question.words and settings[MOVES] != "path":
        fewest = 0 if "lines_cut_short" in answer else 1
        mismatches += _mismatches((e for e in answer["words"] if not fewest <= len(e["lines"]) <= 1), 1)
    if forbidden := settings[FORBID]:
        answer["forbidden"], finished = forbidden.found_in(solution.grid, settings[WRAP], question.deadline)
        mismatches += _mismatches(answer["forbidden"], 0)
        solution.decided &= finished
        solution.settings = {**solution.settings, FORBID.name: os.path.basename(forbidden)}
    solution.mismatches = mismatches


def _mismatches(entries: Iterable[Entry], lines: int) -> list[Mismatch]:
    return [
        {"field": f"lines of {entry['word']}", "expected": lines, "got": len(entry["lines"])}
        for entry in entries
    ]
