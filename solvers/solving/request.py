"""What a caller asks of every puzzle, and how it combines with what a file says."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from solvers.kinds import COMMON_SETTINGS, Kind, kind_named
from solvers.kinds.recognition import recognise
from solvers.model import limits
from solvers.model.errors import PuzzleError, at_line, quoted
from solvers.model.letters import unbroken
from solvers.model.puzzle import Puzzle
from solvers.model.settings import Settings, parse_setting
from solvers.model.textfiles import FilePath, read_limited
from solvers.reading import read_puzzle, read_words
from solvers.search.dictionary import Dictionary, open_dictionary


class Request(NamedTuple):
    settings: Settings  # these beat a file's
    words: Sequence[str]  # and so do these
    spare_words: Sequence[str]  # for puzzles that list none
    dictionary: Dictionary


def make_request(
    settings: Mapping[str, object],
    words: Iterable[str] = (),
    word_file: FilePath | None = None,
    dictionary: Dictionary | FilePath | None = None,
) -> Request:
    """Checks flags or keywords; one that is None was not given. Raises OSError or PuzzleError."""
    parsed = dict(parse_setting(name, value) for name, value in settings.items() if value is not None)
    if "kind" in parsed:
        kind_named(parsed["kind"])
    try:
        spare_words = [] if word_file is None else _word_list(read_limited(word_file))
    except PuzzleError as error:
        raise PuzzleError(f"the word file {word_file} cannot be used: {error}") from None
    if not isinstance(dictionary, Dictionary):
        dictionary = Dictionary.default() if dictionary is None else open_dictionary(dictionary)
    return Request(parsed, [_checked_word(word) for word in words], spare_words, dictionary)


def _checked_word(word: str) -> str:
    word = unicodedata.normalize("NFC", word)
    if not 0 < len(unbroken(word)) <= limits.WORD_LETTERS:
        raise PuzzleError(
            f"the word {quoted(word)} is outside the limit of 1 to {limits.WORD_LETTERS:,} letters"
        )
    return word


def _word_list(data: bytes) -> list[str]:
    if not (words := read_words(data)):
        raise PuzzleError("it holds no words")
    return words


def prepare(
    data: bytes, request: Request, hints: Sequence[str] = (), neighbour: bytes | None = None
) -> tuple[Kind, Puzzle]:
    """The puzzle in a file, with the request and the words of a neighbouring file applied, and its kind."""
    puzzle = read_puzzle(data, request.settings.get("kind") or next(iter(hints), None))
    warnings = list(puzzle.warnings)
    if puzzle.words and (request.words or neighbour is not None):
        loser = "this file" if request.words else "the neighbouring .words.txt file"
        warnings.append(f"words are given twice, so those in {loser} are ignored")
    own_words = puzzle.words or ([] if neighbour is None else _neighbouring_words(neighbour))
    puzzle = puzzle._replace(words=request.words or own_words or request.spare_words, warnings=warnings)
    if request.settings:
        unbeaten = {name: line for name, line in puzzle.setting_lines.items() if name not in request.settings}
        puzzle = puzzle._replace(settings={**puzzle.settings, **request.settings}, setting_lines=unbeaten)
    kind, guess = recognise(puzzle, hints)
    if guess:
        warnings.append(guess)
    if own_words and not kind.takes_words:
        warnings.append(f"the words, from {quoted(own_words[0])} on, are ignored, as {kind.name} takes none")
    warnings += [
        at_line(line, f"{name} is ignored, as it does not apply to {kind.name}")
        for name, line in puzzle.setting_lines.items()
        if name not in kind.settings and name not in COMMON_SETTINGS
    ]
    return kind, puzzle


def _neighbouring_words(data: bytes) -> list[str]:
    try:
        return _word_list(data)
    except PuzzleError as error:
        raise PuzzleError(f"the neighbouring .words.txt file cannot be used: {error}") from None
