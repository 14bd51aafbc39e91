"""One puzzle's lines, each in its role, while they become a puzzle."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from math import prod

from solvers.model.display import counted
from solvers.model.errors import OutOfTimeError, PuzzleError, at_line, quoted
from solvers.model.letters import DIE_FACES
from solvers.model.puzzle import Guide, Puzzle
from solvers.model.settings import EXPECT, Stated, setting_name
from solvers.reading.cheapest import Reading
from solvers.reading.labels import Label, name_of, unquoted
from solvers.reading.lines import KEYS, LISTS, Line, Role
from solvers.reading.proposal import Proposal
from solvers.reading.roles import Roles, may_be_title
from solvers.reading.shapes import counts_up
from solvers.reading.words import (
    SAMPLE,
    Way,
    check_count,
    check_length,
    entries,
    is_in,
    split_to_fit,
    splits,
    way_of_line,
    way_of_list,
)

ADVICE = "put 'Grid:' above the grid to settle it"
_EXERCISES = ("chars", "board")  # the names that the Weekly Challenge and LeetCode give their grids
_MOST_COMPARED = 1000  # words of a line


class Told:
    """A line in its role."""

    words: Sequence[str] = ()
    aside, may_lose_words = "", False

    def __init__(self, role: Role, roles: Roles, at: int) -> None:
        self.role, self.roles, self.at = role, roles, at
        self.line, self.label = roles.lines[at], roles.labels[at] or Label(Role.NOTE)


def drafts_of(reading: Reading) -> list[Draft]:
    """One for each puzzle."""
    drafts = [Draft(reading.roles.guide)]
    for each in reading.steps():
        draft = drafts[-1]
        if each.role is None:
            drafts.append(Draft(draft.guide))
        elif each.role is Role.GRID and each.grid:
            draft.grid, draft.above = each.grid, draft.told[:]
            draft.told += [Told(Role.GRID, each.roles, at) for at in range(each.at, each.grid.stop)]
        else:
            is_headed = each.role in LISTS and each.context.last is Role.HEADED_WORDS
            draft.told.append(Told(Role.HEADED_WORDS if is_headed else each.role, each.roles, each.at))
    return drafts


class Draft:
    grid: Proposal | None = None
    title = ""
    output: bool | list[str] | None = None
    error: PuzzleError | None = None
    is_key = is_headed_as_key = False

    def __init__(self, guide: Guide) -> None:
        self.guide, self.stated = guide, Stated(guide.settings)
        self.told: list[Told] = []
        self.above = self.told  # the grid
        self.words: list[str] = []
        self.warnings: list[str] = []
        self.copies: list[str] = []

    def of(self, *roles: Role) -> list[Told]:
        return [each for each in self.told if each.role in roles]

    @property
    def page(self) -> int:
        return self.grid.lines[0].page if self.grid else 0

    def read(self, puzzle_count: int) -> None:
        """Keeps its error, as a damaged puzzle costs no other its answer."""
        try:
            self._take_title()
            self._take_labels()
            self.take_words()
            size = (self.grid.board_size or self.grid.grid.size) if self.grid else None
            for each in self.of(Role.SIZE, Role.NUMBERS):
                self._check_numbers(each, size, puzzle_count)
        except OutOfTimeError:
            raise
        except PuzzleError as error:
            self.error = error

    def _take_title(self) -> None:
        """One that says so, or a first line such as `# Winter`, or the reading's choice, or else a note."""
        marked = [each for each in self.above[:1] if each.role is Role.COMMENT and each.line.text[:2] == "# "]
        notes = [each for each in self.above if each.role is Role.NOTE and not each.line.member]
        plain = [each for each in notes if each.line.text[0].isalnum() and each.line.page == self.page]
        titles = [each for each in marked if may_be_title(each.line.text)] + self.of(Role.TITLE)
        titles += [each for each in plain[:SAMPLE] if may_be_title(each.line.text)][:1]
        titles.sort(key=lambda each: (each.line.page != self.page, not _named_title(each)))
        for each in titles:
            each.role = Role.COMMENT if each.label.role is Role.COMMENT else Role.NOTE
        if titles:
            titles[0].role = Role.TITLE
            typed = unquoted(titles[0].line.text).lstrip("#").strip("* ").replace("\t", " ")
            self.title = titles[0].label.value if titles[0].label.role is Role.TITLE else typed

    def _take_labels(self) -> None:
        for each in self.of(Role.SETTING):
            member = each.line.member
            value = member.value if member else each.label.value
            try:
                self.stated.add(each.label.name, value, each.line.number)
            except PuzzleError:
                # Another program's JSON may use the name of a setting for something else.
                if not (member and self.of(Role.NOTE)) or setting_name(member.key) == EXPECT.name:
                    raise
                each.role = Role.NOTE
        # In LeetCode's panel, what it expected beats what a program put out.
        for each in sorted(self.of(Role.OUTPUT), key=lambda each: "expected" in each.label.name.lower())[-1:]:
            self.output = _output(each)
        for last, each in pairwise(self.told):
            if each.role is Role.KEY_HEADING and last.role not in KEYS:
                self._warn(each, f"the answer key under {quoted(each.label.name)} is ignored")
            elif (last.role, each.role) == (Role.OUTPUT, Role.KEY):
                self._warn(each, "the text after the output is ignored")
            elif (last.role, each.role) == (Role.WORDS_HEADING, Role.GRID):
                self._warn(each, f"this block is read as the grid, despite its heading; {ADVICE}")

    def _warn(self, told: Told, cause: str) -> None:
        self.warnings.append(at_line(told.line.number, cause))

    def take_words(self) -> None:
        """A line that only says more about words that are listed already is a note. Raises PuzzleError."""
        listed: set[str] = set()
        for is_list, run in groupby(self.told, lambda each: each.role in LISTS):
            for each in self._split(list(run)) if is_list else ():
                own = set(map(str.upper, each.words[:_MOST_COMPARED]))
                if each.role is Role.WORDS and (each.aside or each.line.member) and own <= listed:
                    each.role = Role.NOTE
                    continue
                listed |= own
                check_count(len(self.words) + len(each.words), each.line.number)
                check_length(each.words, each.line.number)
                self.words += each.words

    def _split(self, lines: Sequence[Told]) -> Sequence[Told]:
        """Gives each line of a list its words, in the way that suits the whole list."""
        if all(each.line.text.isalpha() and not each.line.rest for each in lines):
            for each in lines:
                each.words = [each.line.text]
            return lines
        asked = [each.roles.finds(each.at, self.grid) if self.grid else None for each in lines]
        finds = next(filter(None, asked), None)
        offered = [each.roles.ways(each.at, own) for each, own in zip(lines, asked, strict=True)]
        if len(offered) == 1:  # one line is no table
            offered = [{way: split for way, split in offered[0].items() if not split.may_lose_words}]
        way = way_of_list(offered, finds)
        for each, ways in zip(self.guide.deadline.each(lines), offered, strict=True):
            if member := each.line.member:
                if member.fault:
                    raise PuzzleError(member.fault, each.line.number)
                sample = ways[Way.ENTRIES].words if ways else ()
                each.words = next((words for words in member.lists if words[:SAMPLE] == sample), ())
                if isinstance(member.value, str) and self.grid:
                    each.words = split_to_fit(each.words, finds)
            elif ways:
                text = each.roles.text_of_words(each.at)
                whole = ways if len(text) < 99 else splits(text, finds)  # only its start was priced
                split = whole.get(way_of_line(ways, way, finds), whole[Way.ENTRIES])
                each.words, each.aside, each.may_lose_words = split.words, split.aside, split.may_lose_words
            if each.line.rest:
                each.words = [*each.words, *self._rest_of_list(each.line, way)]
        return lines

    def _rest_of_list(self, line: Line, way: Way) -> list[str]:
        texts = list(filter(None, line.rest.split("\n")))
        if all(map(str.isalpha, texts)):
            return texts
        offered = (splits(Line(text, None).text, None) for text in self.guide.deadline.each(texts))
        return [word for ways in offered if ways for word in ways[way_of_line(ways, way, None)].words]

    def _check_numbers(self, told: Told, size: tuple[int, int] | None, puzzle_count: int) -> None:
        """They should be the grid's size, either way round, or count the words or the puzzles."""
        label, line, numbers = told.label, told.line.number, told.label.numbers
        is_size = label.role is Role.SIZE
        # Dice, one a row, state the size of the board that they fill.
        if size is None or (len(numbers) == 2 and size == (prod(numbers), DIE_FACES)):
            if is_size and "size" in self.guide.settings():
                self.stated.add("size", label.value, line)
            return
        boards = self.grid.height if self.grid and self.grid.board_size else 0
        counts = {0, len(self.words), puzzle_count, boards}
        others = [number for number in numbers if is_size or number not in counts]
        agrees = sorted(numbers[:2]) == sorted(size) or numbers[0] * numbers[-1] == prod(size)
        if agrees or others in ([], [size[0]], [size[1]]):
            return
        columns = re.findall(r"\d+" if len(numbers) > 1 else r"\d", label.value)
        if not is_size and (line is None or (len(columns) > 2 and counts_up(columns))):
            return  # the number of a page, or those of the columns
        below = self.above[self.above.index(told) :] if told in self.above else self.told
        is_just_above = not any(each.role in (*LISTS, Role.NOTE, Role.GRID) for each in below)
        is_near = any(abs(number - side) <= 1 for number in numbers for side in size)
        if is_size or (is_just_above and is_near and len(numbers) < 3):
            cause = f"the size is given as {quoted(label.value)}, but the grid is {size[0]}x{size[1]}"
            raise PuzzleError(f"{cause}; mend the grid or the size", line)
        told.role = Role.NOTE

    def count_found(self, words: Sequence[str]) -> int:
        """Of the first few."""
        finds = self.grid.finds if self.grid else None
        return sum(len(word) > 2 and is_in(finds, word) for word in words[:SAMPLE])

    def puzzle(self) -> Puzzle:
        """Raises PuzzleError."""
        if self.error:
            raise self.error
        settings, lists = self.stated.settings(), self.of(*LISTS)
        puzzle = Puzzle(None, self.words, settings, self.title, self.warnings, (), self.stated.lines)
        if (grid := self.grid) is None:
            return puzzle
        sample = self.words[:SAMPLE]
        are_found = bool(sample) and (grid.is_large or 2 * self.count_found(sample) > len(sample))
        are_names = bool(lists) and all(each.roles.is_beside or each.at == grid.start - 1 for each in lists)
        return puzzle._replace(
            grid=grid.grid,
            warnings=[*grid.warnings, *self.warnings],
            row_lines=grid.numbers,
            notation=_notation(grid.lines[0], [each.line for each in lists]),
            output=self.output,
            copies=self.copies,
            how_read=self._account(grid, lists),
            board_size=grid.board_size,
            is_one_run=grid.height == 1 and not grid.is_spaced,
            has_sure_words=are_found or bool(self.of(Role.HEADED_WORDS)),
            is_table=grid.has_row_names and are_names,
            is_bare=not (grid.has_row_names or self.of(Role.TITLE, Role.NOTE, Role.HEADING, Role.COMMENT)),
        )

    def _account(self, grid: Proposal, lists: Sequence[Told]) -> str:
        size, words = f"a grid of {grid.height}×{grid.width}", counted(len(self.words), "word")
        if grid.lines[0].number is None:
            return f"{size}, and {words}"
        size += f" from line {grid.lines[0].number}"
        return f"{size}, and {words} from line {lists[0].line.number}" if lists else size


def _named_title(told: Told) -> str:
    return told.label.value if told.label.role is Role.TITLE else ""


def _notation(grid: Line, lists: Sequence[Line]) -> str:
    if grid.member and grid.number and name_of(grid.member.key) in _EXERCISES:
        return "code"
    names = [name_of(line.member.key) for line in lists if line.member]
    return "exercism" if "words to search for" in names else ""


def _output(told: Told) -> bool | list[str]:
    text, member = told.label.value, told.line.member
    if member and isinstance(member.value, list):
        return list(map(str, member.value))
    if text.lower() in ("true", "false", "1", "0"):
        return text.lower() in ("true", "1")
    if text.startswith("[") and text.endswith("]"):
        return entries(text)
    cause = f"the output cannot be {quoted(text)}; write true, false or a list in brackets"
    raise PuzzleError(cause, told.line.number)
