"""Runs the command in a subprocess, as a user would."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "tests/samples"  # inputs/ starts with the same files, but is the user's to change
PATIENCE = 60  # seconds; only a hang should ever use them up


def wait_until(condition, seconds=PATIENCE):
    """The first true value that `condition` gives."""
    end = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < end, f"still waiting after {seconds} s"
        time.sleep(0.01)
    return value


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Run:
    """The command, running or ended. What it has printed can be read at any time."""

    def __init__(self, process, logs):
        self.process, self._logs = process, logs

    @property
    def code(self):
        return self.process.poll()

    @property
    def stdout(self):
        return self._printed("stdout")

    @property
    def stderr(self):
        return self._printed("stderr")

    @property
    def records(self):
        """What `--json` has printed, in order."""
        return [json.loads(line) for line in self.stdout.split("\n")[:-1]]

    def descendants(self):
        try:
            return list(filter(is_alive, psutil.Process(self.process.pid).children(recursive=True)))
        except psutil.NoSuchProcess:
            return []

    def interrupt(self):
        """Ctrl-C, which a terminal sends to the workers too."""
        os.killpg(self.process.pid, signal.SIGINT)

    def wait(self, seconds=PATIENCE):
        return self.process.wait(seconds)

    def kill(self):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def _printed(self, name):
        log = self._logs[name]
        return (log.read_bytes() if isinstance(log, Path) else log).decode(errors="replace")


@contextmanager
def running(*arguments, cwd, prelude="", env=None, **popen):
    """Starts the command in `cwd`, and at the end kills what is left of it. A traceback fails the test.

    `prelude` is Python that runs first in the same process; `env` adds to the environment.
    """
    driver = f"{prelude}\nimport sys\nfrom solvers.cli import main\nsys.exit(main())"
    command = [sys.executable, *(["-c", driver] if prelude else [ROOT / "run.py"]), *arguments]
    with tempfile.TemporaryDirectory() as folder:
        logs = {name: Path(folder, name) for name in ("stdout", "stderr")}
        with logs["stdout"].open("wb") as stdout, logs["stderr"].open("wb") as stderr:
            process = subprocess.Popen(
                list(map(str, command)),
                cwd=cwd,
                env=os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"} | (env or {}),
                start_new_session=True,
                # A shell's background jobs inherit SIGINT ignored.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
                **{"stdin": subprocess.DEVNULL, "stdout": stdout, "stderr": stderr} | popen,
            )
        started = Run(process, logs)
        try:
            yield started
        finally:
            started.kill()
            logs.update({name: path.read_bytes() for name, path in logs.items()})
    assert "Traceback" not in started.stderr, started.stderr


def run(*arguments, cwd, stdin="", **options):
    """Runs the command to its end, with the text or bytes of `stdin` piped in."""
    with running(*arguments, cwd=cwd, stdin=subprocess.PIPE, **options) as started:
        started.process.communicate(stdin.encode() if isinstance(stdin, str) else stdin, PATIENCE)
    return started


def copy_samples(folder):
    shutil.copytree(SAMPLES, folder / "inputs")
