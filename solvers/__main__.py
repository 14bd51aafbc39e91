"""`python -m solvers`, for where the `gridsolve` script is not on the path."""

import sys

from solvers.cli import main

if __name__ == "__main__":
    sys.exit(main())
