"""Solves letter-grid puzzles. The names here are the public interface; the modules inside are not.

>>> count_xmas("XMAS\\nSAMX\\n")
(2, 0)
>>> solve("CAT\\nXXS\\n\\nCATS", moves="path").answer["words"][0]["traceable"]
True
"""

__version__ = "1.2.0"  # part of every record's key, so raise it whenever an answer may change

# The other names are imported when first used, so that the command can catch an early Ctrl-C.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from solvers.api import Result, count_xmas, score_boards, solve, solve_files
    from solvers.kinds.kind import Kind, Question
    from solvers.model.errors import PuzzleError
    from solvers.model.record import Record
    from solvers.model.settings import Setting
    from solvers.search.dictionary import Dictionary
else:
    _MODULES = {
        **dict.fromkeys(["Result", "count_xmas", "score_boards", "solve", "solve_files"], "api"),
        "Kind": "kinds.kind",
        "Question": "kinds.kind",
        "PuzzleError": "errors",
        "Record": "model.record",
        "Setting": "model.settings",
        "Dictionary": "search.dictionary",
    }

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name == "errors":
            return import_module("solvers.errors")
        if name not in _MODULES:
            raise AttributeError(f"module 'solvers' has no attribute {name!r}")
        return globals().setdefault(name, getattr(import_module(f"solvers.{_MODULES[name]}"), name))

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "Dictionary",
    "Kind",
    "PuzzleError",
    "Question",
    "Record",
    "Result",
    "Setting",
    "__version__",
    "count_xmas",
    "score_boards",
    "solve",
    "solve_files",
]
