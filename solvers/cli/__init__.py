"""The command: arguments in, exit status out."""

from __future__ import annotations

import gc
import io
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing, suppress
from itertools import islice
from time import perf_counter

from solvers import kernels
from solvers.cli.flags import parse_flags
from solvers.model.errors import PuzzleError, explain, printable
from solvers.pipeline import Plan, assemble
from solvers.pipeline.batch import Batch
from solvers.pipeline.discovery import Inputs
from solvers.pipeline.workers import WorkersError
from solvers.reports.plain import PlainReport
from solvers.reports.reporter import Reporter
from solvers.solving.request import make_request

_SOLVED, _UNSOLVED, _INTERRUPTED = 0, 1, 130
_SECONDS_TO_KEEP_ORDER = 0.3


def main(arguments: Sequence[str] | None = None) -> int:
    gc.freeze()  # the modules live for ever, so neither collections nor the exit need visit them
    # Files are shared among workers, which inherit this. Threads within one would only take their turns.
    for library in "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM":
        os.environ.setdefault(library, "1")
    if not (sys.stdout and sys.stderr):  # as after >&-
        nowhere = io.TextIOWrapper(io.FileIO(os.devnull, "w"))
        sys.stdout, sys.stderr = sys.stdout or nowhere, sys.stderr or nowhere
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return _run(*_understand(arguments))
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:  # only printing lets one through
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python fails to flush it again
        if not isinstance(error, BrokenPipeError):
            print(f"error: cannot print the answers: {explain(error)}", file=sys.stderr)
        return _UNSOLVED


def _understand(arguments: Sequence[str] | None) -> tuple[Namespace, Inputs, Batch]:
    """Exits with 2 on wrong usage."""
    parser, flags = parse_flags(arguments)
    if not flags.paths and not os.path.isdir("inputs"):
        parser.error("there is no inputs folder here; name a file or a folder to solve")
    if flags.watch and not all(os.path.isdir(path) or os.path.isfile(path) for path in flags.paths):
        parser.error("--watch takes folders and files that exist")
    try:
        request = make_request(flags.settings, flags.word, flags.word_file, flags.dictionary)
        word_lists = [path for path in (flags.word_file, flags.dictionary) if path]
        plan = Plan(
            flags.paths or ["inputs"],
            request,
            flags.out,
            word_lists,
            flags.jobs,
            flags.force,
            flags.scheduler,
        )
        return flags, *assemble(plan, _SECONDS_TO_KEEP_ORDER)
    except PuzzleError as error:
        parser.error(printable(str(error)))
    except OSError as error:
        parser.error(printable(f"cannot read {error.filename}: {explain(error)}"))
    except ModuleNotFoundError as error:
        parser.error(explain(error))


def _run(flags: Namespace, inputs: Inputs, batch: Batch) -> int:
    started = perf_counter()
    with closing(batch), closing(_choose_report(flags, inputs)) as report:
        reporter = Reporter(report, batch.context, flags.html, flags.watch)
        if not kernels.native_engines:
            report.remark("warning", kernels.NOT_BUILT)
        status = _SOLVED
        try:
            if flags.watch:
                from solvers.pipeline.watch import watch

                report.remark("", "Watching for puzzles; Ctrl-C stops.")
            reporter.follow(batch.run(watch(inputs) if flags.watch else inputs.sources()))
        except KeyboardInterrupt:
            status = _INTERRUPTED
            reporter.follow(batch.abandon())
        except WorkersError as error:
            status = _UNSOLVED
            reporter.follow(batch.abandon())
            report.remark("error", str(error))
        all_well = reporter.finish(perf_counter() - started)
    return status or (_SOLVED if all_well else _UNSOLVED)


def _choose_report(flags: Namespace, inputs: Inputs) -> PlainReport:
    first = list(islice(inputs.sources(), 2))
    is_batch = flags.watch or len(first) != 1 or first[0].scanned
    if not flags.json and sys.stdout.isatty() and sys.stderr.isatty():
        with suppress(ModuleNotFoundError):  # a bare clone has no rich
            from solvers.reports.terminal import TerminalReport

            return TerminalReport(is_batch, lambda: None if flags.watch else sum(1 for _ in inputs.sources()))
    return PlainReport(flags.json, is_batch)
