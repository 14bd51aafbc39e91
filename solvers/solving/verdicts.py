"""One puzzle's solution, as the fields of a record and as text."""

from __future__ import annotations

import json
from binascii import b2a_base64
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from solvers.kinds.kind import Answer, AnyKind, AnySearch, Kind, Question, Search, Solution
from solvers.model.display import grid_lines
from solvers.model.errors import OutOfTimeError, PuzzleError, explain, printable
from solvers.model.grid import Grid
from solvers.model.puzzle import Puzzle
from solvers.model.record import WORD_FILE, KeptPicture, Mismatch, Problem, Status, Verdict
from solvers.model.settings import EXPECT, TIME, Settings

if TYPE_CHECKING:
    from solvers.model.page import Picture, Piece

# How an answer of any release ends. The store knows its own files by it.
LAST_LINE = rb"(?m)(\d \(rows \S+ columns\)|, from its raw text|^(invalid|failed|undecided): .*)\n\Z"
_RECORDED_IF_GIVEN = (TIME.name, EXPECT.name, WORD_FILE)


def introduce(verdict: Verdict, kind: AnyKind, puzzle: Puzzle, keeps_picture: bool) -> None:
    """Fills in what is known before solving, so that a refusal has it too."""
    verdict["kind"], verdict["title"] = kind.name, puzzle.title or None
    verdict["warnings"] += puzzle.warnings
    if puzzle.source:
        verdict["transcription"] = {
            "grid": puzzle.grid.transcribed() if puzzle.grid else [],
            "words": list(puzzle.words),
            "doubts": [
                {"cell": list(at), "read": read, "or": list(others)} for at, read, others in puzzle.doubts
            ],
            "settings": dict(puzzle.source.settings),
        }
        picture, cells = puzzle.source.page.picture, puzzle.source.cells
        if picture and cells and all(piece in picture.centres for row in cells for piece in row if piece):
            verdict["picture"] = _kept(picture, cells) if keeps_picture else None
    if puzzle.page:
        verdict["page"] = puzzle.page


def _kept(picture: Picture, cells: Sequence[Sequence[Piece | None]]) -> KeptPicture:
    return {
        "jpeg": b2a_base64(picture.jpeg, newline=False).decode(),
        "width": round(picture.width, 2),
        "height": round(picture.height, 2),
        "centres": [
            [[round(at, 2) for at in picture.centres[piece]] if piece else None for piece in row]
            for row in cells
        ],
    }


def run_solver(kind: AnyKind, question: Question) -> Solution[Any] | AnySearch:
    given = kind.solve(question)
    return (
        given
        if isinstance(given, (Solution, Search))
        else Solution(given, question.puzzle.required_grid(), {})
    )


def conclude(verdict: Verdict, kind: AnyKind, settings: Settings, solution: Solution[Any]) -> str:
    """Fills in the rest of the verdict, and gives the answer's text."""
    lines = [*kind.describe(solution), *solution.remarks, ""]
    if "transcription" in verdict:
        lines += _grid_as_read(verdict["transcription"]["grid"], shown=lines)
    height, width = solution.grid.size
    verdict["headline"] = kind.headline(solution.answer)
    verdict["size"] = [height, width] if width else None
    verdict["settings"] = dict(solution.settings)
    if settings:
        verdict["settings"] |= {
            name: value for name, value in settings.by_name.items() if name in _RECORDED_IF_GIVEN
        }
    verdict["status"] = "solved" if solution.decided else "undecided"
    verdict["answer"] = solution.answer
    if solution.decided and (expected := settings[EXPECT]):
        verdict["mismatches"] += missed(expected, kind, solution.answer)
    if problems := [*_in_words(verdict["mismatches"]), *solution.problems]:
        verdict["problems"] = problems
    verdict["mismatches"] += solution.mismatches  # which its problems have put in words
    verdict["warnings"] += solution.warnings
    add_fields(verdict, solution.record_fields)
    if solution.remarks:
        verdict["remarks"] = "\n".join(solution.remarks).strip("\n").split("\n")
    if solution.failure:
        verdict["status"], verdict["error"] = "failed", solution.failure
    if verdict["title"]:
        lines.append(f"Title: {verdict['title']}")
    if "page" in verdict:
        lines.append(f"Page: {verdict['page']}")
    verb = "Solved" if solution.decided else "Undecided, and so perhaps incomplete,"
    lines.append(
        f"{verb} as {kind.name}, " + (f"{height}×{width} (rows × columns)" if width else "from its raw text")
    )
    return "\n".join([*map(printable, lines), ""])


def _in_words(mismatches: Sequence[Mismatch]) -> Iterator[Problem]:
    """
    >>> next(_in_words([{"field": "part1", "expected": 18, "got": 2}]))["text"]
    'expected part1=18, got 2'
    """
    as_json = partial(json.dumps, ensure_ascii=False)
    texts = [f"expected {m['field']}={as_json(m['expected'])}, got {as_json(m['got'])}" for m in mismatches]
    if texts:
        yield {"sort": "an unexpected answer", "text": "; ".join(texts)}


def _grid_as_read(rows: Sequence[Sequence[str]], shown: Sequence[str]) -> list[str]:
    """So that a misreading can be seen. The answer may have shown the whole grid already."""
    if not rows:
        return []
    lines = list(grid_lines(Grid.from_transcribed(rows)))
    return [] if set(lines) <= set(shown) else ["The grid as it was read:", *lines, ""]


def add_fields(verdict: Any, fields: Mapping[str, object]) -> None:
    """A kind's own fields are outside the type, which names no kind."""
    verdict.update(fields)


def error_line(verdict: Verdict) -> str:
    """The last line of a text, for a puzzle or a file that has an error."""
    return printable(f"{verdict['status']}: {verdict['error']}") + "\n"


def status_and_cause(error: Exception) -> tuple[Status, str]:
    """What an exception means for the puzzle that raised it."""
    if isinstance(error, PuzzleError):
        return "undecided" if isinstance(error, OutOfTimeError) else "invalid", str(error)
    return "failed", explain(error)


def missed(expected: Mapping[str, object], kind: Kind[Answer], answer: Answer) -> list[Mismatch]:
    return [
        {"field": field, "expected": value, "got": got}
        for field, value in expected.items()
        if (got := kind.measure(answer, field, value)) not in (value, str(value))
    ]
