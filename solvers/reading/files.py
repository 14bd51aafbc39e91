"""A text file: JSON, or lines that may have code among them."""

from __future__ import annotations

import re

from solvers.formats.code import take_assignments
from solvers.formats.json_values import json_documents
from solvers.formats.text import text_of, without_look_alikes
from solvers.model.errors import PuzzleError
from solvers.model.puzzle import Contents, Guide
from solvers.reading.assignments import place_assignments
from solvers.reading.draft import Draft
from solvers.reading.labels import Role, take_labels
from solvers.reading.large import lift_large_grid
from solvers.reading.sheet import Sheet
from solvers.reading.sheets import read_sheet
from solvers.reading.values import read_values, words_among_values
from solvers.reading.vocabulary import PLAIN_WORDS
from solvers.reading.words import entries, without_aside
from solvers.search.sightings import Sightings

_LONGEST_HTML = 2**22


def read_text(data: bytes, guide: Guide) -> Contents:
    text = text_of(data)
    if documents := json_documents(text, guide.deadline):
        return read_values(documents, guide)
    if len(text) < _LONGEST_HTML and re.match(r"\s*<(?:!doctype html|html|table)\b", text, re.IGNORECASE):
        from solvers.formats.markup import text_of_html

        return read_sheet(
            Sheet(without_look_alikes(text_of_html(text)).split("\n"), guide, is_numbered=False)
        ).contents
    large, text = lift_large_grid(text)
    sheet = _sheet(text, guide)
    del text
    sheet.given += filter(None, [large])
    return read_sheet(sheet).contents


def _sheet(text: str, guide: Guide) -> Sheet:
    assignments, text = take_assignments(text, guide.deadline)
    sheet = Sheet(text.split("\n"), guide)
    place_assignments(assignments, sheet)
    return sheet


def read_word_file(data: bytes, guide: Guide) -> list[str]:
    """There is no grid to ask, so only labels are left out."""
    text, draft = text_of(data), Draft(guide)
    if documents := json_documents(text, guide.deadline):
        draft.add_words(words_among_values(documents))
        return draft.words
    sheet = _sheet(text, guide)
    take_labels(sheet)
    strays = [index for index, label in sheet.labels.items() if label.role is Role.SETTING]
    if strays := strays + [lattice.start for lattice in sheet.given]:
        cause = "a word file holds only words; put grids and settings in the puzzle's file"
        raise PuzzleError(cause, min(strays) + 1)
    notes = {index: label for index, label in sheet.labels.items() if label.role is Role.NOTE}
    has_clues = len(notes) > sum(map(bool, sheet.lines))
    for index, note in notes.items():
        is_list = len(listed := entries(note.value)) > 1 and all(entry.count(" ") < 2 for entry in listed)
        sheet.lines[index] = note.value if is_list else note.name if has_clues else ""
    keys = [
        index for index, label in sheet.labels.items() if label.role is Role.KEY and any(sheet.lines[:index])
    ]
    lines = sheet.lines[: min(keys, default=None)]
    is_plain = not (sheet.unusual or sheet.listed)
    if is_plain:
        draft.add_words(list(filter(None, lines)))
    for index, line in enumerate(() if is_plain else lines):
        if line or index in sheet.listed:
            draft.add_words(
                sheet.listed.get(index)
                or [without_aside(entry, Sightings(None))[0] for entry in entries(line)],
                index + 1,
            )
    is_headed = (
        len(draft.words) > 1
        and draft.words[0].lower() != "word"
        and PLAIN_WORDS.fullmatch(draft.words[0].lower())
    )
    return draft.words[1:] if is_headed and not sheet.labels else draft.words
