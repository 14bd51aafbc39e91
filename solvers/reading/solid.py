"""Proposes lattices among lines that are written without gaps, as words are too."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from solvers.model.grid import Grid
from solvers.model.letters import GAP, graphemes
from solvers.reading.lattice import Form, Lattice, counts_up, has_shape, without_end_mark
from solvers.reading.rows import is_number
from solvers.reading.sheet import Sheet
from solvers.reading.tiles import is_day_four, misfits, split_tiles
from solvers.search.sightings import Sightings, english_share

_NOT_SOLID = re.compile(r"[\s,;|/]")
_SEPARATOR = re.compile(r"[,;|\t]")
_COLUMN_GAP = re.compile(r"[\s,;|]+")
_LONGEST_LIST_AT_SIDE = 2000
_LONGEST_SEARCHED = 100_000
_MOST_ODD_ROWS = 2  # one after the other


def solid_lattices(sheet: Sheet) -> Iterator[Lattice]:
    paragraphs = list(sheet.paragraphs(0, len(sheet.lines)))
    for lines in [*paragraphs, *_double_spaced(paragraphs, sheet)]:
        if len(lines) < 2:
            continue
        sheet.guide.deadline.check()
        texts = sheet.lines[lines.start : lines.stop : lines.step]
        is_plain = all(map(str.isalpha, texts))
        yield from _among_solid_lines(lines, texts, is_plain, sheet)
        if len(lines) <= _LONGEST_LIST_AT_SIDE:
            if not is_plain:
                yield from _beside_text(lines, texts, sheet)
            yield from _shaped(lines, sheet)


def _double_spaced(paragraphs: list[range], sheet: Sheet) -> Iterator[range]:
    """Lone lines that are evenly spaced."""
    for step, pairs in groupby(pairwise(paragraphs), lambda pair: _step(pair[0], pair[1], sheet)):
        run = list(pairs)
        if step and len(run) > 1:
            yield range(run[0][0].start, run[-1][1].stop, step)


def _step(upper: range, lower: range, sheet: Sheet) -> int:
    are_lone = len(upper) == len(lower) == 1 and lower.start - upper.start < 5
    return lower.start - upper.start if are_lone and upper.stop not in sheet.labels else 0


def _among_solid_lines(lines: range, texts: list[str], is_plain: bool, sheet: Sheet) -> Iterator[Lattice]:
    start = 0
    groups = [(True, texts)] if is_plain else ((solid, list(run)) for solid, run in groupby(texts, _is_solid))
    for is_solid, run in groups:
        block = lines[start : (start := start + len(run))]
        if not is_solid or len(run) < 2:
            continue
        rows = split_tiles(run)
        spans = list(_even_spans(list(map(len, rows)), sheet))
        if misfits(rows) and len(run) < 40:  # two-letter tiles, with words below
            rows_of_tiles = [split_tiles([text])[0] if "Qu" in text else text for text in run]
            spans += _even_spans(list(map(len, rows_of_tiles)), sheet) if rows_of_tiles != run else ()
        for span in dict.fromkeys(spans or [range(len(run))]):
            span = _without_words(span, run, block, sheet)
            own_rows = rows if len(span) == len(run) else split_tiles(run[span.start : span.stop])
            lattice = Lattice(without_end_mark(own_rows), block[span.start : span.stop], Form.SOLID)
            _weigh(lattice, lines, bool(spans), sheet)
            yield lattice


def _weigh(lattice: Lattice, paragraph: range, is_mostly_even: bool, sheet: Sheet) -> None:
    """A long list has runs of words of one length, so the less of its paragraph it explains, the worse."""
    unexplained, is_damaged = 1 - lattice.size[0] / len(paragraph), lattice.fault is not None
    lattice.handicap = (3 + 3 * unexplained if unexplained else 0) + (paragraph.step > 1)
    lattice.handicap += is_damaged * (3 if is_mostly_even else 12)
    if unexplained > 0.5:
        is_slight = min(lattice.size) < 5 or (unexplained > 0.8 and min(lattice.size) < 10)
        lattice.needs_support = is_damaged or is_slight or lattice.english > 0.5
    elif is_damaged and lattice.start > paragraph.start:
        heading = sheet.heading_of(paragraph.start)
        lattice.needs_support = heading is not None and heading.plainly_lists_words


def _is_solid(text: str) -> bool:
    return text.isalpha() or not _NOT_SOLID.search(text.removesuffix("/"))


def _even_spans(widths: list[int], sheet: Sheet) -> Iterator[range]:
    """The runs of one width: large ones anywhere, and any at the top or the bottom, odd lines and all."""
    if len(set(widths)) == 1:
        yield range(len(widths))
        return
    count, start = len(widths), 0
    for width, run in groupby(widths[:_LONGEST_SEARCHED]):
        span = range(start, start := start + len(list(run)))
        if min(width, len(span)) > 4 and span.start > 2 and span.stop < count - 2:
            yield span
    for first in range(min(3, count)):
        for order in (range(first, count), range(count - 1 - first, -1, -1)):
            sheet.guide.deadline.check()
            length, odd = _even_length(widths, order)
            is_at_edge = first == 0 or widths[order[0]] != widths[order[0] - order.step]
            if is_at_edge and length - odd >= 2 and (length - odd > 2 or 2 * length > count or not first):
                low = min(order[0], order[length - 1])
                yield range(low, low + length)


def _even_length(widths: list[int], order: range) -> tuple[int, int]:
    """How far the first width goes on, and how many odd lines are on the way."""
    width, length, odd, pending = widths[order[0]], 0, 0, 0
    for size, run in groupby(map(widths.__getitem__, order)):
        count = len(list(run))
        if size != width:
            if (pending := pending + count) > _MOST_ODD_ROWS:
                break
        elif pending and count < 2 and length + pending + count < len(order) and length + pending >= width:
            break  # a word that happens to be as long as a row
        else:
            length, odd, pending = length + pending + count, odd + pending, 0
    return length, odd


def _without_words(span: range, texts: list[str], lines: range, sheet: Sheet) -> range:
    """Words or a title that touch a grid may be as long as its rows."""
    width = len(texts[span.start])
    stated = _stated_numbers(sheet, lines[span.start])
    if len(span) in stated and len(stated) > 1:
        return span
    heights = [height for height in stated if 1 < height < len(span) and width in stated]
    if heights and (len(stated) == 1 or sorted([heights[0], width]) == sorted(stated[:2])):
        top, below = span[: heights[0]], texts[span.start + heights[0] : span.stop]
        if span.stop < len(texts) or _are_words(below, texts[top.start : top.stop], True):
            return top
    if len(span) > 200 or width < 3 or is_day_four("".join(texts[span.start : span.stop])):
        return span
    for height in dict.fromkeys([width, *range(len(span) - 3, len(span))]):
        if not 1 < height < len(span) or len(span) == width:
            continue
        for kept, rest, goes_on in (
            (span[:height], span[height:], span.stop < len(texts)),
            (span[-height:], span[:-height], span.start > 0),
        ):
            rows, others = texts[kept.start : kept.stop], texts[rest.start : rest.stop]
            if _differ_in_case(rows, others) or (
                (goes_on or height == width) and _are_words(others, rows, goes_on)
            ):
                return kept
    return span


def _stated_numbers(sheet: Sheet, index: int) -> list[int]:
    labels = [sheet.labels.get(above) for above in range(max(index - 2, 0), index)]
    return [number for label in labels if label for number in label.numbers[:2]][-2:]


def _differ_in_case(rows: list[str], others: list[str]) -> bool:
    if len(rows) < 3:
        return False
    if all(map(str.isupper, rows)):
        return all(other.islower() or (other.istitle() and other.isalpha()) for other in others)
    return all(map(str.islower, rows)) and all(other.isupper() for other in others)


def _are_words(others: list[str], rows: list[str], may_repeat_a_row: bool) -> bool:
    if len(set(map(len, rows))) > 1:
        return False
    if not may_repeat_a_row and set(others) & set(rows) and english_share(others) < 1:
        return False
    sightings = Sightings(Grid.from_rows(rows))
    found = [sightings.has_on_a_line(other) and sightings.surprise(other) > 6 for other in others]
    return 2 * sum(found) >= len(found) and (found[0] or english_share(others[:1]) == 1)


def _beside_text(lines: range, texts: list[str], sheet: Sheet) -> Iterator[Lattice]:
    """Rows that have their numbers, or a list of words, on the same lines."""
    columns = [_COLUMN_GAP.split(text) for text in texts]
    is_numbered = [len(parts) > 1 and is_number(parts[0]) for parts in columns]
    for is_last in (False, True):
        rows = [
            parts[-1] if is_last else parts[numbered]
            for parts, numbered in zip(columns, is_numbered, strict=True)
        ]
        widths = [len(graphemes(row)) for row in rows]
        for span in dict.fromkeys(_even_spans(widths, sheet)):
            if len(span) < 3 or widths[span.start] < 4 or sum(len(columns[at]) - 1 for at in span) < 2:
                continue
            own_rows = split_tiles(rows[span.start : span.stop])
            lattice = Lattice(without_end_mark(own_rows), lines[span.start : span.stop], Form.SOLID)
            sides = {lines[at]: _rest(texts[at], rows[at], is_last) for at in span}
            marks = list(sides.values())
            lattice.sides = {} if counts_up(marks) else {at: side for at, side in sides.items() if side}
            lattice.handicap = 2 * bool(lattice.sides or lattice.fault) + 3 * (1 - len(span) / len(lines))
            lattice.needs_support = bool(lattice.sides) and not all(map(str.isdigit, marks))
            if not lattice.sides and span.start and texts[span.start - 1].replace(" ", "").isdigit():
                lattice.start -= 1  # the numbers of the columns
            yield lattice


def _rest(text: str, row: str, is_last: bool) -> str:
    before, _, after = text.rpartition(row) if is_last else text.partition(row)
    return "\t".join(filter(None, (before.strip(" \t,;|"), after.strip(" \t,;|"))))


def _shaped(lines: range, sheet: Sheet) -> Iterator[Lattice]:
    """Lines with spaces for gaps. A list of phrases looks much the same."""
    typed = [sheet.typed[index].rstrip() for index in lines]
    if len(typed) < 4 or any(len(text) > 200 or _SEPARATOR.search(text) for text in typed):
        return
    indent = min(len(text) - len(text.lstrip()) for text in typed)
    rows = [graphemes(text[indent:]) for text in typed]
    width = max(map(len, rows))
    if has_shape(with_gaps := [[*row, *GAP * (width - len(row))] for row in rows]):
        lattice = Lattice(with_gaps, lines, Form.SOLID)
        is_indented = sum(row[0] == GAP for row in with_gaps) > 2 and not any(
            GAP in text.strip() for text in typed
        )
        lattice.handicap, lattice.needs_support = (6, False) if is_indented else (12, True)
        if lattice.share_of_letters == 1 and english_share(" ".join(typed).split()) < 0.5:
            yield lattice
