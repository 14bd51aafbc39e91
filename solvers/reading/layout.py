"""Gives each line around a grid its part: a setting, a size, the title, words or a note."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import chain
from math import prod

from solvers.model.errors import PuzzleError, quoted
from solvers.model.letters import DIE_FACES
from solvers.model.phrasing import counted
from solvers.reading import vocabulary
from solvers.reading.draft import Draft
from solvers.reading.edges import check_edges
from solvers.reading.evidence import (
    is_sized,
)
from solvers.reading.labels import Label, Role
from solvers.reading.lattice import Lattice
from solvers.reading.lists import Line, Paragraph, Sorting, lists_words, names_a_word
from solvers.reading.sheet import Sheet, unwrapped
from solvers.reading.titles import is_dressed_as_title, is_title, may_be_title
from solvers.reading.words import entries, split_by_evidence
from solvers.search.sightings import Sightings


class Layout:
    """The lines of one puzzle."""

    def __init__(self, lines: range, lattice: Lattice | None, sheet: Sheet, labelled: Sequence[int]) -> None:
        self.lines, self.lattice, self.sheet = lines, lattice, sheet
        own = labelled[bisect_left(labelled, lines.start) : bisect_left(labelled, lines.stop)]
        self.labels = {index: sheet.labels[index] for index in own if index in sheet.labels}
        self.listed = {index: sheet.listed[index] for index in own if index in sheet.listed}
        self.top = lattice.start if lattice else lines.stop
        self.draft = Draft(sheet.guide)
        self.notes: list[Line] = []  # passed over with a warning
        self.quiet: list[int] = []  # passed over without one
        self.title_line = self.top
        self.word_lines: list[int] = []

    @property
    def sightings(self) -> Sightings:
        return self.lattice.sightings if self.lattice else Sightings(None)

    def read(self, puzzle_count: int = 1) -> None:
        """Fills in the draft. Raises PuzzleError."""
        for index in self.sheet.each(list(self.labels)):
            self._take_label(index, self.labels[index])
        paragraphs = sorted(
            [*self._paragraphs(), *self._words_in_notes(), *self._numbers_to_find()],
            key=lambda each: each.places[0],
        )
        self._take_title(paragraphs)
        if self.lattice:
            self.lattice.checked_grid(self.sheet.is_numbered)
            check_edges(self.lattice, self.sheet)
        self._take_words(paragraphs)
        self._take_title_from_notes()
        for index, label in self.labels.items():
            if label.numbers:
                self._check_numbers(index, label, puzzle_count)
        if self.lattice:
            self.draft.how_read = self._account(self.lattice)

    def _take_label(self, index: int, label: Label) -> None:
        line = self.sheet.number(index)
        if label.role is Role.SETTING:
            self.draft.add_setting(label.name, label.value, line)
        elif label.role is Role.OUTPUT:
            self.draft.output = _output(label.value, line)
        elif label.role is Role.KEY:
            self.draft.warn(f"the answer key under {quoted(label.name)} is ignored", line)
            self.quiet.append(index)
        elif label.role is Role.IN_KEY:
            if self.draft.output is not None and not self.draft.warnings:
                self.draft.warn("the text after the output is ignored", line)
            self.quiet.append(index)
        elif label.role is Role.TITLE and not self.draft.title:
            self.draft.title, self.title_line = unwrapped(label.value), index
        elif label.role is Role.COMMENT:
            self.quiet.append(index)
        elif label.role is Role.TITLE or (label.role is Role.HEADING and len(label.name.split()) > 5):
            self.notes.append(Line(index, label.text))

    def _paragraphs(self) -> Iterator[Paragraph]:
        sheet, lattice = self.sheet, self.lattice
        below = sheet.paragraphs(lattice.stop, self.lines.stop) if lattice else ()
        for lines in chain(sheet.paragraphs(self.lines.start, self.top), below):
            heading = sheet.heading_of(lines.start)
            is_headed = heading is not None and heading.role is Role.WORDS and not heading.may_be_a_title
            yield Paragraph(lines, sheet.lines[lines.start : lines.stop], lines.start < self.top, is_headed)
        if lattice and lattice.sides:
            yield from self._beside(lattice)

    def _beside(self, lattice: Lattice) -> Iterator[Paragraph]:
        sides = {}
        for index, text in lattice.sides.items():
            name, colon, value = text.partition(":")
            if colon and (not value or vocabulary.WORDS.fullmatch(name.lower())):
                text = value.strip()
            if any(map(str.isalnum, text)) and not text.isdigit():
                sides[index] = text
        if sides:
            yield Paragraph(list(sides), list(sides.values()), False, False)

    def _words_in_notes(self) -> Iterator[Paragraph]:
        """`FIG: a fruit` names a word, and `Fruit: FIG, PLUM` lists some, if the grid has them."""
        notes = {index: label for index, label in self.labels.items() if label.role is Role.NOTE}
        named = [
            index for index in self.sheet.each(list(notes)) if names_a_word(notes[index].name, self.sightings)
        ]
        are_clues = len(named) > 1 or any(notes[index].name.isupper() for index in named)
        clues = {index + step for index in named for step in (-2, -1, 0, 1, 2)} if are_clues else ()
        for index in self.sheet.each(list(notes)):
            label = notes[index]
            is_list = lists_words(label.value, self.sightings)
            if is_list and not (index in clues and 2 * len(named) > len(notes)):
                yield Paragraph([index], [label.value], index < self.top, True)
            elif index in clues and label.name.isupper() == notes[named[0]].name.isupper():
                yield Paragraph([index], [label.name], index < self.top, True)
            else:
                self.notes.append(Line(index, label.text))

    def _numbers_to_find(self) -> list[Paragraph]:
        """Below a grid of digits, numbers are its words."""
        below = [at for at, label in self.labels.items() if at > self.top and label.role is Role.NUMBERS]
        if not (below and self.lattice and self.lattice.first_rows[0].isdigit()):
            return []
        return [Paragraph([at], [self.labels.pop(at).text], False, True) for at in below]

    def _take_title(self, paragraphs: list[Paragraph]) -> None:
        first = min(paragraphs[0].places[0], self.top) if paragraphs else self.top
        for index, label in self.labels.items():
            if not self.draft.title and index < first and is_dressed_as_title(label):
                self._name(Line(index, label.text))
        is_alone = len(paragraphs) == 1 and not (self.listed or self.sheet.guide.words)
        if not self.draft.title and paragraphs and is_title(paragraphs[0], self.sightings, is_alone):
            self._name(Line(first, paragraphs.pop(0).texts[0]))

    def _take_title_from_notes(self) -> None:
        for note in sorted(self.notes):
            is_plain = note.place not in self.labels and may_be_title(note.text) and note.text[0].isalnum()
            if not self.draft.title and note.place < self.top and is_plain:
                self._name(note)

    def _name(self, title: Line) -> None:
        self.draft.title = title.text.lstrip("#").strip('*" ').replace("\t", " ")
        self.title_line = title.place
        self.notes = [note for note in self.notes if note.place != title.place]
        self.quiet = [index for index in self.quiet if index != title.place]

    def _take_words(self, paragraphs: Sequence[Paragraph]) -> None:
        sorting = Sorting(paragraphs, self.sightings, has_words=bool(self.listed))
        for index, words in [*self.listed.items(), *sorting.words(self.sheet.guide.deadline)]:
            self.draft.add_words(words, self.sheet.number(index))
            self.word_lines.append(index)
        self.notes += sorting.notes
        if not (self.lattice and self.lattice.notation):
            self.draft.words = list(split_by_evidence(self.draft.words, self.sightings))

    def _check_numbers(self, index: int, label: Label, puzzle_count: int) -> None:
        """They should be the grid's size, either way round, or count the words or the puzzles."""
        numbers, line = label.numbers, self.sheet.number(index)
        # Dice, one a row, state the size of the board that they fill.
        if self.lattice is None or (len(numbers) == 2 and self.lattice.size == (prod(numbers), DIE_FACES)):
            if label.role is Role.SIZE and "size" in self.sheet.guide.settings():
                self.draft.add_setting("size", label.value, line)
            return
        height, width = self.lattice.board_size or self.lattice.grid.size
        is_size = sorted(numbers[:2]) == sorted((height, width)) or numbers[0] * numbers[-1] == height * width
        is_side = numbers == [height] or (
            numbers == [width] and (label.name or is_sized(self.lattice, self.sheet))
        )
        counts = {
            len(self.draft.words),
            puzzle_count,
            len(self.lattice.rows) * bool(self.lattice.board_size),
            0,
        }
        others = [number for number in numbers if label.role is Role.SIZE or number not in counts]
        if is_size or is_side or not others or others == [height] == [width]:
            return
        if label.role is Role.NUMBERS and not self.sheet.is_numbered:
            return  # the number of a page
        is_above = index < self.top and not any(self.sheet.lines[index : self.top])
        is_near = any(abs(number - side) <= 1 for number in numbers for side in (height, width))
        if label.role is Role.SIZE or (is_above and is_near and len(numbers) < 3):
            cause = f"the size is given as {quoted(label.value)}, but the grid is {height}x{width}"
            raise PuzzleError(f"{cause}; mend the grid or the size", line)
        self.notes.append(Line(index, label.text))

    def _account(self, lattice: Lattice) -> str:
        height, width = lattice.size
        grid, words = f"a grid of {height}×{width}", counted(len(self.draft.words), "word")
        if not self.sheet.is_numbered:
            return f"{grid}, and {words}"
        grid += f" from line {lattice.start + 1}"
        return f"{grid}, and {words} from line {self.word_lines[0] + 1}" if self.word_lines else grid


def _output(output: str, line: int | None) -> bool | list[str]:
    if output.lower() in ("true", "false", "1", "0"):
        return output.lower() in ("true", "1")
    if output.startswith("[") and output.endswith("]"):
        return entries(output)
    raise PuzzleError(f"the output cannot be {quoted(output)}; write true, false or a list in brackets", line)
