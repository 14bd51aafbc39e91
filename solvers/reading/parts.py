"""A page as the reader sees a text file: lines, with the lattices among them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from solvers.formats.text import without_look_alikes
from solvers.model.errors import NoGridError, OutOfTimeError, PuzzleError
from solvers.model.letters import GAP, normalised
from solvers.model.page import Page, Piece, height_of, lines_of, x_of, y_of
from solvers.model.puzzle import Guide
from solvers.reading import vocabulary
from solvers.reading.lattice import Form, Lattice, counts_up
from solvers.reading.placing import Cells, find_lattices, phrases_of
from solvers.reading.sheet import Sheet
from solvers.reading.sheets import read_sheet
from solvers.reading.titles import may_be_title


class Part:
    """A page as lines of text, with an empty line for each row of its lattices."""

    def __init__(self, page: Page, pieces: Sequence[Piece], grids: Sequence[Cells], guide: Guide) -> None:
        self.page, self._guide = page, guide
        self.pieces: list[list[Piece]] = []  # on each line
        self.damage = ""  # why a grid that is typed on it could not be read
        self.lattices: list[Lattice] = []
        used = _tiles_of(grids)
        rest = [piece for piece in pieces if piece not in used]
        for cells in sorted(grids, key=lambda cells: _box(cells).top):
            box = _box(cells)
            rest = [piece for piece in rest if not (_numbers(piece, box, cells) or _is_over(piece, box))]
            self._add_text([piece for piece in rest if y_of(piece) < box.top])
            self._add_lattice(cells)
            self._add_text([piece for piece in rest if box.top <= y_of(piece) <= box.bottom])
            rest = [piece for piece in rest if y_of(piece) > box.bottom]
        self._add_text(rest)
        self.lines = list(map(_text_of, self.pieces))
        if len(self.lattices) == 1 and not page.review:  # the sizes of words in a picture are not sure
            self._mark_title(self.lattices[0].start)

    def take_rest_of_grid(self, overleaf: Part) -> None:
        """A grid may run over the foot of its page."""
        if not (self.lattices and overleaf.lattices) or self.page.review:
            return
        upper, lower = self.lattices[-1], overleaf.lattices[0]
        between = [*self.lines[upper.stop :], *overleaf.lines[: lower.start]]
        if are_halves(upper.pieces, lower.pieces) and sum(map(bool, between)) < 3:
            self.lattices[-1] = Lattice([*upper.rows, *lower.rows], upper.lines, Form.CELLS)
            self.lattices[-1].pieces = [*upper.pieces, *lower.pieces]
            del overleaf.lattices[0]

    def _mark_title(self, top: int) -> None:
        """A line above the grid in larger type than the others there is the title."""
        sizes = sorted((max(map(height_of, line)), at) for at, line in enumerate(self.pieces[:top]) if line)
        if len(sizes) > 1 and sizes[-1][0] > 1.2 * sizes[-2][0]:
            text = self.lines[at := sizes[-1][1]]
            if may_be_title(text) and not (
                set(text) & set(":,\t") or vocabulary.WORDS.fullmatch(text.lower())
            ):
                self.lines[at] = f"title: {text}"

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

    @cached_property
    def grids(self) -> list[Lattice]:
        """Its lattices, or else the grids that are typed as in a text file, each row in one piece."""
        if self.lattices or not any(self.lines):
            return self.lattices
        try:
            layouts = read_sheet(Sheet(list(self.lines), self._guide, is_numbered=False)).layouts
        except OutOfTimeError:
            raise
        except PuzzleError as error:
            self.damage = (
                str(error) if not isinstance(error, NoGridError) and sum(map(len, self.lines)) < 3000 else ""
            )
            return []
        typed = [layout.lattice for layout in layouts if layout.lattice]
        return [
            each
            for each in typed
            if (min(each.size) > 2 or each.size == (1, 16)) and each.english < 0.5 < each.share_of_letters
        ]

    @property
    def is_headed_as_key(self) -> bool:
        above = self.lines[: self.lattices[0].start] if self.lattices else self.lines
        texts = list(filter(None, above))[:2]
        return any(len(text) < 60 and vocabulary.KEY_PAGE.search(text.lower()) for text in texts)


def _tiles_of(grids: Sequence[Cells]) -> set[Piece | None]:
    return {cell for cells in grids for row in cells for cell in row}


def _box(cells: Cells) -> Piece:
    tiles = [cell for row in cells for cell in row if cell]
    _, lefts, tops, rights, bottoms = zip(*tiles, strict=True)
    return Piece("", min(lefts), min(tops), max(rights), max(bottoms))


def _numbers(piece: Piece, box: Piece, cells: Cells) -> bool:
    """Is this the number of a row or a column?"""
    across, down = 1.6 * (box.right - box.left) / len(cells[0]), 1.6 * height_of(box) / len(cells)
    is_near = box.left - across < x_of(piece) < box.right + across
    return piece.text.isdigit() and is_near and box.top - down < y_of(piece) < box.bottom + down


def _is_over(piece: Piece, box: Piece) -> bool:
    """As a watermark is. Words may also fill the corners of a shaped grid, but they are small."""
    is_within = box.left < x_of(piece) < box.right and box.top < y_of(piece) < box.bottom
    return is_within and height_of(piece) > height_of(box) / 5


def _without_lettering(cells: Cells, pieces: Sequence[Piece]) -> Cells:
    """If rows or columns are numbered, the others may be lettered, as on a chessboard."""
    box = _box(cells)
    if sum(_numbers(piece, box, cells) for piece in pieces) < 4:
        return cells
    if counts_up([cell.text if cell else "" for cell in cells[0]]):
        return cells[1:]
    firsts = [row[0].text if row[0] else "" for row in cells]
    return [row[1:] for row in cells] if counts_up(firsts) else cells


def _joined(grids: Sequence[Cells], pieces: Sequence[Piece]) -> Iterator[Cells]:
    """An empty row does not part a grid, unless it leaves two squares."""
    whole: Cells = []
    for cells in sorted(grids, key=lambda cells: _box(cells).top):
        if whole and are_halves(whole, cells):
            upper, lower = _box(whole), _box(cells)
            is_next = (
                0 < lower.top - upper.bottom < 2 * height_of(upper) / len(whole) and lower.left < upper.right
            )
            if is_next and not any(upper.bottom < y_of(piece) < lower.top for piece in pieces):
                whole = [*whole, *cells]
                continue
        yield from filter(None, [whole])
        whole = cells
    yield from filter(None, [whole])


def are_halves(upper: Cells, lower: Cells) -> bool:
    width = len(upper[0])
    is_whole = all(all(row) for row in (*upper, *lower))
    return is_whole and len(lower[0]) == width and len(upper) + len(lower) < 1.3 * width


def _text_of(line: Sequence[Piece]) -> str:
    return "\t".join(" ".join(piece.text for piece in phrase) for phrase in phrases_of(line)) if line else ""


def parts_of(page: Page, guide: Guide) -> Iterator[Part]:
    """The page, or each of its columns if it has grids side by side."""
    texts = (without_look_alikes(normalised(piece.text)).replace("\n", " ") for piece in page.pieces)
    pieces = [
        piece._replace(text=text) for piece, text in zip(page.pieces, texts, strict=True) if text.strip()
    ]
    found = [page.grid] if page.grid else list(_joined(list(find_lattices(pieces, guide.deadline)), pieces))
    grids = sorted((_without_lettering(cells, pieces) for cells in found), key=lambda cells: _box(cells).left)
    lettering = _tiles_of(found) - _tiles_of(grids)
    pieces = [piece for piece in pieces if piece not in lettering]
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
        yield Part(page, [piece for piece in pieces if left <= x_of(piece) < right], own, guide)
