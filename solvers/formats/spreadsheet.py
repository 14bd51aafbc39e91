"""The sheets of an xlsx, xls or ods file, each as a page. A formula counts by its stored value."""

from __future__ import annotations

import re
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from zipfile import BadZipFile, ZipFile
from zlib import error as ZlibError

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from solvers.formats.office import check_piece_count, table_pieces
from solvers.model import limits
from solvers.model.errors import PuzzleError, quoted
from solvers.model.page import Page
from solvers.model.timing import Deadline

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]{0,99}?\br="([A-Z]{1,3})(\d{1,7})"[^<>/]{0,99}>')
_UNCALCULATED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")


def read_spreadsheet(data: bytes, extension: str, deadline: Deadline) -> list[Page]:
    """Raises PuzzleError."""
    try:
        warnings = _look_over(data, deadline) if extension == "xlsx" else []
        return [page._replace(warnings=warnings) for page in _pages(data, deadline)]
    except PasswordError:
        raise PuzzleError(f"the {extension} spreadsheet is encrypted; save it without its password") from None
    except (CalamineError, BadZipFile, ZlibError, EOFError, NotImplementedError, OSError):
        raise PuzzleError(f"the {extension} spreadsheet is damaged, and cannot be opened") from None


def _pages(data: bytes, deadline: Deadline) -> Iterator[Page]:
    workbook, count = CalamineWorkbook.from_filelike(BytesIO(data)), 0
    for number, about in enumerate(workbook.sheets_metadata):
        deadline.check()
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            sheet = workbook.get_sheet_by_index(number)
            _check_span(sheet.height, sheet.width)
            rows = (list(map(_text, row)) for row in sheet.to_python())
            pieces = list(islice(table_pieces(rows), limits.PIECES + 1))
            check_piece_count(count := count + len(pieces))
            yield Page(pieces, f"sheet {quoted(about.name)}")


def _text(value: object) -> str:
    if isinstance(value, bool):  # which is what a spreadsheet makes of the word TRUE
        return str(value).upper()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _look_over(data: bytes, deadline: Deadline) -> list[str]:
    """The library sets memory aside for every cell between the filled ones, so their span is checked."""
    archive, has_blank_formula = ZipFile(BytesIO(data)), False
    for name in archive.namelist():
        deadline.check()
        if "worksheets/" in name and name.endswith(".xml"):
            xml = archive.read(name)
            cells = [cell.groups() for cell in islice(_FILLED_CELL.finditer(xml), limits.SHEET_SPAN // 8)]
            last = [cell.groups() for cell in _FILLED_CELL.finditer(xml[-2000:])]
            rows = {int(row) for _, row in cells + last}
            columns = set(map(_column_number, {letters for letters, _ in cells + last}))
            if rows:
                _check_span(max(rows) - min(rows) + 1, max(columns) - min(columns) + 1)
            has_blank_formula |= _UNCALCULATED.search(xml) is not None and b't="str"' not in xml
    cause = "some formulas have no stored value; open the spreadsheet, and save it again"
    return [cause] * has_blank_formula


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _check_span(rows: int, columns: int) -> None:
    if rows * columns > limits.SHEET_SPAN:
        raise PuzzleError(
            f"a sheet spans {rows:,}×{columns:,} cells, and the limit is {limits.SHEET_SPAN:,}; "
            "delete the cells that are far from the puzzle"
        )
