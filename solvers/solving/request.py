"""What a caller asks of every puzzle: flags on the command line, or keywords in Python."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from solvers.kinds import Registry, built_in_kinds, known_settings, settings_of_files
from solvers.kinds.kind import AnyKind
from solvers.model import limits
from solvers.model.errors import PuzzleError, quoted
from solvers.model.letters import unbroken
from solvers.model.puzzle import Guide
from solvers.model.settings import COMMON_SETTINGS, KIND, Setting, Settings, setting_named
from solvers.model.textfiles import FilePath, read_limited
from solvers.model.timing import lazy
from solvers.reading import read_words
from solvers.search.dictionary import Dictionary, chosen_dictionary

_language_code = lazy("solvers.search.languages:language_code")


class Request(NamedTuple):
    settings: Settings  # these beat a file's
    words: Sequence[str]  # and so do these
    spare_words: Sequence[str]  # for puzzles that list none
    dictionary: Dictionary
    kinds: Registry = Registry()
    language: str = ""
    dictionary_flags: Sequence[str] = ()  # those that chose the dictionary
    keeps_pictures: bool = False  # in the record, so that a page need not read them again


def make_request(
    settings: Mapping[str, object],
    words: Iterable[str] = (),
    word_file: FilePath | None = None,
    dictionary: Dictionary | FilePath | None = None,
    kinds: Registry | None = None,
    language: str | None = None,
    add_words: Sequence[FilePath] = (),
) -> Request:
    """Checks flags or keywords; one that is None was not given. Raises OSError or PuzzleError."""
    kinds = kinds or Registry()
    checked = _checked_settings({name: value for name, value in settings.items() if value is not None}, kinds)
    try:
        spare_words = [] if word_file is None else word_list(read_limited(word_file))
    except PuzzleError as error:
        raise PuzzleError(f"the word file {word_file} cannot be used: {error}") from None
    code = _language_code(language) if language else ""
    given = {"dictionary": dictionary is not None, "language": code, "add-words": add_words}
    return Request(
        checked,
        [_checked_word(word) for word in words],
        spare_words,
        chosen_dictionary(dictionary, code, add_words),
        kinds,
        code,
        [flag for flag, value in given.items() if value],
    )


def puzzles_in_settings(given: Mapping[str, object]) -> dict[str, str]:
    """A setting that needs no grid is a whole puzzle. Each is named after its flag."""
    if given.keys() <= COMMON_SETTINGS.keys():
        return {}
    whole = [name for name, setting in known_settings().items() if setting.replaces_grid and given.get(name)]
    return {f"--{name} {given[name]}": f"{name}: {given[name]}" for name in whole}


def _checked_settings(given: Mapping[str, object], kinds: Registry) -> Settings:
    others = [kinds.named(KIND.read(given[KIND.name]))] if KIND.name in given else kinds.own()
    known = COMMON_SETTINGS if given.keys() <= COMMON_SETTINGS.keys() else known_settings(*others)
    settings = {setting_named(name, known): value for name, value in given.items()}
    if others and KIND.name not in given:
        for setting in settings:
            _check_one_meaning(setting, [*built_in_kinds(), *others])
    return Settings({setting.name: setting.read(value) for setting, value in settings.items()})


def _check_one_meaning(setting: Setting[object], kinds: Sequence[AnyKind]) -> None:
    """Another kind's setting of that name may take another form of value."""
    owners = [kind for kind in kinds if setting.name in kind.settings]
    if rivals := [kind.name for kind in owners if kind.settings[setting.name] is not setting]:
        cause = f"{rivals[0]} and {owners[-1].name} each have a setting {setting.name}"
        raise PuzzleError(f"{cause}; give the kind, or put the setting in the file")


def _checked_word(word: str) -> str:
    word = unicodedata.normalize("NFC", word)
    if not 0 < len(unbroken(word)) <= limits.WORD_LETTERS:
        raise PuzzleError(
            f"the word {quoted(word)} is outside the limit of 1 to {limits.WORD_LETTERS:,} letters"
        )
    return word


def word_list(data: bytes) -> list[str]:
    if not (words := read_words(data, Guide(settings_of_files))):
        raise PuzzleError("it holds no words")
    return words
