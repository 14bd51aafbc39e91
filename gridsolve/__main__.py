"""`python -m gridsolve`, for where the script of that name is not on the path."""

import sys

from solvers.cli import main

if __name__ == "__main__":
    sys.exit(main())
