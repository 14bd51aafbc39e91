"""Guards against a wrong answer in silence: a damaged first or last row must not pass for a word."""

from __future__ import annotations

import re
from itertools import takewhile

from solvers.model.errors import PuzzleError
from solvers.model.letters import graphemes
from solvers.reading import vocabulary
from solvers.reading.evidence import (
    evidence_of,
    is_sized,
)
from solvers.reading.lattice import Form, Lattice
from solvers.reading.rows import row_of
from solvers.reading.sheet import Sheet
from solvers.reading.tiles import is_day_four
from solvers.reading.words import entries
from solvers.search.sightings import CONVINCING, SAMPLE, english_share

_LONG_WORD, _LONGEST_WORD = 11, 30
_MOST_ODD_ROWS = 5  # more lines of other lengths are a list


def check_edges(lattice: Lattice, sheet: Sheet) -> None:
    """Raises PuzzleError."""
    if lattice.form is Form.ONE_LINE or lattice.pieces or lattice.is_code or is_sized(lattice, sheet):
        return
    step = lattice.lines[1] - lattice.lines[0] if len(lattice.lines) > 1 else 1
    is_bare = lattice.form is Form.CELLS or all(
        sheet.lines[at][:99] in (row, "") for at, row in zip(lattice.lines, lattice.first_rows, strict=False)
    )
    for index, way in ((lattice.start - 1, -1), (lattice.stop, 1)):
        if step > 1 and not sheet.line(index) and is_day_four(sheet.line(index + way * (step - 1))):
            index += way * (step - 1)
        touching = list(takewhile(bool, map(sheet.line, range(index, index + way * SAMPLE, way))))
        if not touching or index in sheet.labels:
            continue
        text = touching[0] if is_bare else _row_within(touching[0], lattice)
        if text and (not is_bare or _is_row(touching, lattice, is_above=way < 0)):
            raise PuzzleError(_cause(text, lattice, is_above=way < 0), sheet.number(index))


def _row_within(line: str, lattice: Lattice) -> str:
    """The letters that are like a row, next to rows that have numbers, marks or words beside them."""
    text: str = max(re.findall(r"[^\W\d_]+", line), key=len, default="")
    if 2 * len(text) <= lattice.size[1] or _is_in_other_case(text, lattice):
        return ""
    return "" if lattice.sightings.surprise(text) or english_share([text]) else text


def _is_in_other_case(text: str, lattice: Lattice) -> bool:
    rows = "".join(lattice.first_rows)
    return (text.islower() or text.istitle()) if rows.isupper() else rows.islower() and not text.islower()


def _is_row(touching: list[str], lattice: Lattice, is_above: bool) -> bool:
    """Is the first of the lines that touch a grid more like one of its rows than a word or a title?"""
    text, (height, width) = touching[0], lattice.size
    length = len(graphemes(text.replace(" ", "")))
    if lattice.form is Form.CELLS:
        completes_square = is_above and text.isalpha() and length == width == height + 1
        return completes_square and not (_is_in_other_case(text, lattice) or _is_found(text, lattice))
    if (row := row_of(text)) and len(row.cells) > 2 and not (row.before or row.after):
        return abs(len(row.cells) - width) < 2 and not text[0].isdigit()
    if is_day_four("".join(lattice.first_rows)) and set(text.upper()) <= set("XMAS. "):
        return len(touching) < 3 or abs(length - width) < 3
    is_one_word = (
        text.count(" ") < 2 and entries(text) == [text] and not vocabulary.TITLE.fullmatch(text.lower())
    )
    if not is_one_word or _is_in_other_case(text, lattice) or _is_found(text, lattice):
        return False
    is_near = abs(length - width) <= max(2, width // 4) or length > _LONGEST_WORD
    if is_above and len(touching) == 1:
        return not english_share([text]) and (not lattice.is_square or abs(length - width) < 2)
    if len(touching) > _MOST_ODD_ROWS or evidence_of(touching, lattice) >= CONVINCING:
        return is_near and not english_share([text]) and not lattice.is_square
    return len(touching) < 3 or english_share(touching) < 0.5


def _is_found(text: str, lattice: Lattice) -> bool:
    """The long start of one of its rows is more likely a row that was cut short."""
    is_cut_row = len(text) > _LONG_WORD and any(row.startswith(text) for row in lattice.first_rows)
    return lattice.sightings.has_clearly(text) and not (is_cut_row and not english_share([text]))


def _cause(text: str, lattice: Lattice, is_above: bool) -> str:
    advice = "or part it from the grid with an empty line"
    if lattice.form is Form.CELLS or " " in text or len(graphemes(text)) == lattice.size[1]:
        return f"this line touches the grid but is not written like its rows; mend it, {advice}"
    count, (height, width) = len(graphemes(text)), lattice.size
    cells = f"{count:,} cell{'s' * (count != 1)}"
    row = 1 if is_above else height + 1
    return f"row {row:,} of the grid has {cells}, not {width:,}; mend the row, {advice} if it is not one"
