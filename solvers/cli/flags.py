"""The command line's flags."""

from __future__ import annotations

import argparse
import os
from functools import partial
from typing import Any

from solvers import kernels
from solvers.kinds import COMMON_SETTINGS, KINDS
from solvers.model.settings import SETTINGS, YES_OR_NO
from solvers.model.version import VERSION

_DESCRIPTION = """\
Solves letter-grid puzzles: Advent of Code's XMAS, word searches, Boggle boards,
and the best board that a set of dice can roll."""

_EXAMPLES = """\
examples:
  gridsolve inputs/day04.txt                  both parts of day 4
  gridsolve grid.txt --word elf --word holly  find two words
  echo pers/latg/sine/ters | gridsolve -      score a Boggle board
  gridsolve inputs/dice.txt --runs 5          five searches for the best board
  gridsolve --html                            solve inputs/ and draw the answers
  gridsolve --watch                           solve what is dropped in inputs/

Settings can also be lines in a file, as in `diagonals: yes`; a flag wins.
Exit status: 0 all solved, 1 something was not, 2 wrong usage, 130 interrupted."""


def _worker_count(text: str) -> int:
    if not (text.isdecimal() and int(text) > 0):
        raise argparse.ArgumentTypeError(f"write a whole number above 0, not {text!r}")
    return int(text)


class _YesOrNo(argparse.Action):
    """Alone it means yes, and a path that follows it stays a path."""

    def __call__(
        self, parser: object, flags: argparse.Namespace, value: Any, flag: str | None = None
    ) -> None:
        is_path = (
            value is not None and value.lower() not in YES_OR_NO and (value == "-" or os.path.exists(value))
        )
        setattr(flags, self.dest, "yes" if value is None or is_path else value)
        if is_path:
            flags.more_paths = [*flags.more_paths, value]


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gridsolve",
        usage="%(prog)s [PATH ...] [options]",
        description=_DESCRIPTION,
        epilog=_EXAMPLES,
        # Without a width, argparse imports shutil and three compression libraries on every run.
        formatter_class=partial(argparse.RawDescriptionHelpFormatter, width=80),
        allow_abbrev=False,
    )
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="files, folders, or - for standard input (default: inputs)"
    )
    parser.add_argument(
        "--version", action="version", version=f"gridsolve {VERSION} (engine: {kernels.engine.NAME})"
    )
    parser.set_defaults(more_paths=[])
    _add_settings(parser)

    words = parser.add_argument_group("words").add_argument
    words("--word", action="append", default=[], metavar="W", help="a word to find; may be repeated")
    words("--word-file", metavar="FILE", help="the words to find in puzzles that list none")
    words("--dictionary", metavar="FILE", help="the allowed words, one a line (default: bundled English)")

    output = parser.add_argument_group("output").add_argument
    output("--out", default="outputs", metavar="DIR", help="where answers and reports go (default: outputs)")
    output("--json", action="store_true", help="print one record a line, and nothing else")
    output("--html", action="store_true", help="also write report.html, with each grid marked")

    batches = parser.add_argument_group("batches").add_argument
    batches(
        "-j", "--jobs", type=_worker_count, metavar="N", help="worker processes (default: the usable cores)"
    )
    batches("--force", action="store_true", help="solve even what is up to date")
    batches("--watch", action="store_true", help="keep running, and solve what is dropped in")
    batches("--scheduler", metavar="ADDRESS", help="run on a Dask cluster")
    return parser


def _add_settings(parser: argparse.ArgumentParser) -> None:
    """Each setting goes under the kinds that it applies to."""
    groups: dict[str, list[str]] = {}
    for name in SETTINGS:
        kinds = ", ".join(sorted(kind.name for kind in KINDS.values() if name in kind.settings))
        groups.setdefault("any puzzle" if name in COMMON_SETTINGS else kinds, []).append(name)
    for title, names in groups.items():
        group = parser.add_argument_group(f"settings for {title}")
        for name in names:
            setting = SETTINGS[name]
            help = setting.help.format(kinds=", ".join(KINDS))
            switch: dict[str, Any] = {"nargs": "?", "action": _YesOrNo} if setting.form == "yes|no" else {}
            group.add_argument(f"--{name}", dest=name, metavar=setting.form, help=help, **switch)
