"""Solves mixed files twice, once while killing workers and the parent at random, and compares the answers.

python -m tests.soak [--files N] [--seed N]
"""

import argparse
import json
import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil

from tests.pipeline.helpers import drop, outcomes, workers_of
from tests.pipeline.mixed import mixed
from tests.running import is_alive, running, wait_until

_SECONDS_A_RUN = 3600
_BLOWS = 100  # about so many in all, however many files there are
_PARENTS_SHARE = 0.2


def _command(home, out):
    return running("--json", "-j", 2, "--out", out, cwd=home)


def _hurt_run(home, rng, files, kills):
    """Strikes whenever a few more files are solved. Did the run get to its end?"""
    with _command(home, "hurt") as command:
        solved = 0
        while True:
            goal = solved + rng.randint(1, max(2 * files // _BLOWS, 2))
            while (solved := command.stdout.count('"status": "solved", "cached": false')) < goal:
                if command.code is not None:
                    return True
                time.sleep(0.02)
            time.sleep(rng.uniform(0, 0.01))
            workers = workers_of(command)
            if rng.random() < _PARENTS_SHARE:
                command.process.kill()
                kills["parents"] += command.wait() < 0
                wait_until(lambda: not any(map(is_alive, workers)))  # noqa: B023
                return False
            with suppress(psutil.NoSuchProcess, IndexError):
                rng.choice(workers).kill()
                kills["workers"] += 1


def _on_disk(home, out):
    """Each input's outcome and its answer's text, but for a search, whose text says how hard it worked."""
    records = [json.loads(path.read_bytes()) for path in (home / out).rglob("*.json")]
    texts = {
        record["input"]: (home / record["output"]).read_bytes().replace(out.encode(), b"")
        for record in records
    }
    texts |= {record["input"]: None for record in records if record["kind"] == "dice"}
    return {name: (outcome, texts[name]) for name, outcome in outcomes(records).items()}


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--files", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="of the kills")
    flags = parser.parse_args(arguments)
    started, rng, kills = time.monotonic(), random.Random(flags.seed), Counter()
    with tempfile.TemporaryDirectory() as folder:
        home, files = Path(folder), mixed(flags.files)
        drop(home / "inputs", files)
        with _command(home, "calm") as command:
            command.wait(_SECONDS_A_RUN)
        while not _hurt_run(home, rng, flags.files, kills):
            pass
        calm, hurt = _on_disk(home, "calm"), _on_disk(home, "hurt")
    inputs = [f"inputs/{name}" for name in files]
    wrong = [name for name in inputs if name not in calm or calm[name] != hurt.get(name)]
    print(
        f"soak: {len(files) - len(wrong):,} of {len(files):,} answers equal an undisturbed run's, "
        f"after killing {kills['workers']} workers and {kills['parents']} parents "
        f"(seed {flags.seed}, {time.monotonic() - started:.0f} s)"
        + (f"; the first to differ is {wrong[0]}" if wrong else "")
    )
    return 1 if wrong or not kills.total() else 0


if __name__ == "__main__":
    sys.exit(main())
