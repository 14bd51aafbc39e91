"""The words of other languages, and how common a word is. Both come from wordfreq, which is an extra."""

from collections.abc import Iterable
from importlib.util import find_spec
from itertools import chain
from typing import Any

from solvers.model.errors import PuzzleError, needs_extra, quoted
from solvers.model.letters import fold, is_letters
from solvers.model.timing import imported

_COMMONEST = 50_000
_COMMON_BANDS = 601  # wordfreq has a band of words for each hundredth of a Zipf step, from Zipf 9 down to 3


def _wordfreq(wanted: str) -> Any:
    try:
        return imported("wordfreq")
    except ImportError:
        raise PuzzleError(needs_extra(f"to use {wanted}", "languages")) from None


def known_languages() -> list[str]:
    """Their codes; none without the extra."""
    return sorted(imported("wordfreq").available_languages()) if find_spec("wordfreq") else []


def language_code(typed: str) -> str:
    """wordfreq itself would take a near language for one that it lacks. Raises PuzzleError.

    >>> language_code("ES"), language_code("pt_BR")
    ('es', 'pt')
    """
    known = sorted(_wordfreq("a language").available_languages())
    if (code := typed.lower().replace("_", "-").partition("-")[0]) not in known:
        raise PuzzleError(
            f"there is no list for the language {quoted(typed)}; give one of these codes, "
            f"or your own list with --dictionary: {', '.join(known)}"
        )
    return code


def commonest_words(language: str) -> str:
    """In capitals, one a line."""
    words = _in_capitals(_wordfreq("a language").top_n_list(language, _COMMONEST), language)
    return "\n".join(word for word in words if is_letters(word) and not word.islower())  # ª has no capital


def only_common(capitals: Iterable[str], language: str) -> list[str]:
    """Those of Zipf frequency 3 or more, which is once in a million words. Raises PuzzleError."""
    bands = _wordfreq("`common`").get_frequency_list(language)[:_COMMON_BANDS]
    common = set(_in_capitals(chain.from_iterable(bands), language))
    return [word for word in capitals if word.upper() in common]  # wordfreq spells ß as ss, and so does upper


def _in_capitals(words: Iterable[str], language: str) -> list[str]:
    text = "\n".join(words)
    return fold(text.replace("i", "İ") if language == "tr" else text).split()
