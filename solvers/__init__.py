"""Solves letter-grid puzzles. The names here are the public interface; the modules inside are not.

>>> count_xmas("XMAS\\nSAMX\\n")
(2, 0)
>>> solve("CAT\\nXXS\\n\\nCATS", moves="path").answer["words"][0]["traceable"]
True
"""

from solvers.api import Result, count_xmas, score_boards, solve, solve_files
from solvers.kinds.kind import Kind
from solvers.kinds.solution import Question
from solvers.model.errors import PuzzleError
from solvers.model.record import Record
from solvers.model.settings import Setting
from solvers.model.version import VERSION as __version__
from solvers.search.dictionary import Dictionary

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
