"""Which files a run takes."""

import os
import re
import stat
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from solvers.model.errors import PuzzleError
from solvers.model.textfiles import is_named_like

STANDARD_INPUT = "-"
_PASSED_OVER_STARTS = (".", "~$")
_PASSED_OVER_ENDS = (".md", ".part", ".crdownload", ".tmp")


class Source(NamedTuple):
    name: str  # as the user would write it
    path: str  # with its folder resolved; a link keeps its own name, as it may have its own words
    scanned: bool = False  # found in a folder, not named
    is_stream: bool = False  # can be read once, and only by this process
    fault: str = ""  # why it cannot be read, if that is known already
    text: str | None = None  # if it was typed as an argument
    may_have_words: bool = True  # in a neighbouring file
    upload: bytes | None = None  # if it came from a browser, and its name is only a name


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


def own_path(name: str) -> str:
    folder, file = os.path.split(name)
    return os.path.join(os.path.realpath(folder), file)


def _is_same(path: str, other: str) -> bool:
    """On a disk that ignores case, two paths can differ and yet be one folder."""
    try:
        return os.path.samefile(path, other)
    except OSError:
        return False


def is_within(path: str, folder: str) -> bool:
    return (path + os.sep).startswith(folder.rstrip(os.sep) + os.sep)


class Inputs:
    """The files, folders and streams named for a run."""

    def __init__(
        self,
        names: Sequence[str],
        out: str,
        not_puzzles: Sequence[str],
        only: Sequence[str] = (),
        typed: Mapping[str, str] = {},
    ) -> None:
        self._only, self._typed = only, typed
        self._named = {name: os.path.realpath(name) for name in names}
        self._out = os.path.realpath(out)
        self._not_puzzles = frozenset(map(os.path.realpath, not_puzzles))
        if os.path.isdir(self._out) and any(_is_same(path, self._out) for path in self._named.values()):
            raise PuzzleError(f"{out} cannot hold both the inputs and the outputs; choose another --out")

    def is_one_file(self) -> bool:
        folders = [name for name in self._named if name != STANDARD_INPUT and os.path.isdir(name)]
        return len(self._named) + len(self._typed) == 1 and not folders

    def protected(self) -> Protected:
        """A scanned folder that holds the whole of `out` needs no guard, as the scan passes over `out`."""
        folders = [
            path for path in self._named.values() if is_within(path, self._out) and os.path.isdir(path)
        ]
        return Protected(self._not_puzzles.union(self._named.values()), folders)

    def sources(self, with_word_lists: bool = False, folders: set[str] | None = None) -> Iterator[Source]:
        """Each input in turn. A folder is listed, and added to `folders`, only when the run reaches it."""
        seen = set() if folders is None else folders
        for name, text in self._typed.items():
            path = os.path.join(os.sep, "flags", "-".join(re.findall(r"\w+", name)))
            yield Source(name, path, is_stream=True, text=text)
        for name, path in self._named.items():
            if name == STANDARD_INPUT:
                yield Source(name, os.path.join(os.sep, "dev", "stdin"), is_stream=True)
            elif os.path.isdir(name):
                yield from (
                    found
                    for found in self._scan(name, path, seen)
                    if (with_word_lists if is_word_list(found.name) else self._is_wanted(found))
                )
            else:
                is_stream = os.path.exists(name) and not os.path.isfile(name)
                yield Source(name, own_path(name), is_stream=is_stream)

    def _is_wanted(self, source: Source) -> bool:
        if not self._only or (source.fault and os.path.isdir(source.path)):
            return True
        return any(is_named_like(source.name, pattern) for pattern in self._only)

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
            has_words = ".words." in "/".join(entries).lower()
            for entry in entries:
                target, fault = path + entry, ""
                if entry in unusual:
                    target, fault, is_folder = _examined(target, way)
                    if not may_enter_out and (is_within(target, self._out) or _is_same(target, self._out)):
                        continue
                    if is_folder:
                        inner.append((name + entry, [*way, target]))
                        continue
                if target not in self._not_puzzles:
                    yield Source(
                        name + entry, path + entry, scanned=True, fault=fault, may_have_words=has_words
                    )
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


def _examined(path: str, way: Sequence[str]) -> tuple[str, str, bool]:
    """Where an entry leads, why it cannot be read, and whether it is a folder to scan."""
    try:
        mode = os.stat(path).st_mode
    except OSError as error:
        return path, f"cannot read it: {error.strerror}", False
    if not (stat.S_ISREG(mode) or stat.S_ISDIR(mode)):  # opening a FIFO would wait for ever
        return path, "cannot read it: it is a FIFO, socket or device, not a regular file", False
    if not os.path.islink(path):
        return path, "", stat.S_ISDIR(mode)
    target = os.path.realpath(path)
    if any(is_within(folder, target) for folder in way):
        return path, "cannot follow it: it is a loop of links, back to a folder that holds it", False
    return target, "", stat.S_ISDIR(mode)
