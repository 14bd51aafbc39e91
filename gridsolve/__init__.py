"""The same names as `solvers`, under the name by which they are installed."""

from solvers import *  # noqa: F403
from solvers import __all__ as __all__
