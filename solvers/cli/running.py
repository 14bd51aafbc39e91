"""One run of the command, from its flags to its exit status."""

from __future__ import annotations

import io
import os
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from time import perf_counter

from solvers import kernels
from solvers.cli.flags import parse_flags
from solvers.model.errors import PuzzleError, explain, needs_extra, printable
from solvers.model.timing import imported, lazy
from solvers.pipeline import Plan, assemble
from solvers.pipeline.batch import Batch
from solvers.pipeline.discovery import Inputs
from solvers.pipeline.workers import WorkersError
from solvers.reports import Reporter
from solvers.reports.plain import PlainReport
from solvers.solving.request import Request, make_request, puzzles_in_settings

_SOLVED, _UNSOLVED, _INTERRUPTED = 0, 1, 130
_SECONDS_TO_KEEP_ORDER = 0.3

_watch = lazy("solvers.pipeline.watch:watch")
_terminal_report: Callable[..., PlainReport] = lazy("solvers.reports.terminal:TerminalReport")


def run_command(arguments: Sequence[str] | None) -> int:
    # Files are shared among workers, which inherit this. Threads within one would only take their turns.
    for library in "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM":
        os.environ.setdefault(library, "1")
    _prepare_streams()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        parser, flags, kinds = parse_flags(arguments)
        with _as_wrong_usage(parser):
            request = make_request(
                flags.settings,
                flags.word,
                flags.word_file,
                flags.dictionary,
                kinds,
                flags.language,
                flags.add_words,
            )
            if flags.serve is not False or flags.host:
                return _serve(flags, request)
            inputs, batch = assemble(_plan(flags, request), _SECONDS_TO_KEEP_ORDER)
        return _run(flags, inputs, batch)
    except OSError as error:  # only printing lets one through
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python fails to flush it again
        if not isinstance(error, BrokenPipeError):
            print(f"error: cannot print the answers: {explain(error)}", file=sys.stderr)
        return _UNSOLVED


def _prepare_streams() -> None:
    """A pipe gets UTF-8, as the answer files do. On Windows it would get a small code page."""
    if not (sys.stdout and sys.stderr):  # as after >&-
        nowhere = io.TextIOWrapper(io.FileIO(os.devnull, "w"))
        sys.stdout, sys.stderr = sys.stdout or nowhere, sys.stderr or nowhere
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            is_chosen = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if is_chosen else "utf-8", errors="backslashreplace")


@contextmanager
def _as_wrong_usage(parser: ArgumentParser) -> Iterator[None]:
    """Exits with 2."""
    try:
        yield
    except PuzzleError as error:
        parser.error(printable(str(error)))
    except OSError as error:
        parser.error(printable(f"cannot read {error.filename}: {explain(error)}"))
    except ModuleNotFoundError as error:
        parser.error(explain(error))


def _serve(flags: Namespace, request: Request) -> int:
    """Raises PuzzleError."""
    if flags.paths or flags.grid or flags.watch or flags.scheduler or flags.html or flags.key:
        raise PuzzleError(
            "--serve takes its puzzles from the page, so it cannot go with paths or a batch's flags"
        )
    try:
        serve = imported("solvers.serving:serve")
    except ImportError:
        raise PuzzleError(needs_extra("to serve the page", "serve")) from None
    if not kernels.native_engines:
        print(f"warning: {kernels.NOT_BUILT}", file=sys.stderr)
    serve(request, flags.jobs, flags.host, None if flags.serve is False else flags.serve)
    return _INTERRUPTED


def _plan(flags: Namespace, request: Request) -> Plan:
    """Raises PuzzleError."""
    typed = _typed_puzzles(flags)
    if not (flags.paths or typed or os.path.isdir("inputs")):
        raise PuzzleError("there is no inputs folder here; name a file or a folder to solve")
    are_on_disk = all(os.path.isdir(path) or os.path.isfile(path) for path in flags.paths)
    if flags.watch and (typed or not are_on_disk):
        raise PuzzleError("--watch takes folders and files that exist")
    return Plan(
        flags.paths or ([] if typed else ["inputs"]),
        request._replace(keeps_pictures=flags.html),
        flags.out,
        not_puzzles=list(filter(None, [flags.word_file, flags.dictionary, *flags.add_words, *flags.plugin])),
        jobs=flags.jobs,
        force=flags.force,
        scheduler=flags.scheduler,
        wait=flags.wait,
        only=flags.only,
        typed=typed,
    )


def _typed_puzzles(flags: Namespace) -> dict[str, str]:
    """The puzzles that flags state, by name: each --grid, or else a setting that needs no grid."""
    if flags.grid:
        names = ["--grid"] if len(flags.grid) == 1 else [f"--grid {n + 1}" for n in range(len(flags.grid))]
        return {name: text.replace("\\n", "\n") for name, text in zip(names, flags.grid, strict=True)}
    return {} if flags.paths or flags.watch else puzzles_in_settings(flags.settings)


def _run(flags: Namespace, inputs: Inputs, batch: Batch) -> int:
    started = perf_counter()
    with closing(batch), closing(_choose_report(flags, inputs)) as report:
        reporter = Reporter(report, batch.context, flags.html, flags.key, flags.watch)
        if not kernels.native_engines:
            report.remark("warning", kernels.NOT_BUILT)
        status = _SOLVED
        try:
            if flags.watch:
                report.remark("", "Watching for puzzles; Ctrl-C stops.")
                reporter.follow(batch.run(_watch(inputs, reporter.keep_only)))
            else:
                reporter.follow(batch.run(inputs.sources()))
        except KeyboardInterrupt:
            status = _INTERRUPTED
            reporter.follow(batch.abandon())
        except WorkersError as error:
            status = _UNSOLVED
            reporter.follow(batch.abandon())
            report.remark("error", str(error))
        all_well = reporter.finish(perf_counter() - started, is_whole=status == _SOLVED)
    return status or (_SOLVED if all_well and not batch.context.request.kinds.faults else _UNSOLVED)


def _choose_report(flags: Namespace, inputs: Inputs) -> PlainReport:
    is_batch = flags.watch or not inputs.is_one_file()
    if not flags.json and sys.stdout.isatty() and sys.stderr.isatty():
        with suppress(ModuleNotFoundError):  # a bare clone has no rich
            return _terminal_report(
                is_batch, lambda: None if flags.watch else sum(1 for _ in inputs.sources())
            )
    return PlainReport(flags.json, is_batch)
