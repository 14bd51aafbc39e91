"""What the page is told of a file: for each puzzle its figure, its key, and all that a correction needs."""

from __future__ import annotations

import json
import re
from typing import Any, NamedTuple, TypedDict

from solvers.kinds import settings_of_files
from solvers.model.puzzle import Guide
from solvers.model.record import (
    COLLECTION,
    DoubtfulCell,
    KeptPicture,
    Record,
    Transcription,
    Verdict,
    verdicts_in,
)
from solvers.model.settings import TIME, Settings, setting_name
from solvers.pipeline.workers import Context
from solvers.reading.transcripts import transcript_of
from solvers.reports.figures import Figure, Room, Solved, draw_all, marked_figures, puzzle_name
from solvers.reports.page import KEY_ROOM, card_of, key_of
from solvers.reports.run_table import problems_of
from solvers.solving.preparing import Loaded
from solvers.solving.request import Request

_ROOM = Room(grids=200)
_MOST_CELLS, _MOST_WORDS = 40_000, 5_000  # of a puzzle that can be corrected
_SECONDS_TO_DRAW = 60


class Carried(NamedTuple):
    """What a correction keeps of the first reading. The page holds it, as the server stores nothing."""

    is_typed: bool
    doubts: list[DoubtfulCell]
    picture: KeptPicture | None  # without the JPEG, which the page puts back


class Shown(TypedDict, total=False):
    name: str  # of its file, with its number there
    label: str  # with its title and page too
    problems: list[str]
    line: int  # that a refusal is about
    summary: str  # in place of a figure
    kind: str | None
    card: str
    key: str
    transcript: str
    settings: dict[str, str]
    puzzle: dict[str, object]  # as a JSON file has it
    carried: dict[str, Any]


def view_of(record: Record, file: Loaded, carried: Carried | None, context: Context) -> str:
    """As JSON. A worker does this, as a large puzzle takes long to draw."""
    context.backstop.begin(_SECONDS_TO_DRAW)
    figures, _ = marked_figures([Solved(record, 0, lambda: file)], context.request, _ROOM)
    if carried:
        for figure in figures:
            _carry_over(carried, figure)
    puzzles = [_in_brief(record, verdict, place) for place, verdict in enumerate(verdicts_in(record))]
    marked = [figure for figure in figures if figure.marked]
    draw_all(marked, _ROOM)
    for figure in marked:
        puzzles[figure.place] |= {"card": card_of(figure), **_for_correcting(figure, context.request)}
    draw_all(marked, KEY_ROOM)
    for figure in marked:
        puzzles[figure.place]["key"] = key_of({figure.place + 1: figure}, 1)
    is_book = record["kind"] == COLLECTION
    return json.dumps(
        {"puzzles": puzzles, "notes": [record["headline"], *record["warnings"]] if is_book else []}
    )


def _carry_over(carried: Carried, figure: Figure) -> None:
    """Another kind may draw another grid than the picture has, as the best board of some dice is."""
    figure.is_typed, grid = carried.is_typed, figure.puzzle and figure.puzzle.grid
    if grid and figure.marked and figure.marked.grid.size == grid.size:
        figure.doubts, figure.picture = carried.doubts, carried.picture


def _in_brief(record: Record, verdict: Verdict, place: int) -> Shown:
    page = f"page {verdict['page']}" if "page" in verdict else ""
    name = puzzle_name(record, place)
    shown: Shown = {
        "name": name,
        "label": ", ".join(filter(None, [name, verdict["title"], page])),
        "problems": problems_of(verdict),
        "summary": verdict["headline"] or "",
        "kind": verdict["kind"],
    }
    if verdict["error"] and (line := re.match(r"line (\d+): ", shown["problems"][0])):
        shown["line"] = int(line[1])
    return shown


def _for_correcting(figure: Figure, request: Request) -> Shown:
    """A puzzle with no grid to correct, or too large a one, is solved again from its file."""
    puzzle, verdict = figure.puzzle, figure.verdict
    assert puzzle
    own = [*request.kinds.named(verdict["kind"] or "").settings.values(), TIME]
    stated = (
        verdict["transcription"]["settings"] if "transcription" in verdict else _as_typed(puzzle.settings)
    )
    given = {setting_name(name): value for name, value in stated.items()} | _as_typed(request.settings)
    settings = {each.name: given[each.name] for each in own if each.name in given and not each.flag_only}
    grid, words = puzzle.grid, list(puzzle.words)
    if not grid or puzzle.board_size or len(grid.symbols()) > _MOST_CELLS or len(words) > _MOST_WORDS:
        return {"settings": settings}
    rows = grid.transcribed()
    read: Transcription = {"grid": rows, "words": words, "doubts": figure.doubts, "settings": settings}
    picture = figure.picture and {**figure.picture, "jpeg": ""}
    return {
        "settings": settings,
        "puzzle": {"title": verdict["title"] or "", "grid": grid.rows(), "words": words},
        "carried": {"is_typed": figure.is_typed, "doubts": figure.doubts, "picture": picture},
        "transcript": transcript_of([{**verdict, "transcription": read}], Guide(settings_of_files)).decode(),
    }


def _as_typed(settings: Settings) -> dict[str, str]:
    """
    >>> _as_typed(Settings({"diagonals": True, "points": [1, 2], "top": 5}))
    {'diagonals': 'yes', 'points': '1 2', 'top': '5'}
    """

    def typed(value: object) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return " ".join(map(str, value)) if isinstance(value, list) else str(value)

    return {name: typed(value) for name, value in settings.by_name.items()}
