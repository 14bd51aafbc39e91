import os

from tests.pipeline.helpers import drop, grid
from tests.running import run

KILLED_BEFORE_RENAMING = "import os; os.replace = os.rename = lambda *_, **__: os.kill(os.getpid(), 9)"


def test_a_later_run_removes_old_drafts_and_nothing_else(home, inputs, out):
    drop(inputs, {"sub/a.txt": grid(1), "sub/b.txt": grid(2)})
    for name in "a.txt", "b.txt":
        run(f"inputs/sub/{name}", cwd=home, prelude=KILLED_BEFORE_RENAMING)
    old, young = out.rglob("*.tmp")
    drop(out, {"sub/.mine.tmp": ""})
    for path in old, out / "sub/.mine.tmp":
        os.utime(path, (1, 1))
    assert run(cwd=home).code == 0
    assert set(out.rglob("*.tmp")) == {young, out / "sub/.mine.tmp"}
