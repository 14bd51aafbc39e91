"""Clears away the temporary files that a killed process had no chance to remove."""

from __future__ import annotations

import os
import re
import time
from contextlib import suppress

_TEMPORARY = re.compile(r"\.[0-9a-f]{16}\.tmp")  # as the store names them
_SECONDS_TO_KEEP = 600  # a younger one may belong to a run that is still going


class Cleaner:
    """Looks once in each folder that a run's outputs are in, and nowhere else."""

    def __init__(self, out: str) -> None:
        self._cleaned: set[str] = set()
        self.clean_beside(os.path.join(out, ""))

    def clean_beside(self, output: str | None) -> None:
        if output and (folder := output[: output.rfind(os.sep) + 1]) not in self._cleaned:
            self._cleaned.add(folder)
            with suppress(OSError), os.scandir(folder) as entries:
                for entry in entries:
                    if _TEMPORARY.fullmatch(entry.name):
                        _remove_if_old(entry.path)


def _remove_if_old(path: str) -> None:
    with suppress(OSError):
        if time.time() - os.lstat(path).st_mtime > _SECONDS_TO_KEEP:
            os.remove(path)
