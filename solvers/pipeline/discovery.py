"""Which files a run takes."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solvers.model.errors import PuzzleError

STANDARD_INPUT = "-"
_PASSED_OVER_STARTS = (".", "~$")
_PASSED_OVER_ENDS = (".md", ".part", ".crdownload", ".tmp")


class Source(NamedTuple):
    name: str  # as the user would write it
    path: str  # resolved
    scanned: bool = False  # found in a folder, not named
    is_stream: bool = False  # can be read once, and only by this process
    fault: str = ""  # why it cannot be read, if that is known already


class Protected(NamedTuple):
    """The resolved paths that no output may overwrite."""

    files: frozenset[str]
    folders: Sequence[str]


def neighbour_of(path: str) -> str:
    """
    >>> neighbour_of("inputs/winter.csv")
    'inputs/winter.words.txt'
    """
    return os.path.splitext(path)[0] + ".words.txt"


def is_word_list(path: str) -> bool:
    return ".words." in path and ".words." in os.path.basename(path)


def is_within(path: str, folder: str) -> bool:
    return (path + os.sep).startswith(folder.rstrip(os.sep) + os.sep)


class Inputs:
    """The files, folders and streams named for a run."""

    def __init__(self, names: Sequence[str], out: str, word_lists: Sequence[str]) -> None:
        self._named = {name: os.path.realpath(name) for name in names}
        self._out = os.path.realpath(out)
        self._word_lists = frozenset(map(os.path.realpath, word_lists))
        if self._out in self._named.values() and os.path.isdir(self._out):
            raise PuzzleError(f"{out} cannot hold both the inputs and the outputs; choose another --out")

    def protected(self) -> Protected:
        """A scanned folder that holds the whole of `out` needs no guard, as the scan passes over `out`."""
        folders = [
            path for path in self._named.values() if is_within(path, self._out) and os.path.isdir(path)
        ]
        return Protected(self._word_lists.union(self._named.values()), folders)

    def sources(self, with_word_lists: bool = False, folders: set[str] | None = None) -> Iterator[Source]:
        """Each input in turn. A folder is listed, and added to `folders`, only when the run reaches it."""
        seen = set() if folders is None else folders
        for name, path in self._named.items():
            if name == STANDARD_INPUT:
                yield Source(name, os.path.join(os.sep, "dev", "stdin"), is_stream=True)
            elif os.path.isdir(name):
                yield from (
                    found
                    for found in self._scan(name, path, seen)
                    if with_word_lists or not is_word_list(found.name)
                )
            else:
                yield Source(name, path, is_stream=os.path.exists(name) and not os.path.isfile(name))

    def _scan(self, top_name: str, top_path: str, seen: set[str]) -> Iterator[Source]:
        folders = [(top_name, [top_path])]  # each with the resolved folders on the way to it
        may_enter_out = is_within(top_path, self._out)
        while folders:
            name, way = folders.pop()
            if (path := way[-1]) in seen:  # two ways to one folder
                continue
            seen.add(path)
            try:
                entries, unusual = _listing(path)
            except OSError as error:
                yield Source(name, path, scanned=True, fault=f"cannot list the folder: {error.strerror}")
                continue
            name, path, inner = os.path.join(name, ""), os.path.join(path, ""), []
            for entry in entries:
                source = Source(name + entry, path + entry, scanned=True)
                if entry in unusual:
                    source, is_folder = _examined(source, way)
                    if is_within(source.path, self._out) and not may_enter_out:
                        continue
                    if is_folder:
                        inner.append((source.name, [*way, source.path]))
                        continue
                if source.path not in self._word_lists:
                    yield source
            folders += reversed(inner)


def _listing(folder: str) -> tuple[list[str], set[str]]:
    """The names worth a look, sorted; and those among them that are not plain files."""
    names, unusual = [], set()
    with os.scandir(folder) as entries:
        for entry in entries:
            if not (
                entry.name.startswith(_PASSED_OVER_STARTS) or entry.name.lower().endswith(_PASSED_OVER_ENDS)
            ):
                names.append(entry.name)
                if not entry.is_file(follow_symlinks=False):
                    unusual.add(entry.name)
    return sorted(names), unusual


def _examined(source: Source, way: Sequence[str]) -> tuple[Source, bool]:
    """Where a link leads, and whether that is a folder to scan."""
    try:
        mode = os.stat(source.path).st_mode
    except OSError as error:
        return source._replace(fault=f"cannot read it: {error.strerror}"), False
    target = os.path.realpath(source.path)
    if not (stat.S_ISREG(mode) or stat.S_ISDIR(mode)):  # opening a FIFO would wait for ever
        fault = "cannot read it: it is a FIFO, socket or device, not a regular file"
    elif any(is_within(folder, target) for folder in way):
        fault = "cannot follow it: it is a loop of links, back to a folder that holds it"
    else:
        return source._replace(path=target), stat.S_ISDIR(mode)
    return source._replace(fault=fault), False
