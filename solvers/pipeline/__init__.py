"""From paths to records on disk: discovery, the workers, watching and publishing. It names no kind."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from solvers.model.errors import PuzzleError
from solvers.model.settings import Command
from solvers.model.timing import lazy
from solvers.pipeline.batch import Batch, Finished
from solvers.pipeline.discovery import Inputs
from solvers.pipeline.store import NoStore, Store
from solvers.pipeline.workers import Context, Workers
from solvers.solving.request import Request

SECONDS_TO_WAIT = 300  # for a cluster's first worker, which may be in a job queue

_open_cluster: Callable[[str, Context, float], Workers] = lazy("solvers.pipeline.cluster:Cluster")
_open_pool: Callable[[int | None, Context], Workers] = lazy("solvers.pipeline.pool:open_pool")


class Plan(NamedTuple):
    paths: Sequence[str]
    request: Request
    out: str  # os.devnull to write nothing
    not_puzzles: Sequence[str]  # the word lists and plug-ins that flags name
    jobs: int | None
    force: bool
    scheduler: str | None
    wait: float = SECONDS_TO_WAIT
    only: Sequence[str] = ()  # patterns for the files of a scan
    typed: Mapping[str, str] = {}  # puzzles that are in no file, by name


def assemble(plan: Plan, longest_hold: float) -> tuple[Inputs, Batch]:
    """A result is held that long at most for earlier ones. Raises PuzzleError if the plan cannot work."""
    settings = plan.request.settings.by_name
    listed = [value for value in settings.values() if isinstance(value, os.PathLike)]
    commands = [name for name, value in settings.items() if isinstance(value, Command)]
    if commands and plan.scheduler:
        raise PuzzleError(f"--{commands[0]} runs only on this machine, so it cannot go with --scheduler")
    inputs = Inputs(plan.paths, plan.out, [*plan.not_puzzles, *map(os.fspath, listed)], plan.only, plan.typed)
    store = (NoStore if plan.out == os.devnull else Store)(plan.out, inputs.protected())
    context = Context.of(plan.request, store, plan.force or bool(commands))
    return inputs, Batch(context, partial(_open_workers, plan, context), bool(plan.scheduler), longest_hold)


def solve_in_order(plan: Plan) -> tuple[Iterator[Finished], Context]:
    inputs, batch = assemble(plan, longest_hold=float("inf"))

    def finished() -> Iterator[Finished]:
        with closing(batch):
            yield from (event for event in batch.run(inputs.sources()) if isinstance(event, Finished))

    return finished(), batch.context


def _open_workers(plan: Plan, context: Context) -> Workers:
    if plan.scheduler:
        return _open_cluster(plan.scheduler, context, plan.wait)
    return _open_pool(plan.jobs, context)
