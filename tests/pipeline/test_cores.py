import os

import pytest

from solvers.pipeline.cores import usable_cores
from tests.pipeline.helpers import drop

OLD = "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_"


@pytest.mark.parametrize(
    ("groups", "files", "cores"),
    [
        ("0::/", {"sys/fs/cgroup/cpu.max": "150000 100000\n"}, 2),
        ("0::/", {"sys/fs/cgroup/cpu.max": "max 100000\n"}, 64),
        (
            "0::/a/b",
            {"sys/fs/cgroup/a/cpu.max": "300000 100000", "sys/fs/cgroup/a/b/cpu.max": "max 100000"},
            3,
        ),
        ("3:cpu,cpuacct:/docker/1", {f"{OLD}quota_us": "50000", f"{OLD}period_us": "100000"}, 1),
        ("3:cpu,cpuacct:/", {f"{OLD}quota_us": "-1", f"{OLD}period_us": "100000"}, 64),
        (None, {}, 64),
    ],
)
def test_a_containers_quota_limits_the_workers(tmp_path, monkeypatch, groups, files, cores):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    drop(tmp_path, files | ({"proc/self/cgroup": groups} if groups else {}))
    assert usable_cores(tmp_path) == cores
