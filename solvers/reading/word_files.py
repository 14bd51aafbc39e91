"""A file that holds only words. There is no grid to ask, so only labels and asides are left out."""

from __future__ import annotations

from solvers.formats.json_values import json_documents
from solvers.formats.text import text_of
from solvers.model.errors import PuzzleError
from solvers.model.puzzle import Guide
from solvers.reading.draft import Draft
from solvers.reading.files import sheet_of
from solvers.reading.labels import Role, take_labels
from solvers.reading.sheet import Sheet
from solvers.reading.values import words_among_values
from solvers.reading.vocabulary import PLAIN_WORDS
from solvers.reading.words import entries, without_aside
from solvers.search.sightings import Sightings


def read_word_file(data: bytes, guide: Guide) -> list[str]:
    """Raises PuzzleError."""
    text, draft = text_of(data), Draft(guide)
    if documents := json_documents(text, guide.deadline):
        draft.add_words(words_among_values(documents))
        return draft.words
    sheet = sheet_of(text, guide)
    take_labels(sheet)
    _refuse_puzzle(sheet)
    _keep_words_in_notes(sheet)
    keys = (at for at, label in sheet.labels.items() if label.role is Role.KEY and any(sheet.lines[:at]))
    lines, no_grid = sheet.lines[: next(keys, None)], Sightings(None)
    if not (sheet.unusual or sheet.listed):
        draft.add_words(list(filter(None, lines)))
    else:
        for at, line in enumerate(lines):
            bare = [without_aside(entry, no_grid)[0] for entry in entries(line)] if line else []
            draft.add_words(sheet.listed.get(at, bare), at + 1)
    has_heading = len(draft.words) > 1 and not sheet.labels and draft.words[0].lower() != "word"
    return draft.words[1:] if has_heading and PLAIN_WORDS.fullmatch(draft.words[0].lower()) else draft.words


def _refuse_puzzle(sheet: Sheet) -> None:
    settings = [at for at, label in sheet.labels.items() if label.role is Role.SETTING]
    if strays := settings + [lattice.start for lattice in sheet.given]:
        cause = "a word file holds only words; put grids and settings in the puzzle's file"
        raise PuzzleError(cause, min(strays) + 1)


def _keep_words_in_notes(sheet: Sheet) -> None:
    """`Fruit: FIG, PLUM` lists words. `FIG: a fruit` names one, if most lines are like it."""
    notes = {at: label for at, label in sheet.labels.items() if label.role is Role.NOTE}
    has_clues = len(notes) > sum(map(bool, sheet.lines))
    for at, note in notes.items():
        listed = entries(note.value)
        is_list = len(listed) > 1 and all(entry.count(" ") < 2 for entry in listed)
        sheet.lines[at] = note.value if is_list else note.name * has_clues
