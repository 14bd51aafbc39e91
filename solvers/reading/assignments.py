"""The grids and the words among the values that code assigns."""

from __future__ import annotations

from collections.abc import Sequence

from solvers.formats.code import Assignment
from solvers.model.errors import PuzzleError
from solvers.reading import vocabulary
from solvers.reading.labels import Label, Role
from solvers.reading.lattice import Form, Lattice
from solvers.reading.one_line import rows_of_strings
from solvers.reading.rows import MARGIN, is_single, row_of
from solvers.reading.sheet import Sheet
from solvers.reading.tiles import Rows, misfits
from solvers.reading.words import entries
from solvers.search.sightings import english_share

_EXERCISES = ("chars", "board")  # the names that the Weekly Challenge and LeetCode give their grids


def place_assignments(assignments: Sequence[Assignment], sheet: Sheet) -> None:
    """Raises PuzzleError."""
    names_a_grid = any(vocabulary.GRID.fullmatch(assignment.name) for assignment in assignments)
    for assignment in assignments:
        sheet.guide.deadline.check()
        name, line = assignment.name, assignment.lines[0]
        is_named_grid = vocabulary.GRID.fullmatch(name) is not None
        is_named_words = "word" in name or vocabulary.WORDS.fullmatch(name.replace("_", " ")) is not None
        rows = [] if is_named_words and assignment.depth < 2 else _rows(assignment)
        if is_named_grid and not rows:
            raise PuzzleError("the grid has no rows", line)
        if is_named_grid or (not names_a_grid and _looks_like_grid(rows, assignment.depth)):
            lines = assignment.lines if assignment.depth == 2 else assignment.lines * len(rows)
            lattice = Lattice(rows, [number - 1 for number in lines], Form.CELLS)
            lattice.stop = assignment.last_line
            lattice.is_code, lattice.notation = True, "code" if name in _EXERCISES else ""
            sheet.given.append(lattice)
        else:
            words = entries(",".join(assignment.lists).replace("\n", ","))
            is_strings = assignment.depth == 1 and assignment.lists[0].lstrip().startswith(('"', "'"))
            if is_named_words or is_strings:
                sheet.listed.setdefault(line - 1, []).extend(words)
            elif not sheet.lines[line - 1]:
                sheet.labels[line - 1] = Label(Role.NOTE, name, text=f"{name} = …")


def _rows(assignment: Assignment) -> Rows:
    texts = [" ".join(text.split("\n")).strip(MARGIN) for text in assignment.lists]
    if assignment.depth == 2:
        rows = [row_of(text) for text in texts]
        if all(row and not (row.before or row.after) for row in rows):
            return [row.cells for row in rows if row]
        return rows_of_strings([text.strip("\"'") for text in texts])
    strings = entries(texts[0])
    if assignment.depth == 0 and len(strings) == 1:
        strings = strings[0].replace("\\n", " ").split()
    return [strings] if strings and all(map(is_single, strings)) else rows_of_strings(strings)


def _looks_like_grid(rows: Rows, depth: int) -> bool:
    if len(rows) < 2 or not any(tile.isalpha() for tile in rows[0]):
        return False
    return depth == 2 or (
        len(rows) > 2 and not misfits(rows) and english_share(["".join(row) for row in rows]) < 0.5
    )
