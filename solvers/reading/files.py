"""The steps that a file goes through: lines, then sections, then blocks, then cells and words."""

from __future__ import annotations

from solvers.model.errors import PuzzleError
from solvers.model.puzzle import Guide, Puzzle
from solvers.reading.blocks import split_blocks
from solvers.reading.draft import Draft
from solvers.reading.json_form import parse_json, read_json, read_json_words
from solvers.reading.layout import read_layout
from solvers.reading.lines import split_lines, tidy
from solvers.reading.notation import take_assignments
from solvers.reading.sections import split_sections
from solvers.reading.words import check_line_count


def read_puzzle_file(data: bytes, guide: Guide) -> Puzzle:
    draft = Draft(guide.settings())
    lines = split_lines(data)
    if (document := parse_json(lines)) is not None:
        read_json(document, draft)
    else:
        lines = _plain_lines(lines, draft)
        read_layout(split_blocks(split_sections(lines, draft)), draft, guide.expects_board)
    return draft.finish()


def read_word_file(data: bytes, guide: Guide) -> list[str]:
    draft = Draft(guide.settings())
    lines = split_lines(data)
    if (document := parse_json(lines)) is not None:
        read_json_words(document, draft)
    else:
        for section in split_sections(_plain_lines(lines, draft), draft):
            draft.add_word_lines(section.lines, section.numbers)
    if draft.grid or draft.settings:
        line = draft.grid_line or min(filter(None, draft.setting_lines.values()), default=None)
        raise PuzzleError("a word file holds only words; put grids and settings in the puzzle's file", line)
    return draft.words


def _plain_lines(lines: list[str], draft: Draft) -> list[str]:
    """The tidy lines that are left once any code has been read."""
    lines = take_assignments(lines, draft)
    check_line_count(lines)
    return tidy(lines)
