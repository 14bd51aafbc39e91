"""The command line's flags."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from solvers import __version__, kernels
from solvers.kinds import BUILT_IN, Registry, built_in_kinds, installed_names, open_registry
from solvers.kinds.kind import AnyKind
from solvers.model.errors import PuzzleError, printable
from solvers.model.settings import COMMON_SETTINGS, KIND, YES_OR_NO, Setting, yes_or_no
from solvers.model.timing import imported
from solvers.pipeline import SECONDS_TO_WAIT

_DESCRIPTION = """\
Solves word searches, Boggle boards and Advent of Code's XMAS, from text,
pictures, PDFs, spreadsheets and Word documents.

  gridsolve --serve                           solve and correct in the browser
  gridsolve photo.jpg --html                  draw the answers on a photograph
  gridsolve grid.txt --word elf --word holly  find two words
  gridsolve book.pdf --once --key 4           check a book, and make its key
  gridsolve --grid pers/latg/sine/ters        every word on a Boggle board
  gridsolve --dice new                        the best board that dice can roll
  gridsolve inputs/day04.txt                  both parts of day 4
  gridsolve --watch                           solve what is dropped in inputs/"""

_ENDING = """\
A setting can also be a line in a file, as in `diagonals: yes`; a flag wins.
Exit status: 0 all solved, 1 something was not, 2 wrong usage, 130 interrupted."""

_IN_BRIEF = "kinds and their settings, which --help --kind K explains"
_TO_A_SHEET = ("1", "2", "4")


def _positive_number(text: str) -> int:
    if not (text.isdecimal() and int(text) > 0):
        raise argparse.ArgumentTypeError(f"write a whole number above 0, not {text!r}")
    return int(text)


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise argparse.ArgumentTypeError(f"write a port, such as 8000, not {text!r}")
    return int(text)


class _SettingFlag(argparse.Action):
    """Collects the settings that were given, as text, in `flags.settings`."""

    def __call__(
        self, parser: object, flags: argparse.Namespace, value: Any, flag: str | None = None
    ) -> None:
        name = self.option_strings[0].removeprefix("--")
        if flags.settings.get(name, value) != value:
            flags.replaced = [*flags.replaced, f"--{name} {flags.settings[name]}"]
        flags.settings = {**flags.settings, name: value}


def _own_value(value: str | None, choices: Container[str], flags: argparse.Namespace) -> str | None:
    """For a flag whose value may be left out. A path that follows it stays a path."""
    if value is not None and value.lower() not in choices and (value == "-" or os.path.exists(value)):
        flags.more_paths = [*flags.more_paths, value]
        return None
    return value


class _YesOrNo(_SettingFlag):
    """Alone it means yes."""

    def __call__(
        self, parser: object, flags: argparse.Namespace, value: Any, flag: str | None = None
    ) -> None:
        value = _own_value(value, YES_OR_NO, flags)
        super().__call__(parser, flags, "yes" if value is None else value)


class _KeyFlag(argparse.Action):
    def __call__(
        self, parser: object, flags: argparse.Namespace, value: Any, flag: str | None = None
    ) -> None:
        if (value := _own_value(value, _TO_A_SHEET, flags) or "1") not in _TO_A_SHEET:
            raise argparse.ArgumentError(self, f"write 1, 2 or 4, the puzzles to a sheet, not {value!r}")
        flags.key = int(value)


def parse_flags(
    arguments: Sequence[str] | None,
) -> tuple[argparse.ArgumentParser, argparse.Namespace, Registry]:
    """Exits with 2 on wrong usage. The kinds are loaded only if a flag is not known without them."""
    parser = _make_parser([], "")
    flags, unknown = parser.parse_known_intermixed_args(arguments)
    kinds = open_registry(flags.plugin)
    for fault in kinds.faults:
        print(printable(f"error: {fault}"), file=sys.stderr)
    if unknown or flags.help:
        try:
            chosen = KIND.read(flags.settings.get(KIND.name, ""))
            installed = _every_installed(kinds) if flags.help else [kinds.named(chosen)] if chosen else []
            loaded = list(dict.fromkeys([*built_in_kinds(), *kinds.own(), *installed]))
            parser = _make_parser(loaded, chosen)
        except PuzzleError as error:
            parser.error(printable(str(error)))
        if flags.help:
            if not chosen:
                parser.add_argument_group(_IN_BRIEF, _in_brief(loaded))
            parser.print_help()
            parser.exit()
        flags = parser.parse_intermixed_args(arguments)
    for flag in flags.replaced:
        print(printable(f"warning: {flag} is ignored, as a later flag replaces it"), file=sys.stderr)
    flags.paths += flags.more_paths
    return parser, flags, kinds


def _every_installed(kinds: Registry) -> Iterator[AnyKind]:
    for name in installed_names():
        try:
            yield kinds.named(name)
        except PuzzleError as error:
            print(printable(f"warning: {error}"), file=sys.stderr)


def _make_parser(kinds: Sequence[AnyKind], chosen: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gridsolve",
        usage="%(prog)s [PATH ...] [options]",
        description=_DESCRIPTION,
        epilog=_ENDING,
        # Without a width, argparse imports shutil and three compression libraries on every run.
        formatter_class=partial(argparse.RawDescriptionHelpFormatter, width=80),
        allow_abbrev=False,
        add_help=False,
    )
    parser.add_argument("-h", "--help", action="store_true", help="show this help and exit")
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="files, folders, or - for a pipe (default: inputs)"
    )
    parser.add_argument(
        "--grid", action="append", default=[], metavar="TEXT", help="a puzzle, with / between its rows"
    )
    parser.add_argument(
        "--plugin",
        action="append",
        default=[],
        metavar="FILE",
        help="your own solvers, as for other days of Advent",
    )
    parser.add_argument(
        "--version", action="version", version=f"gridsolve {__version__} (engine: {kernels.engine.NAME})"
    )
    parser.set_defaults(more_paths=[], settings={}, replaced=[])

    words = parser.add_argument_group("words").add_argument
    words("--word", action="append", default=[], metavar="W", help="a word to find; may be repeated")
    words("--word-file", metavar="FILE", help="the words to find in puzzles that list none")
    words("--dictionary", metavar="FILE", help="the allowed words (default: bundled English)")
    words("--language", metavar="CODE", help="use the commonest words of a language, such as es")
    words("--add-words", action="append", default=[], metavar="FILE", help="add these to the dictionary")

    output = parser.add_argument_group("output").add_argument
    output("--out", default="outputs", metavar="DIR", help="where answers and reports go (default: outputs)")
    output("--json", action="store_true", help="print one record a line, and nothing else")
    output("--html", action="store_true", help="also write report.html, with each grid marked")
    output(
        "--key",
        action=_KeyFlag,
        nargs="?",
        default=0,
        metavar="1|2|4",
        help="also write key.html, with so many puzzles to a sheet",
    )

    browser = parser.add_argument_group("in the browser").add_argument
    browser(
        "--serve",
        nargs="?",
        type=_port,
        default=False,
        metavar="PORT",
        help="solve and correct puzzles on a local page",
    )
    browser("--host", metavar="ADDRESS", help="serve it to a phone too, as with 0.0.0.0")

    batches = parser.add_argument_group("batches").add_argument
    batches(
        "-j",
        "--jobs",
        type=_positive_number,
        metavar="N",
        help="worker processes (default: the usable cores)",
    )
    batches(
        "--only",
        action="append",
        default=[],
        metavar="PATTERN",
        help="of a folder's files, take only those like '*.csv'",
    )
    batches("--force", action="store_true", help="solve even what is up to date")
    batches("--watch", action="store_true", help="keep running, and solve what is dropped in")
    batches("--scheduler", metavar="ADDRESS", help="run on a Dask cluster")
    batches(
        "--wait",
        type=_positive_number,
        default=SECONDS_TO_WAIT,
        metavar="S",
        help=f"seconds to wait for its first worker (default: {SECONDS_TO_WAIT})",
    )
    _add_settings(parser, kinds, chosen)
    return parser


def _add_settings(parser: argparse.ArgumentParser, kinds: Sequence[AnyKind], chosen: str) -> None:
    """The help explains those of the chosen kind and of plug-ins. It only names the others, to stay short."""
    _add_group(parser, "any puzzle", COMMON_SETTINGS.values())
    added: set[str] = set()
    for kind in sorted(kinds, key=lambda kind: (kind.name != chosen, kind.name not in BUILT_IN)):
        own = [setting for name, setting in kind.settings.items() if name not in added]
        try:
            _add_group(parser, kind.name, own, is_explained=kind.name == chosen or kind.name not in BUILT_IN)
        except argparse.ArgumentError as error:
            print(printable(f"warning: a setting of {kind.name} has no flag: {error}"), file=sys.stderr)
        added.update(kind.settings)


def _in_brief(kinds: Sequence[AnyKind]) -> str:
    fill = partial(imported("textwrap:fill"), width=78, subsequent_indent=" " * 12, break_on_hyphens=False)
    return "\n".join(
        fill(f"{kind.name:11} " + " ".join(f"--{name}" for name in kind.settings)) for kind in kinds
    )


def _add_group(
    parser: argparse.ArgumentParser,
    title: str,
    settings: Iterable[Setting[object]],
    is_explained: bool = True,
) -> None:
    group = parser.add_argument_group(f"settings for {title}")
    for setting in settings:
        is_switch = setting.parse is yes_or_no
        group.add_argument(
            f"--{setting.name}",
            action=_YesOrNo if is_switch else _SettingFlag,
            nargs="?" if is_switch else None,
            default=argparse.SUPPRESS,
            metavar=setting.form,
            help=setting.help.replace("%", "%%") if is_explained else argparse.SUPPRESS,
        )
