"""Guards against a wrong answer in silence: a damaged first or last row must not pass for a word."""

from __future__ import annotations

from itertools import takewhile

from solvers.model.errors import PuzzleError
from solvers.model.letters import graphemes
from solvers.reading import vocabulary
from solvers.reading.lattice import Form, Lattice
from solvers.reading.ranking import evidence_of, is_sized
from solvers.reading.rows import row_of
from solvers.reading.sheet import Sheet
from solvers.reading.tiles import is_day_four
from solvers.reading.words import entries
from solvers.search.sightings import CONVINCING, SAMPLE, english_share

_MOST_ODD_ROWS = 5  # more lines of other lengths are a list


def check_edges(lattice: Lattice, sheet: Sheet) -> None:
    """Raises PuzzleError."""
    if lattice.form is Form.ONE_LINE or lattice.pieces or lattice.is_code or is_sized(lattice, sheet):
        return
    step = lattice.lines[1] - lattice.lines[0] if len(lattice.lines) > 1 else 1
    for index, way in ((lattice.start - 1, -1), (lattice.stop, 1)):
        if step > 1 and not sheet.line(index) and is_day_four(sheet.line(index + way * (step - 1))):
            index += way * (step - 1)
        touching = list(takewhile(bool, map(sheet.line, range(index, index + way * SAMPLE, way))))
        if touching and index not in sheet.labels and _is_row(touching, lattice, is_above=way < 0):
            raise PuzzleError(_cause(touching[0], lattice, is_above=way < 0), sheet.number(index))


def _is_row(touching: list[str], lattice: Lattice, is_above: bool) -> bool:
    """Is the first of the lines that touch a grid more like one of its rows than a word or a title?"""
    text, (height, width), own = touching[0], lattice.size, "".join(lattice.first_rows)
    letters = graphemes(text.replace(" ", ""))
    completes_square = len(letters) == width == height + 1
    if lattice.form is Form.CELLS:
        is_alike = text.isalpha() and text.isupper() == own.isupper() and not text.istitle()
        return is_above and is_alike and completes_square and not lattice.sightings.has_clearly(text)
    if (row := row_of(text)) and len(row.cells) > 2 and not (row.before or row.after):
        return abs(len(row.cells) - width) < 2 and not text[0].isdigit()
    if text.count(" ") > 1 or (entries(text) != [text] and not is_day_four(text)) or lattice.sides:
        return False
    if is_day_four(own) and set(text.upper()) <= set("XMAS. "):
        return len(touching) < 3 or abs(len(letters) - width) < 3
    is_other_case = (
        (text.islower() or text.istitle()) if own.isupper() else own.islower() and not text.islower()
    )
    if is_other_case or vocabulary.TITLE.fullmatch(text.lower()):
        return False
    is_cut_row = (
        len(touching) == 1 and len(text) > 11 and any(row.startswith(text) for row in lattice.first_rows)
    )
    if lattice.sightings.has_clearly(text) and not is_cut_row:
        return False
    is_near = abs(len(letters) - width) <= max(2, width // 4) or len(letters) > 30
    is_english = english_share([text]) == 1
    is_list = len(touching) > _MOST_ODD_ROWS or evidence_of(touching, lattice) >= CONVINCING
    if is_list or (is_above and len(touching) == 1):
        return is_near and not is_english and not lattice.is_square
    return len(touching) < 3 or english_share(touching) < 0.5


def _cause(text: str, lattice: Lattice, is_above: bool) -> str:
    advice = "or part it from the grid with an empty line"
    if lattice.form is Form.CELLS or " " in text:
        return f"this line touches the grid but is not written like its rows; mend it, {advice}"
    count, (height, width) = len(graphemes(text)), lattice.size
    cells = f"{count:,} cell{'s' * (count != 1)}"
    row = 1 if is_above else height + 1
    return f"row {row:,} of the grid has {cells}, not {width:,}; mend the row, {advice} if it is not one"
