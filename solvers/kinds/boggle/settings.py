"""The settings of a Boggle board."""

from __future__ import annotations

from solvers.kinds.shared_settings import DICTIONARY_SETTINGS, DictionaryKeywords
from solvers.model.parsers import one_of, switch
from solvers.model.settings import Setting

RULES = Setting[str | None](
    "rules",
    one_of(["standard", "big", "super"]),
    None,
    "how words score (default: by the size of the board)",
    form="standard|big|super",
)
QU = switch("qu", True, "a lone Q is the Qu tile")
SETTINGS = (RULES, QU, *DICTIONARY_SETTINGS)


class BoggleKeywords(DictionaryKeywords, total=False):
    rules: str | None
    qu: bool | str | None
