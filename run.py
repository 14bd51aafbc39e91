"""Solves letter-grid puzzles. Try `python run.py --help`."""

import sys

from solvers.cli import main

if __name__ == "__main__":
    sys.exit(main())
