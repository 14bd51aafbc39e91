"""Proposes every grid that the lines could hold. They overlap, and most are absurd: the bits will tell."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import filterfalse, groupby, islice, pairwise, product
from math import isqrt

from solvers.model import limits
from solvers.model.errors import PuzzleError, at_line, quoted
from solvers.model.grid import Grid
from solvers.model.letters import GAP, SQUARE_COUNTS, graphemes, is_letters
from solvers.reading.bits import LONGEST_WORD, Bits, as_text, case_of, is_a_word
from solvers.reading.lines import Line, Role, Rows, Table
from solvers.reading.proposal import TILES_PRICED, Fault, Proposal, damaged_row, usual_width
from solvers.reading.roles import Roles
from solvers.reading.rows import Form, Row, could_be_tile, folded, row_as, rows_in, rows_on_line
from solvers.reading.shapes import by_columns, counts_up, is_drawn, is_margin, is_shape, outlines_of
from solvers.search.sightings import Sightings

_Width = tuple[int, int]  # the tiles of a row, and the fields that they span
_Run = Sequence[int]  # lines that follow each other evenly
_Seen = Sequence[Row | None]  # the row on each line of a run, in one form

_MOST_ODD_ROWS, _MOST_DAMAGED_PLACES = 2, 2
_NEAR_AN_END = 8  # lines
_LONGEST_BARE_RUN = 900  # tiles
_FEW_LETTERS = 5  # as X, M, A, S and the dot are
_RECENT = 200  # an answer key repeats one of the last so many grids
_AT_AN_END = (Form.FIRST, Form.LAST)
_ABOUT_A_GRID = (Role.GRID, Role.GRID_HEADING, Role.SIZE, Role.NUMBERS, Role.TITLE)
_MAY_BE_AN_ODD_ROW = re.compile(r"[\w .#]+(?:[^,;:\t][\w .#]*)?")
_EMPTY_CELL = "has an empty cell; fill it, with . if it has no letter"
_AT_THE_EDGE = ", or part it from the grid with an empty line if it is not one"
_EMPTY_LINE = (
    "this looks like a stray part of the grid; keep the grid in one piece, "
    "or put 'Words:' above this line if it starts the words, or a title if it starts another puzzle"
)


def propose_grids(roles: Roles) -> list[Proposal]:
    """In the order of their first lines. Tells `roles` which lines are surely rows. Raises PuzzleError."""
    finder, proposals = _Finder(roles), []
    for each in finder.proposals():
        if finder.is_looked_for(each.start, each.stop) or each.bits < Bits.FAR_FETCHED:
            proposals.append(each)
        if len(proposals) > limits.BLOCKS:
            raise PuzzleError(f"the file has over {limits.BLOCKS:,} blocks of letters, which is the limit")
        is_plain = each.is_spaced and not (each.faults or each.sides) and "".join(each.texts).isalpha()
        if is_plain and each.bits < Bits.CERTAIN:
            roles.rows.update(range(each.start, each.stop))
    proposals.sort(key=lambda each: each.start)
    _find_twins(proposals, roles)
    _mark_those_after_a_block(proposals, roles)
    return proposals


class _Finder:
    def __init__(self, roles: Roles) -> None:
        self._lines, self._labels, self._guide = roles.lines, roles.labels, roles.guide
        self._texts = list(map(self._text_at, range(len(self._lines))))
        self._seen = [rows_in(text) if text else {} for text in self._guide.deadline.each(self._texts)]

    def proposals(self) -> Iterator[Proposal]:
        paragraphs, above = list(self._paragraphs()), list[Proposal]()
        for run in self._guide.deadline.each([*paragraphs, *self._double_spaced(paragraphs)]):
            blocks = [each for form in self._forms_in(run) for each in self._in_run(run, form)]
            below = [each for each in blocks if each.start == run[0]]
            below = [each for each in below if each.height > 2 or each.stop > run[-1]]
            blocks += self._across_an_empty_line(above, below)
            above = [each for each in blocks if each.stop > run[-1]]
            yield from (each for each in blocks if each.height > 1)
            yield from (square for each in blocks if each.width == 1 for square in _foldings(each))
        for at, line in enumerate(self._guide.deadline.each(self._lines)):
            yield from [self._of_table(at, line.table)] if line.table else self._on_one_line(at)

    def is_looked_for(self, start: int, stop: int) -> bool:
        """Any text has a few lines of one length, so a slight grid is worth a try only in such a place."""
        if start < _NEAR_AN_END or stop > len(self._lines) - _NEAR_AN_END:
            return True
        return any(label and label.role in _ABOUT_A_GRID for label in self._labels[start - 1 : start + 1])

    def _proposal(self, start: int, stop: int, lines: Sequence[Line], rows: Rows, form: Form) -> Proposal:
        proposal = Proposal(start, stop, lines, rows, form)
        proposal.stated = self._stated(start)
        if start and not (self._lines[start].gap or proposal.is_spaced):
            above = self._lines[start - 1].text.replace(" ", "")
            proposal.is_like_line_above = above.isalpha() and case_of(above) == case_of(proposal.texts[0])
        return proposal

    def _stated(self, start: int) -> list[int]:
        """The numbers that stand just above a line. A title may come between."""
        numbers, others = list[int](), 0
        for label in reversed(self._labels[max(start - 4, 0) : start]):
            others += label is None
            if others > 1 or len(numbers) > 1:
                break
            if label and len(label.numbers) < 5:
                numbers = label.numbers + numbers
        return numbers

    # The lines that may be rows

    def _text_at(self, at: int) -> str:
        """What of a line could be a row."""
        line, label = self._lines[at], self._labels[at]
        if line.member or line.table or (line.rest and not line.has_even_rest):
            return ""
        if label is None or label.role is Role.HEADING:
            return line.typed
        if label.is_promise or label.role is Role.SIZE:
            return label.value if label.role is Role.GRID_HEADING else ""
        return "" if label.role is Role.DIVIDER and not self._is_filler(at) else line.typed

    def _is_filler(self, at: int) -> bool:
        """A line of marks may be a row if its mark can be a tile, as the lines next to it show."""
        text = self._lines[at].text
        near = [line.text for line in self._lines[max(at - 1, 0) : at + 2] if len(line.text) == len(text)]
        is_in_rows = text[0] != "+" and sum(text[0] in other for other in near) > 1
        is_amid_rows = text[0] == "#" and len(near) > (1 if " " in text else 2)
        is_tile = text[0] == "." or is_in_rows or is_amid_rows or self._guide.takes_any_symbols
        return len(text) > 1 and is_tile

    def _paragraphs(self) -> Iterator[_Run]:
        """The lines that touch. The rules of a table part no rows."""
        run: list[int] = []
        for at, (line, label, text) in enumerate(zip(self._lines, self._labels, self._texts, strict=True)):
            is_rule = label and label.role is Role.DIVIDER and re.search("[|+┼╋╬]", line.typed)
            if run and (line.gap or not (text or is_rule)):
                yield run
                run = []
            if text:
                run.append(at)
        if run:
            yield run

    def _double_spaced(self, paragraphs: Sequence[_Run]) -> Iterator[_Run]:
        """Lone lines that are evenly spaced."""

        def spacing(pair: tuple[_Run, _Run]) -> tuple[int, int] | None:
            upper, lower = pair
            are_lone = len(upper) == len(lower) == 1 and lower[0] - upper[0] < 3
            return (lower[0] - upper[0], self._lines[lower[0]].gap) if are_lone else None

        for is_even, pairs in groupby(pairwise(paragraphs), spacing):
            if is_even:
                yield list(dict.fromkeys(lone[0] for pair in pairs for lone in pair))

    # Grids with a row on each line

    def _forms_in(self, run: _Run) -> list[Form]:
        forms = {form for at in run for form in self._seen[at]}
        if Form.JOINED in forms and any(self._texts[at][0] == " " for at in run):
            forms.add(Form.DRAWN)
        return sorted(forms)

    def _in_run(self, run: _Run, form: Form) -> Iterator[Proposal]:
        rows = [row_as(form, self._seen[at]) for at in run]
        widths = list(map(_width_of, rows))
        shapes = list(self._shapes(run, rows, form))
        yield from shapes
        for span, width in dict.fromkeys(self._spans(run, rows, form)):
            self._guide.deadline.check()
            places, own = run[span.start : span.stop], rows[span.start : span.stop]
            is_in_shape = any(each.start <= places[0] and places[-1] < each.stop for each in shapes)
            closes_gaps = is_in_shape and len({tuple(row.columns) for row in own if row}) > 1
            if closes_gaps or not any(form in self._seen[at] for at in places):
                continue
            block = self._block(places, own, form, width)
            if not block.has_stated_size:
                left_out = widths[span.start - 1 : span.start] + widths[span.stop : span.stop + 1]
                block.layout_bits += Bits.CUT * left_out.count(width)
            if not (form in _AT_AN_END and block.is_language):  # as the ends of sentences are
                yield block

    def _spans(self, run: _Run, rows: _Seen, form: Form) -> Iterator[tuple[range, _Width]]:
        """Rows of one width, with a few odd ones amid them or at their ends."""
        for width, cores in _like_cores(rows) if form is not Form.DRAWN else ():
            span, usual = range(cores[0].start, cores[-1].stop), sum(map(len, cores))
            is_too_slight = form in _AT_AN_END and (usual < 3 or width[0] < 4)
            is_too_slight |= form is Form.BOARD and usual < 2
            if is_too_slight or not self._is_worth_a_try(run, span, max(map(len, cores))):
                continue
            for top, bottom in product(*self._ends(run, rows, span, form)):
                if 0 < bottom - top <= 2 * usual:
                    yield range(top, bottom), width

    def _is_worth_a_try(self, run: _Run, span: range, together: int) -> bool:
        """Any list has a few words of one length together, so a few rows must be at an end of their lines."""
        if together > 3 or len(span) == len(run):
            return True
        if together < 3 and not self.is_looked_for(run[span.start], run[span.stop - 1] + 1):
            return False
        near = [span.start - 1, span.start - 2, span.stop, span.stop + 1][: 4 if len(span) > 1 else 1]
        return any(not 0 <= at < len(run) or self._labels[run[at]] for at in near)

    def _ends(self, run: _Run, rows: _Seen, span: range, form: Form) -> tuple[set[int], set[int]]:
        """Where a grid may start and stop. Its first or last row may be damaged, or be a word or a title."""
        tops, bottoms = {span.start}, {span.stop}
        if self._may_be_an_odd_row(run, rows, span.start - 1):
            tops.add(span.start - 1)
        if self._may_be_an_odd_row(run, rows, span.stop):
            bottoms.add(span.stop + 1)
        if len(span) < 3 or any(self._lines[run[at]].rest for at in span):
            return tops, bottoms
        own = [row.tiles if row else "" for row in rows[span.start : span.stop]]
        height, width = len(own), len(own[0])
        may_be_words = form < Form.APART and width <= LONGEST_WORD
        starts, stops = _changes(list(map("".join, own))) if may_be_words else ([], [])
        is_filled = [any(map(str.isalnum, row)) for row in own]
        starts = [at for at in (height - width, *starts[:2]) if 0 < at < height - 1 and is_filled[at - 1]]
        stops = [at for at in (width, *stops[-4:]) if at < height and is_filled[at]]
        stops = [at for at in (*stops, *self._stated(run[span.start])) if 1 < at < height]
        return tops | {span[at] for at in starts}, bottoms | {span[at] for at in stops}

    def _may_be_an_odd_row(self, run: _Run, rows: _Seen, at: int) -> bool:
        if not 0 <= at < len(run) or self._labels[run[at]]:
            return False
        return bool(rows[at] or _MAY_BE_AN_ODD_ROW.fullmatch(self._lines[run[at]].text[:999]))

    def _block(self, places: _Run, seen: _Seen, form: Form, width: _Width) -> Proposal:
        start, lines = places[0], [self._lines[at] for at in places]
        rows = [row or _as_odd_row(line) for line, row in zip(lines, seen, strict=True)]
        odd = [at for at, row in enumerate(seen) if _width_of(row) != width]
        if form is Form.APART and len(rows) > 2 and not odd:
            start, lines, rows = self._without_lettering(start, lines, rows)
        has_lettered_columns = start < places[0] or len(rows) < len(seen)
        block = self._proposal(start, places[-1] + 1, lines, [row.tiles for row in rows], form)
        block.layout_bits = (
            Bits.DOUBLE_SPACED * (len(lines) > 1 and lines[1].gap > 0)
            + Bits.SPACER * (width[1] > width[0])
            + Bits.JOINED_TILES * (form is Form.PAIRED)
            - Bits.LONE_LETTER * block.width * has_lettered_columns
        )
        if odd:
            _take_odd_rows(block, odd, seen, rows, width[0])
        if form is Form.BOARD:
            _take_boards(block, width[0], len(next(filter(None, seen)).columns))
        _take_sides(block, rows)
        return block

    def _without_lettering(
        self, start: int, lines: list[Line], rows: list[Row]
    ) -> tuple[int, list[Line], list[Row]]:
        """Letters may name the columns or the rows, if the others are numbered or lettered too."""
        if counts_up(rows[0].tiles) and counts_up([row.before for row in rows[1:]]):
            return start, lines[1:], rows[1:]
        above = row_as(Form.SYMBOLS, self._seen[start - 1]) if start else None
        is_offset = above and len(above.tiles) == len(rows[0].tiles) - 1
        if above and is_offset and counts_up(above.tiles) and counts_up([row.tiles[0] for row in rows]):
            return start - 1, lines, [row._replace(tiles=row.tiles[1:], before=row.tiles[0]) for row in rows]
        return start, lines, rows

    def _shapes(self, run: _Run, rows: _Seen, form: Form) -> Iterator[Proposal]:
        """Rows that are laid out by their columns. A title or words may touch those that are drawn."""
        placed = zip(run, rows, strict=True) if form in (Form.APART, Form.SYMBOLS, Form.DRAWN) else ()
        for has_columns, group in groupby(placed, lambda pair: bool(pair[1] and pair[1].columns)):
            own = {at: row for at, row in group if row and has_columns}
            if len(own) < 2 or any(self._lines[at].rest for at in own):
                continue
            if form is Form.DRAWN:
                ends = _ends_of_drawing(own)
            else:
                ends = [(min(own), max(own))] if any(form in self._seen[at] for at in own) else []
            for first, last in ends:
                yield from self._shape({at: row for at, row in own.items() if first <= at <= last}, form)

    def _shape(self, placed: Mapping[int, Row], form: Form) -> Iterator[Proposal]:
        rows, is_unspaced = list(placed.values()), form is Form.DRAWN
        if (not is_unspaced or is_drawn(rows)) and (cells := by_columns(rows, step=int(is_unspaced))):
            lines = [self._lines[at] for at in placed]
            shape = self._proposal(min(placed), max(placed) + 1, lines, cells, form)
            start_together = len({row.columns[0] for row in rows}) == 1
            is_square = len(cells) == len(cells[0]) and len({row.columns[-1] for row in rows}) == 1
            shape.layout_bits = Bits.LIKE_PHRASES * (is_unspaced and start_together and not is_square)
            _take_sides(shape, rows)
            yield shape

    def _across_an_empty_line(
        self, above: Sequence[Proposal], below: Sequence[Proposal]
    ) -> Iterator[Proposal]:
        """That is damage, except in a CSV file."""
        for upper, lower in product(above, below):
            line = lower.lines[0]
            are_alike = (upper.form, upper.style, upper.width) == (lower.form, lower.style, lower.width)
            are_whole = not (upper.faults or lower.faults or upper.board_size)
            are_next = upper.stop == lower.start and line.gap > 0
            if not (are_alike and are_whole and are_next and 1 < upper.height < 2 * upper.width):
                continue
            lines, rows = [*upper.lines, *lower.lines], [*upper.rows, *lower.rows]
            whole = self._proposal(upper.start, lower.stop, lines, rows, upper.form)
            whole.sides = [*upper.sides, *lower.sides]
            whole.layout_bits = upper.layout_bits + lower.layout_bits
            if line.gap == 1 and self._seen[lower.start].get(Form.APART, Row("")).has_fields:
                cause = at_line(line.number and line.number - 1, "this empty row of the grid is left out")
                whole.warnings = [*upper.warnings, cause]
                whole.layout_bits += Bits.EMPTY_CSV_ROW
            else:
                bits = Bits.EMPTY_LINE * line.gap * max(whole.height / whole.width, 1)
                whole.faults = [Fault(_EMPTY_LINE, line.number, bits)]
            yield whole

    # Grids that stand on one line

    def _of_table(self, at: int, table: Table) -> Proposal:
        line, rows = self._lines[at], table.rows or [""]
        width = usual_width(rows)
        odd = [place for place, row in enumerate(rows) if len(row) != width or not all(row)]
        if odd and is_shape(outlines_of(rows)):
            width, odd = max(map(len, rows)), []
            rows = [[*row, *GAP * (width - len(row))] for row in rows]
        cells = [row if isinstance(row, str) else [tile or GAP for tile in row] for row in rows]
        grid = self._proposal(at, at + 1, [line] * len(rows), cells, _form(table.are_apart))
        grid.faults = faults = [Fault(table.fault, line.number, 0)] if table.fault else []
        for place in () if table.fault else odd[:_MOST_DAMAGED_PLACES]:
            number, count = table.numbers[place] if table.numbers else None, len(rows[place])
            faults.append(damaged_row(place, number, count, width, _EMPTY_CELL if count == width else ""))
        return grid

    def _on_one_line(self, at: int) -> Iterator[Proposal]:
        line, seen, text = self._lines[at], self._seen[at], self._texts[at].strip()
        is_a_plain_word = len(text) < 16 and text.isalpha() and not self.is_looked_for(at, at + 1)
        if line.rest or not text or is_a_plain_word:
            return
        for form, row in seen.items():
            if form not in (Form.DRAWN, Form.BOARD):
                yield from self._one_row(at, row, form)
        is_one_row = text.isalpha() or (Form.APART in seen and seen[Form.APART].is_alone)
        rows, are_apart = ([], False) if is_one_row else rows_on_line(text)
        if not rows and (board := seen.get(Form.BOARD)):
            rows = folded(board.tiles, len(board.columns))
        if rows:
            grid = self._proposal(at, at + 1, [line] * len(rows), rows, _form(are_apart))
            grid.layout_bits = Bits.ONE_LINE + _bits_of_breaks(text)
            odd = ((place, len(row)) for place, row in enumerate(rows) if len(row) != grid.width)
            grid.faults = [damaged_row(place, line.number, cells, grid.width) for place, cells in odd]
            yield grid

    def _one_row(self, at: int, row: Row, form: Form) -> Iterator[Proposal]:
        """As it is, and folded. Only its size may stand beside it."""
        line, guide = self._lines[at], self._guide
        near = (n for n in (at - 1, at + 1) if 0 <= n < len(self._lines) and not self._lines[max(at, n)].gap)
        if row.after or any(_width_of(row_as(form, self._seen[n])) == _width_of(row) for n in near):
            return
        has_letters = is_letters(re.sub("[.#*?]", "", "".join(row.tiles[:99])))
        has_tiles = has_letters or guide.takes_any_symbols or len(self._lines) == 1
        if not has_tiles or re.search(r"[^\d\sxX×,:;]", row.before):
            return
        run = self._proposal(at, at + 1, [line], [row.tiles], form)
        run.stated = list(map(int, re.findall(r"\d{1,4}", row.before))) or run.stated
        run.layout_bits = (
            Bits.JOINED_TILES * (form is Form.PAIRED)
            + Bits.ROW_ON_A_PAGE * (line.number is None and run.width < 16)
            + Bits.EXPECTED_BOARD * (guide.expects_board and run.width in SQUARE_COUNTS)
        )
        if not row.before:
            yield run
        yield from _foldings(run)


def _foldings(run: Proposal) -> Iterator[Proposal]:
    """A run of tiles, across or down, as the square or the stated rectangle that it fills."""
    count, stated = run.height * run.width, run.stated[-2:]
    widths = stated[::-1] if len(stated) == 2 and stated[0] * stated[1] == count else []
    may_be_day_4 = not stated and len(set("".join(run.texts))) <= _FEW_LETTERS  # which may be one row
    if not widths and count > 8 and isqrt(count) ** 2 == count and not may_be_day_4:
        widths = [isqrt(count)]
    widths = [] if run.faults else [width for width in dict.fromkeys(widths) if 1 < width < count]
    is_long = count > _LONGEST_BARE_RUN and not stated
    for width in widths:
        rows = folded(run.rows[0] if run.height == 1 else [row[0] for row in run.grid.rows()], width)
        grid = Proposal(run.start, run.stop, [run.lines[0]] * len(rows), rows, run.form)
        grid.stated = run.stated
        whole = (" " if run.is_spaced else "").join("".join(grid.texts))
        grid.as_typed = run.as_typed if count <= TILES_PRICED else [whole]
        grid.layout_bits = run.layout_bits + Bits.FOLDED + Bits.LONG_FOLD * is_long
        grid.layout_bits += Bits.WIDTH_FIRST * (width != widths[0])
        yield grid


def _form(are_apart: bool) -> Form:
    return Form.APART if are_apart else Form.JOINED


def _like_cores(rows: _Seen) -> Iterator[tuple[_Width, Sequence[range]]]:
    """A core is a run of rows of one width. Gives each alone, and with the like ones just below it."""
    cores: list[tuple[_Width | None, range]] = []
    for width, alike in groupby(map(_width_of, rows)):
        start = cores[-1][1].stop if cores else 0
        cores.append((width, range(start, start + len(list(alike)))))
    for first, (width, _) in enumerate(cores):
        like = [core for other, core in cores[first : first + 7] if other == width]
        for count, core in enumerate(like[: _MOST_DAMAGED_PLACES + 1]):
            if width is None or (count and core.start - like[count - 1].stop > _MOST_ODD_ROWS):
                break
            yield width, like[: count + 1]


def _ends_of_drawing(rows: Mapping[int, Row]) -> list[tuple[int, int]]:
    """All the rows, or those from the first with a gap to the last."""
    left = min(row.columns[0] for row in rows.values())
    gapped = [at for at, row in rows.items() if row.columns[-1] - left >= len(row.tiles)]
    return sorted(product({min(rows), gapped[0]}, {max(rows), gapped[-1]})) if gapped else []


def _width_of(row: Row | None) -> _Width | None:
    if row is None:
        return None
    return len(row.tiles), row.columns[-1] - row.columns[0] + 1 if row.has_fields else len(row.tiles)


def _bits_of_breaks(text: str) -> float:
    """For what parts the rows on one line."""
    return Bits.SEPARATOR * text.count("/") if re.search(r"[/\]}]", text) else Bits.LIKE_A_LIST


def _changes(texts: Sequence[str]) -> tuple[list[int], list[int]]:
    """Where lines of one length turn from words to rows, and where from rows to words."""
    width = len(texts[0])
    grid = Sightings(Grid.from_rows([text if len(text) == width else GAP * width for text in texts]))
    are_words = [as_text(text) < Bits.LETTER * width or grid.count(text) > 1 for text in texts]
    starts, stops = list[int](), list[int]()
    for at in range(1, len(texts)):
        is_other_case = case_of(texts[at - 1]) != case_of(texts[at])
        if is_other_case or are_words[at - 1] > are_words[at]:
            starts.append(at)
        if is_other_case or are_words[at - 1] < are_words[at]:
            stops += [at - 1, at]
    return starts, stops


def _take_boards(grid: Proposal, cells: int, side: int) -> None:
    """Each row is a whole board."""
    grid.board_size = cells // side, side
    grid.layout_bits += sum(min(_bits_of_breaks(line.text), 0) for line in grid.lines)
    grid.as_typed = [" ".join(map("".join, folded(text, side))) for text in grid.texts]


def _take_sides(grid: Proposal, rows: Sequence[Row]) -> None:
    """What stands beside the rows is a margin, or else lines of its own."""
    sides = [[row.before for row in rows], [row.after for row in rows]]
    if not any(map(any, sides)):
        return
    grid.has_row_names = all(sides[0])
    for texts in filter(is_margin, sides):
        grid.layout_bits += Bits.MARGIN + Bits.BULLET * len(texts)
        texts[:] = [""] * len(texts)
    beside = zip(grid.lines, *sides, strict=True)
    grid.sides = [Line(text, line.number, line.page) for line, *both in beside for text in both if text]
    grid.layout_bits += Bits.BESIDE * bool(grid.sides)


# Damage


def _as_odd_row(line: Line) -> Row:
    """A line that is not written like the rows next to it."""
    parts = re.findall(r"[^\s,;|]+", line.text)
    are_tiles = len(parts) > 2 * sum(not could_be_tile(part) for part in parts)
    return Row(parts if are_tiles else graphemes("".join(parts)))


def _take_odd_rows(grid: Proposal, odd: Sequence[int], seen: _Seen, rows: Sequence[Row], width: int) -> None:
    """One that has only the few letters of the others is all the more likely to be a row."""
    letters = set().union(*(text.upper() for at, text in enumerate(grid.texts) if at not in odd))
    is_large = width * (len(rows) - len(odd)) > 3 * _FEW_LETTERS
    has_few_letters = is_large and len(letters) <= _FEW_LETTERS and grid.form is not Form.PAIRED
    grid.width = width
    grid.faults = faults = list[Fault]()
    for at in odd:
        line, text = grid.lines[at], grid.texts[at]
        place = sum(above.count for above in grid.lines[:at])
        fault = damaged_row(place, line.number, len(rows[at].tiles), width, _cause(rows[at], width))
        may_be_no_row = at in (0, len(rows) - 1) and not (seen[at] and grid.is_spaced)
        faults.append(fault._replace(cause=fault.cause + _AT_THE_EDGE) if may_be_no_row else fault)
        if not seen[at]:
            grid.as_typed[at] = min(line.text[:TILES_PRICED], text, key=as_text)
            grid.layout_bits += Bits.OTHER_FORM * (1 if len(rows[at].tiles) == width else 2)
        if has_few_letters and may_be_no_row and letters.issuperset(text.upper()):
            grid.layout_bits += (Bits.LETTER_OF_FEW - Bits.LETTER) * len(text)


def _cause(row: Row, width: int) -> str:
    """Why a row is damaged, unless its length says it all."""
    parts = [*row.tiles, *row.before.split(), *row.after.split()]
    strays = list(filterfalse(could_be_tile, parts))
    if strays and len(row.tiles) <= width and not strays[0].isalpha():
        return f"has {quoted(strays[0])}, which is not a tile of one or two letters; mend the row"
    if row.has_fields and row.columns[-1] - row.columns[0] >= len(row.tiles):
        return _EMPTY_CELL
    return "is not written like the others; mend the row" if len(row.tiles) == width else ""


# One grid beside another


def _mark_those_after_a_block(proposals: Sequence[Proposal], roles: Roles) -> None:
    """The first whole block is the likeliest grid, unless it is all words and a later one is not."""
    if first := next((each for each in proposals if _is_a_whole_block(each, roles)), None):
        is_list = _are_words(first)
        for each in proposals:
            if each.start >= first.stop and not each.is_spaced:
                each.follows_a_block = bool(each.faults) or not is_list or _are_words(each)


def _are_words(grid: Proposal) -> bool:
    return all(map(is_a_word, grid.texts))


def _is_a_whole_block(grid: Proposal, roles: Roles) -> bool:
    """A rectangle of letters. Only a title may touch it, and no list is headed above it."""
    paragraph = roles.paragraph_of(grid.start)
    above = [label and label.role for label in roles.labels[max(paragraph.start - 1, 0) : grid.start]]
    is_apart = grid.stop == paragraph.stop and above.count(None) < 3 and Role.WORDS_HEADING not in above
    is_plain = grid.stop > grid.start + 1 and not (grid.faults or grid.sides) and grid.has_letters
    return is_apart and is_plain


def _find_twins(proposals: Sequence[Proposal], roles: Roles) -> None:
    """A grid may show another again, whole or with only its answers. Such a key may also come first."""
    whole: dict[str, Proposal] = {}
    marked: list[Proposal] = []
    for each in roles.guide.deadline.each(proposals):
        if each.faults or min(each.height, each.width) < 3 or each.height > len(each.rows):
            continue
        text = "\n".join(each.texts).upper()
        if not text.replace("\n", "").isalpha() and len(set(re.sub(r"[\w\s]", "", text))) < 2:
            recent = islice(reversed(whole.values()), _RECENT)
            each.twin = next((it for it in recent if it.stop <= each.start and each.marks(it)), None)
            marked.append(each)
        else:
            for key in marked[-_NEAR_AN_END:]:
                if not key.twin and key.stop <= each.start and key.marks(each):
                    key.twin = each
        if not each.twin and whole.setdefault(text, each).stop <= each.start and not each.is_language:
            each.twin = whole[text]
