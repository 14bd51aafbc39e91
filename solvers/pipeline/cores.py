"""How many workers this process can keep busy."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from math import ceil
from pathlib import Path


def usable_cores(root: Path = Path("/")) -> int:
    """A container often sees every core of its host, and has a quota for only a few."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([cores, *(ceil(quota) for quota in _quotas(root) if quota > 0)])


def _quotas(root: Path) -> Iterator[float]:
    """In cores, of this process's control groups and of those above them."""
    for group in _groups(root):
        with suppress(OSError, ValueError):  # version 2, where "max" means that there is none
            quota, period = map(int, (group / "cpu.max").read_text().split())
            yield quota / period
        with suppress(OSError, ValueError):  # version 1, where -1 does
            yield int((group / "cpu.cfs_quota_us").read_text()) / int(
                (group / "cpu.cfs_period_us").read_text()
            )


def _groups(root: Path) -> Iterator[Path]:
    with suppress(OSError, ValueError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or "cpu" in controllers.split(","):
                own = Path(path.lstrip("/"))
                yield from (root / "sys/fs/cgroup" / controllers / group for group in (own, *own.parents))
