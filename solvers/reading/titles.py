"""Which line above a grid is its title."""

from __future__ import annotations

import re

from solvers.reading import vocabulary
from solvers.reading.labels import Label, Role
from solvers.reading.lists import Paragraph
from solvers.reading.prose import NEVER_A_WORD
from solvers.reading.words import as_found, entries
from solvers.search.sightings import CONVINCING, Sightings

_LONGEST_TITLE = 200


def is_title(paragraph: Paragraph, sightings: Sightings, is_alone: bool) -> bool:
    """Is this lone line above the grid its title? `is_alone` says that there are no other words."""
    text = paragraph.texts[0]
    if len(paragraph.texts) > 1 or paragraph.is_headed or not paragraph.is_above or not may_be_title(text):
        return False
    if text.startswith(("**", "--", "==")) or (text[0] == text[-1] == '"' and text.count('"') == 2):
        return True
    listed = entries(text)
    if len(listed) != 1 and re.search(r"[,;|\t]|   ", text):
        return False
    words = as_found(listed, sightings) if is_alone or len(text.split()) > 2 else []
    are_found = sightings.share(words) > 0.5 and any(map(sightings.has_on_a_line, words))
    needed = CONVINCING if text.isupper() and all(map(sightings.has_on_a_line, words)) else 2.5 * CONVINCING
    return not (are_found and sightings.evidence(words) >= needed)


def may_be_title(text: str) -> bool:
    is_sentence = len(text.split()) > 4 and text.endswith((".", ":"))
    is_form = vocabulary.FORM_FIELDS.fullmatch(text.lower()) or NEVER_A_WORD.search(text)
    return len(text) <= _LONGEST_TITLE and not is_sentence and not is_form


def is_dressed_as_title(label: Label) -> bool:
    """As `# Winter` and `Day 4: Ceres Search` are."""
    if label.role is Role.NOTE:
        return vocabulary.TITLE.fullmatch(label.name.lower()) is not None and may_be_title(label.text)
    return label.role is Role.COMMENT and label.text.startswith(("# ", "## ")) and may_be_title(label.text)
