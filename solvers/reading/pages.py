"""The puzzles on the pages of a spreadsheet, a document, a PDF or a picture."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from solvers.formats.text import without_look_alikes
from solvers.model import limits
from solvers.model.errors import NoGridError, OutOfTimeError, PuzzleError
from solvers.model.letters import GAP, normalised, unbroken
from solvers.model.page import Page, Piece, Source
from solvers.model.puzzle import Contents, Guide, Puzzle, Unreadable
from solvers.reading import vocabulary
from solvers.reading.lattice import Form, Lattice
from solvers.reading.placing import Cells, find_lattices, height_of, lines_of, phrases_of, x_of, y_of
from solvers.reading.ranking import evidence_of
from solvers.reading.sheet import Sheet
from solvers.reading.sheets import Reading, read_sheet
from solvers.search.sightings import CONVINCING, plain

_MOST_NAMES = 6


class Part:
    """A page as lines of text, with an empty line for each row of its lattices."""

    def __init__(self, page: Page, pieces: Sequence[Piece], grids: Sequence[Cells]) -> None:
        self.page = page
        self.pieces: list[list[Piece]] = []  # on each line
        self.lattices: list[Lattice] = []
        used = {cell for cells in grids for row in cells for cell in row}
        rest = [piece for piece in pieces if piece not in used]
        for cells in sorted(grids, key=lambda cells: _box(cells).top):
            box = _box(cells)
            rest = [piece for piece in rest if not _numbers(piece, box, len(cells))]
            self._add_text([piece for piece in rest if y_of(piece) < box.top])
            self._add_lattice(cells)
            self._add_text([piece for piece in rest if box.top <= y_of(piece) <= box.bottom])
            rest = [piece for piece in rest if y_of(piece) > box.bottom]
        self._add_text(rest)
        self.lines = list(map(_text_of, self.pieces))

    def _add_text(self, pieces: Sequence[Piece]) -> None:
        lines = lines_of(pieces)
        steps = [y_of(lower[0]) - y_of(upper[0]) for upper, lower in pairwise(lines)]
        for at, line in enumerate(lines):
            if at:
                size, size_above = max(map(height_of, line)), max(map(height_of, lines[at - 1]))
                is_far = steps[at - 1] > max(1.4 * min(steps[max(at - 2, 0) : at + 1]), 1.8 * size)
                if is_far or size_above > 1.6 * size:
                    self.pieces.append([])
            self.pieces.append(line)
        self.pieces.append([])

    def _add_lattice(self, cells: Cells) -> None:
        rows = [[cell.text if cell else GAP for cell in row] for row in cells]
        lattice = Lattice(rows, range(len(self.pieces), len(self.pieces) + len(rows)), Form.CELLS)
        lattice.pieces = cells
        self.lattices.append(lattice)
        self.pieces += [[] for _ in range(len(rows) + 1)]

    @property
    def is_headed_as_key(self) -> bool:
        above = self.lines[: self.lattices[0].start] if self.lattices else self.lines
        texts = list(filter(None, above))[:2]
        return any(len(text) < 60 and vocabulary.KEY_PAGE.search(text.lower()) for text in texts)


def _box(cells: Cells) -> Piece:
    tiles = [cell for row in cells for cell in row if cell]
    _, lefts, tops, rights, bottoms = zip(*tiles, strict=True)
    return Piece("", min(lefts), min(tops), max(rights), max(bottoms))


def _numbers(piece: Piece, box: Piece, rows: int) -> bool:
    """Is this the number of a row or a column?"""
    reach = 1.6 * height_of(box) / rows
    is_near = (
        box.left - reach < x_of(piece) < box.right + reach
        and box.top - reach < y_of(piece) < box.bottom + reach
    )
    return is_near and piece.text.isdigit()


def _text_of(line: Sequence[Piece]) -> str:
    return "\t".join(" ".join(piece.text for piece in phrase) for phrase in phrases_of(line)) if line else ""


def _parts_of(page: Page, guide: Guide) -> Iterator[Part]:
    """The page, or each of its columns if it has grids side by side."""
    texts = (without_look_alikes(normalised(piece.text)).replace("\n", " ") for piece in page.pieces)
    pieces = [
        piece._replace(text=text) for piece, text in zip(page.pieces, texts, strict=True) if text.strip()
    ]
    grids = sorted(find_lattices(pieces, guide.deadline), key=lambda cells: _box(cells).left)
    boxes = list(map(_box, grids))
    cuts = [
        box.left - 0.5 * height_of(box) / len(cells)
        for at, (box, cells) in enumerate(zip(boxes, grids, strict=True))
        if at
        and all(other.right < box.left for other in boxes[:at])
        and any(other.top < box.bottom and box.top < other.bottom for other in boxes[:at])
    ]
    for left, right in pairwise([-float("inf"), *cuts, float("inf")]):
        own = [cells for cells, box in zip(grids, boxes, strict=True) if left <= x_of(box) < right]
        yield Part(page, [piece for piece in pieces if left <= x_of(piece) < right], own)


def read_pages(pages: Iterable[Page], guide: Guide) -> Contents:
    """Raises PuzzleError."""
    parts = [part for page in pages for part in _parts_of(page, guide)]
    groups, keys, others = _grouped(parts, guide)
    if not groups:
        raise NoGridError("there is no grid of letters in the file")
    puzzles: list[Puzzle | Unreadable] = []
    warnings: list[str] = []
    for group in groups:
        try:
            reading = _read(group, guide)
        except PuzzleError as error:
            if len(groups) == 1 or isinstance(error, OutOfTimeError):
                raise
            puzzles.append(Unreadable(_grid_part(group).page.name, str(error)))
            continue
        own = list(_with_sources(reading, group))
        if len(groups) > 1 and isinstance(own[0], Puzzle):  # each page's notes stay with its puzzle
            own[0] = own[0]._replace(warnings=[*own[0].warnings, *reading.contents.warnings])
        else:
            warnings += reading.contents.warnings
        puzzles += own
    if len(puzzles) > limits.PUZZLES:
        raise PuzzleError(f"the file has over {limits.PUZZLES:,} puzzles, which is the limit")
    read = {id(part.page) for group in groups for part in group}
    warnings += _passed_over(keys, "as answer keys")
    warnings += _passed_over([part for part in others if id(part.page) not in read], "for want of a puzzle")
    return Contents(puzzles, warnings)


def _grouped(parts: Sequence[Part], guide: Guide) -> tuple[list[list[Part]], list[Part], list[Part]]:
    """Each part that has grids, with those that hold their words; then the answer keys; then the rest."""
    grids: dict[Part, list[Lattice]] = {}
    earlier: list[Lattice] = []
    keys, loose = [], []
    for part in parts:
        guide.deadline.check()
        lattices = part.lattices or _typed_lattices(part, guide, has_rivals=len(parts) > 1)
        is_repeat = bool(lattices) and all(_is_repeat(lattice, earlier) for lattice in lattices)
        if earlier and (
            is_repeat or (part.is_headed_as_key and not (lattices and _has_words(part, lattices)))
        ):
            keys.append(part)
        elif lattices or len(parts) == 1:
            grids[part] = lattices
            earlier += lattices
        else:
            loose.append(part)
    groups, others = {part: [part] for part in grids}, []
    for part in loose:
        guide.deadline.check()
        if owner := _owner(part, parts, grids):
            groups[owner].append(part)
        else:
            others.append(part)
    return [sorted(group, key=parts.index) for group in groups.values()], keys, others


def _is_repeat(lattice: Lattice, earlier: Sequence[Lattice]) -> bool:
    return any(map(lattice.repeats, earlier))


def _has_words(part: Part, lattices: Sequence[Lattice]) -> bool:
    """A key is short of letters or of words. A puzzle has both, whatever its title."""
    below = list(filter(None, part.lines[lattices[0].start :]))
    return lattices[0].share_of_letters > 0.95 and evidence_of(below, lattices[0]) >= CONVINCING


def _typed_lattices(part: Part, guide: Guide, has_rivals: bool) -> list[Lattice]:
    """Those that are written as in a text file, each row in one piece."""
    try:
        layouts = read_sheet(Sheet(list(part.lines), guide, is_numbered=False)).layouts if has_rivals else []
    except OutOfTimeError:
        raise
    except PuzzleError:
        return []
    lattices = [layout.lattice for layout in layouts if layout.lattice]
    return [each for each in lattices if min(each.size) > 3 and each.english < 0.5 < each.share_of_letters]


def _owner(part: Part, parts: Sequence[Part], grids: dict[Part, list[Lattice]]) -> Part | None:
    """The part with the grid whose words are on this one: the next or the last, or the only one."""
    at = parts.index(part)
    near = [next((other for other in side if other in grids), None) for side in (parts[at::-1], parts[at:])]
    lines = list(filter(None, part.lines))
    scores = {
        other: max(evidence_of(lines[start:], lattice) for lattice in grids[other] for start in (0, 3))
        for other in near
        if other
        and (len(grids) == 1 or abs(parts.index(other) - at) == 1 or not _has_words(other, grids[other]))
    }
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] >= CONVINCING else None


def _grid_part(group: Sequence[Part]) -> Part:
    return next((part for part in group if part.lattices), group[0])


def _read(group: Sequence[Part], guide: Guide) -> Reading:
    lines: list[str] = []
    lattices = []
    for part in group:
        for own in part.lattices:
            lattices.append(lattice := Lattice(own.rows, [len(lines) + at for at in own.lines], own.form))
            lattice.pieces = own.pieces
        lines += part.lines
    sheet = Sheet(lines, guide, is_numbered=False)
    sheet.given = lattices
    return read_sheet(sheet)


def _with_sources(reading: Reading, group: Sequence[Part]) -> Iterator[Puzzle | Unreadable]:
    page, lines = _grid_part(group).page, [line for part in group for line in part.pieces]
    for puzzle, layout in zip(reading.contents.puzzles, reading.layouts, strict=True):
        if isinstance(puzzle, Puzzle):
            pieces = [piece for index in layout.word_lines for piece in lines[index]] if page.review else []
            source = Source(
                page, layout.lattice.pieces if layout.lattice else (), list(_pieces_of(puzzle.words, pieces))
            )
            puzzle = puzzle._replace(source=source, warnings=[*page.warnings, *puzzle.warnings])
        yield puzzle


def _pieces_of(words: Sequence[str], pieces: Sequence[Piece]) -> Iterator[list[Piece]]:
    """The pieces that each word was read from. Both are in the order of the page."""
    texts, start = [plain(unbroken(piece.text)) for piece in pieces], 0
    for word in words if pieces else ():
        own = []
        for part in word.split():
            wanted = plain(unbroken(part))
            at = next((at for at in range(start, len(pieces)) if wanted in texts[at]), None)
            if at is not None:
                own.append(pieces[start := at])
                texts[at] = texts[at].replace(wanted, "", 1)
        yield own


def _passed_over(parts: Sequence[Part], reason: str) -> list[str]:
    names = list(dict.fromkeys(part.page.name for part in parts if any(part.lines) or part.lattices))
    more = f", and {len(names) - _MOST_NAMES:,} more" if len(names) > _MOST_NAMES else ""
    return [f"passed over {reason}: {', '.join(names[:_MOST_NAMES])}{more}"] if any(names) else []
