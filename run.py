"""Solves letter-grid puzzles. Try `python run.py --help`."""

import sys

if __name__ == "__main__":
    try:
        from solvers.cli import main
    except KeyboardInterrupt:
        sys.exit(130)
    sys.exit(main())
