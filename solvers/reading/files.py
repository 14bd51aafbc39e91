"""A text file: JSON, a web page, or lines that may have code among them."""

from __future__ import annotations

import re

from solvers.formats.code import take_assignments
from solvers.formats.json_values import json_documents
from solvers.formats.text import text_of, without_look_alikes
from solvers.model.puzzle import Contents, Guide
from solvers.model.stopwatch import setting_up
from solvers.reading.assignments import place_assignments
from solvers.reading.large import lift_large_grid
from solvers.reading.sheet import Sheet
from solvers.reading.sheets import read_sheet
from solvers.reading.values import read_values

_LONGEST_HTML = 2**22


def read_text(data: bytes, guide: Guide) -> Contents:
    text = text_of(data)
    if documents := json_documents(text, guide.deadline):
        return read_values(documents, guide)
    if len(text) < _LONGEST_HTML and re.match(r"\s*<(?:!doctype html|html|table)\b", text, re.IGNORECASE):
        with setting_up():
            from solvers.formats.markup import text_of_html

        lines = without_look_alikes(text_of_html(text)).split("\n")
        return read_sheet(Sheet(lines, guide, is_numbered=False)).contents
    large, text = lift_large_grid(text)
    sheet = sheet_of(text, guide)
    del text  # which may be most of the memory in use
    sheet.given += filter(None, [large])
    return read_sheet(sheet).contents


def sheet_of(text: str, guide: Guide) -> Sheet:
    assignments, text = take_assignments(text, guide.deadline)
    sheet = Sheet(text.split("\n"), guide)
    place_assignments(assignments, sheet)
    return sheet
