"""Combines what a file says with what the caller asks, and decides the kind."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from solvers.kinds import Registry, settings_of_files
from solvers.kinds.kind import AnyKind
from solvers.kinds.recognition import recognise
from solvers.model.errors import PuzzleError, at_line, quoted
from solvers.model.puzzle import Contents, Guide, Puzzle
from solvers.model.record import WORD_FILE, ExplainedLine
from solvers.model.settings import COMMON_SETTINGS, EXPECT, KIND, Settings
from solvers.model.timing import Deadline
from solvers.reading import fit_words, read_file
from solvers.solving.request import Request, word_list

_END_BYTES = 2**17  # settings stand near the start of a file, or near its end


class Loaded(NamedTuple):
    """A file that has been loaded, and so can be solved on any machine."""

    data: bytes
    hints: Sequence[str] = ()  # the kinds that its name suggests
    neighbour: bytes | None = None  # the NAME.words.txt beside it
    day: int = 0  # of Advent of Code, if it is named after one
    claims: Sequence[str] = ()  # the kinds whose `files` its name matches


def read_contents(
    file: Loaded, request: Request, deadline: Deadline, explanation: list[ExplainedLine] | None = None
) -> Contents:
    """Fills in the explanation, if one is given. Raises PuzzleError."""
    kind = _kind_told(file, request)
    guide = Guide(
        partial(settings_of_files, kind) if kind else settings_of_files,
        is_kind_given=kind is not None,
        expects_board=bool(kind and kind.expects_board),
        takes_any_symbols=bool(kind and kind.takes_any_symbols),
        words=request.words or _first_neighbouring_words(file) or request.spare_words,
        deadline=deadline,
        explanation=explanation,
        language=request.language,
    )
    return (kind and kind.read and kind.read(file.data, guide)) or read_file(file.data, guide)


def kinds_told(file: Loaded, request: Request) -> Sequence[str]:
    """Those that the flag names, or else the file's lines, its claims or its name.

    A kind may bring settings and layouts of its own, so it is looked for before the file is read.
    """
    if flag := request.settings[KIND]:
        return [flag]
    return _kinds_stated_in(file.data, request.kinds) or file.claims or file.hints[:1]


def _kinds_stated_in(data: bytes, kinds: Registry) -> list[str]:
    ends = data if len(data) < 2 * _END_BYTES else data[:_END_BYTES] + data[-_END_BYTES:]
    if b"k" not in ends and b"K" not in ends:  # a letter is quick to seek
        return []
    if b"kind" not in (ends := ends.lower()):
        return []
    names = {name.decode() for name in re.findall(rb'\bkind"? ?[:=][ \t"]*([\w.-]+)', ends)}
    return sorted(filter(kinds.has, names))


def _kind_told(file: Loaded, request: Request) -> AnyKind | None:
    if not (told := kinds_told(file, request)):
        return None
    if told is file.claims:
        return request.kinds.named(request.kinds.claimant(told))
    try:
        return request.kinds.named(told[0]) if len(told) == 1 else None
    except PuzzleError:  # it is said once the file is read, with the line
        return None


def prepare(stated: Puzzle, file: Loaded, request: Request) -> tuple[AnyKind, Puzzle]:
    """The kind, and the puzzle with its final words, settings and warnings. Raises PuzzleError."""
    own_words = stated.words or _neighbouring_words(file)
    puzzle = _as_asked(stated, own_words, request)
    if puzzle.grid and puzzle.source and (review := puzzle.source.page.review):
        grid, words, doubts, notes = review(puzzle.source, puzzle.grid, puzzle.words)
        puzzle = puzzle._replace(grid=grid, words=words, doubts=doubts, warnings=[*puzzle.warnings, *notes])
    kind, guess = _kind_of(puzzle, file, request.kinds)
    warnings = []
    if stated.words and (request.words or file.neighbour is not None):
        loser = "this file" if request.words else "the neighbouring .words.txt file"
        warnings.append(f"words are given twice, so those in {loser} are ignored")
    warnings += filter(None, [guess, *_unused(kind, puzzle, own_words)])
    if implied := kind.implied_settings(puzzle):
        puzzle = puzzle._replace(settings=_with_implied(stated.settings, implied) | request.settings)
    if kind.takes_words and request.spare_words and not (request.words or own_words):
        puzzle = puzzle._replace(settings=puzzle.settings | Settings({WORD_FILE: True}))
    return kind, puzzle._replace(warnings=[*puzzle.warnings, *warnings]) if warnings else puzzle


def _as_asked(stated: Puzzle, own_words: Sequence[str], request: Request) -> Puzzle:
    """With the words and the settings that come from outside the file."""
    puzzle, flags = stated, request.settings
    if request.words:
        source = stated.source and stated.source._replace(words=())
        puzzle = stated._replace(words=request.words, has_sure_words=True, source=source, how_read="")
    elif not stated.words and (words := own_words or request.spare_words):
        puzzle = stated._replace(
            words=fit_words(words, stated.grid) if stated.grid else words, has_sure_words=True
        )
    if not flags:
        return puzzle
    lines = {name: line for name, line in stated.setting_lines.items() if name not in flags.by_name}
    return puzzle._replace(settings=stated.settings | flags, setting_lines=lines)


def _kind_of(puzzle: Puzzle, file: Loaded, kinds: Registry) -> tuple[AnyKind, str]:
    """With a warning, if it is a guess."""
    if KIND in puzzle.settings:
        return kinds.named(puzzle.settings[KIND], puzzle.line_of_setting(KIND)), ""
    if file.claims:
        return kinds.named(kinds.claimant(file.claims)), ""
    return recognise(puzzle, file.hints, file.day)


def _with_implied(stated: Settings, implied: Settings) -> Settings:
    """A stated setting beats an implied one, but expectations add up."""
    expected = {**implied[EXPECT], **stated[EXPECT]}
    return implied | stated | Settings({EXPECT.name: expected} if expected else {})


def _unused(kind: AnyKind, puzzle: Puzzle, own_words: Sequence[str]) -> Iterator[str]:
    if own_words and not kind.takes_words:
        yield f"the words, from {quoted(own_words[0])} on, are ignored, as {kind.name} takes none"
    if puzzle.output is not None and EXPECT not in kind.implied_settings(puzzle):
        yield f"the output is not checked, as it does not apply to {kind.name}"
    for name, line in puzzle.setting_lines.items():
        if name not in kind.settings and name not in COMMON_SETTINGS:
            yield at_line(line, f"{name} is ignored, as it does not apply to {kind.name}")


def _neighbouring_words(file: Loaded) -> list[str]:
    try:
        return [] if file.neighbour is None else word_list(file.neighbour)
    except PuzzleError as error:
        raise PuzzleError(f"the neighbouring .words.txt file cannot be used: {error}") from None


def _first_neighbouring_words(file: Loaded) -> list[str]:
    """Enough to help the reader. A fault in the file is reported once its words are needed."""
    try:
        return word_list(b"\n".join(file.neighbour[:_END_BYTES].splitlines()[:100])) if file.neighbour else []
    except PuzzleError:
        return []
