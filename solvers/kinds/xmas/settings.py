"""Day 4's settings."""

import unicodedata

from solvers.kinds.shared_settings import LINE_DIRECTIONS, LineKeywords
from solvers.model import limits
from solvers.model.letters import fold, unbroken
from solvers.model.settings import Command, Setting, Settings, switch, whole_number


def _word(text: str) -> str:
    word = unbroken(unicodedata.normalize("NFC", text))
    if not 0 < len(word) <= limits.WORD_LETTERS:
        raise ValueError(f"write a word of 1 to {limits.WORD_LETTERS:,} letters")
    return word


LINE_WORD = Setting("line-word", _word, "XMAS", "the word of part 1 (default: XMAS)", form="WORD")
CROSS_WORD = Setting(
    "cross-word", _word, "MAS", "the word of part 2, of odd length (default: MAS)", form="WORD"
)
MATCHES = switch("matches", False, "say where each match is")
AGAINST = Setting[Command | None](
    "against",
    Command.parse,
    None,
    "run your own solver too, on standard input or the file {}, and find a small grid on which it differs",
    form="COMMAND",
    flag_only=True,
)
AGAINST_PART = Setting(
    "against-part",
    whole_number(1, 2),
    1,
    "the part that it answers, if it prints one number (default: 1)",
    form="1|2",
    flag_only=True,
)
SETTINGS = (LINE_WORD, CROSS_WORD, LINE_DIRECTIONS, MATCHES, AGAINST, AGAINST_PART)


def words_of(settings: Settings) -> tuple[str, str]:
    return fold(settings[LINE_WORD]), fold(settings[CROSS_WORD])


class CountKeywords(LineKeywords, total=False):
    line_word: str | None
    cross_word: str | None


class XmasKeywords(CountKeywords, total=False):
    matches: bool | str | None
    against: str | None
    against_part: int | str | None
