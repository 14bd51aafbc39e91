"""The `--out` folder: where each input's answer and record go, and how they get there whole."""

import json
import os
import re
import time
from binascii import crc32
from contextlib import suppress
from errno import EEXIST
from hashlib import sha256
from typing import NamedTuple

from solvers.kinds import settings_of_files
from solvers.model.errors import printable
from solvers.model.puzzle import Guide
from solvers.model.record import FORMAT, Record, as_json, verdicts_in
from solvers.model.textfiles import READING_WITHOUT_WAITING, read_limited
from solvers.model.timing import imported
from solvers.pipeline.discovery import Protected, is_within
from solvers.solving.verdicts import LAST_LINE

_REPORTS = TIMINGS, PUZZLES, PAGE, KEY = "timings.csv", "puzzles.csv", "report.html", "key.html"
_RECORD, _ANSWER, _TRANSCRIPT = ".json", ".answer.txt", ".puzzle.txt"
_LONGEST_NAME = 255 - len(_ANSWER)
_DEEPEST = 100  # folders; below that, a path under `out` could grow too long to make or to remove
_NEW_FILE = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0)


class Published(NamedTuple):
    """A file whose record is in the store, or could not be put there."""

    record: Record
    text: str
    json: str = ""  # the record, if it has been encoded already


class Store:
    def __init__(self, out: str, protected: Protected) -> None:
        self.out, self._shown_out = out, os.path.join(out, "")
        self._resolved_out = os.path.realpath(out)
        self._inputs = os.path.realpath("inputs")
        self._protected = protected
        self._last_folder = ("", "")
        # Each process reuses one name for its temporary files, which spares the file system some work.
        self._token = int.from_bytes(os.urandom(8), "big")

    def stem(self, path: str) -> str:
        """Where the outputs of a resolved path go, within `out` and without their suffixes."""
        folder, _, name = path.rpartition(os.sep)
        if self._last_folder[0] != folder + os.sep:
            self._last_folder = folder + os.sep, self._place_of(folder)
        is_long = len(name) * 4 > _LONGEST_NAME and len(os.fsencode(name)) > _LONGEST_NAME
        return self._last_folder[1] + (_hashed(name, name) if is_long else name)

    def _place_of(self, folder: str) -> str:
        parts = folder[len(self._inputs) :].split(os.sep)[1:]
        if not is_within(folder, self._inputs) or len(parts) > _DEEPEST:
            return _hashed(os.path.basename(folder).lstrip("."), folder) + os.sep
        # A folder must not take the name of another input's record, or of a report.
        return "".join(
            (
                _hashed(part, part)
                if part.endswith((_RECORD, _ANSWER, _TRANSCRIPT)) or part in _REPORTS
                else part
            )
            + os.sep
            for part in parts
        )

    def publish(self, path: str, record: Record, text: str) -> Published:
        """Writes the answer, then the record, which vouches for both. Raises OSError."""
        stem = self.stem(path)
        answer_path, record_path = self._target(stem + _ANSWER), self._target(stem + _RECORD)
        if any("transcription" in verdict for verdict in verdicts_in(record)):
            _check_outputs(record_path, answer_path)
            self._write_transcript(stem + _TRANSCRIPT, record)
            last_line = text.rfind("\n", 0, -1) + 1  # by which an answer is known to be ours
            text = f"{text[:last_line]}{printable('Transcript: ' + record['transcript'])}\n{text[last_line:]}"
        record["output"] = self._shown_out + stem + _ANSWER
        answer, line = text.encode(), as_json(record)
        checksum = _checksum(line.encode(), answer)
        line = f'{line[:-1]}, "checksum": "{checksum}"}}'  # encoding it again would add a tenth to the time
        stored, is_new = f"{line}\n".encode(), not os.access(record_path, os.F_OK)
        if not (is_new and _link_new(answer_path, answer) and _link_new(record_path, stored)):
            _check_outputs(record_path, answer_path)
            self._write(answer_path, answer)
            self._write(record_path, stored)
        record["checksum"] = checksum
        return Published(record, text, line)

    def _write_transcript(self, name: str, record: Record) -> None:
        transcripts = imported("solvers.reading.transcripts")
        record["transcript"] = shown = self._shown_out + name
        stored = b""
        with suppress(FileNotFoundError):
            stored = read_limited(shown, may_wait=False)
        if stored and not transcripts.is_as_written(stored):
            record["warnings"].append(f"{shown} has been changed, so it is kept; run it to use the changes")
        elif stored != (
            transcript := transcripts.transcript_of(verdicts_in(record), Guide(settings_of_files))
        ):
            self._write(self._target(name), transcript)

    def write_report(self, name: str, content: bytes) -> None:
        """Raises OSError."""
        _check_report(path := self._target(name))
        self._write(path, content)

    def write_progress(self, key: str, progress: bytes) -> None:
        """Of a long search. Raises OSError."""
        self._write(self._target(_progress_name(key)), _progress_checksum(key, progress) + progress)

    def read_progress(self, key: str) -> bytes:
        """Nothing, unless it is whole and was written under this very key."""
        try:
            checksum, _, progress = read_limited(
                self._shown_out + _progress_name(key), may_wait=False
            ).partition(b"\n")
        except (OSError, ValueError):
            return b""
        return progress if checksum + b"\n" == _progress_checksum(key, progress) else b""

    def up_to_date(self, path: str, key: str | None) -> Published | None:
        """The stored record and answer, if they are of the same puzzle, solved, and not damaged."""
        stem = self._shown_out + self.stem(path)
        if not os.access(stem + _RECORD, os.F_OK):  # quicker than failing to open it
            return None
        try:
            record: Record = json.loads(read_limited(stem + _RECORD, may_wait=False))
            if (record["format"], record["key"], record["status"]) != (FORMAT, key, "solved"):
                return None
            checksum, answer = record.pop("checksum"), read_limited(stem + _ANSWER, may_wait=False)
            if checksum != _checksum(json.dumps(record).encode(), answer):
                return None
        except (OSError, ValueError, LookupError, TypeError, RecursionError):
            return None
        if "transcript" in record:
            record["transcript"] = stem + _TRANSCRIPT
            if not os.path.exists(stem + _TRANSCRIPT):
                return None
        record["cached"], record["output"], record["checksum"] = True, stem + _ANSWER, checksum
        return Published(record, answer.decode())

    def _target(self, name: str) -> str:
        target = self._resolved_out + os.sep + name
        files, folders = self._protected
        if target in files or (folders and any(is_within(target, folder) for folder in folders)):
            raise FileExistsError(EEXIST, f"{name} would be written over the inputs; choose another --out")
        return target

    def _write(self, target: str, content: bytes) -> None:
        """Replaces a file in one step, so that no reader and no kill finds half of it."""
        folder = target.rpartition(os.sep)[0]
        temporary = f"{folder}{os.sep}.{self._token ^ os.getpid():016x}.tmp"
        try:
            try:
                _write_new(temporary, content)
            except FileNotFoundError:
                os.makedirs(folder, exist_ok=True)
                _write_new(temporary, content)
            os.replace(temporary, target)
        except BaseException:
            with suppress(OSError):
                os.remove(temporary)
            raise


class NoStore(Store):
    """For a run that writes nothing."""

    def publish(self, path: str, record: Record, text: str) -> Published:
        return Published(record, text)

    def write_report(self, name: str, content: bytes) -> None:
        pass

    def write_progress(self, key: str, progress: bytes) -> None:
        pass

    def read_progress(self, key: str) -> bytes:
        return b""

    def up_to_date(self, path: str, key: str | None) -> None:
        return None


def _link_new(path: str, content: bytes) -> bool:
    """Writes a file with no name, and then names it, if Linux can and the name is free.

    Unlike a temporary file, it keeps no other worker waiting for the folder while it is made.
    """
    if not hasattr(os, "O_TMPFILE"):
        return False
    try:
        descriptor = os.open(path.rpartition(os.sep)[0], os.O_TMPFILE | os.O_WRONLY, 0o666)
    except OSError:
        return False
    try:
        _write_all(descriptor, content)
        # Only with some dir_fd, which a whole path ignores, does Python follow the link.
        os.link(f"/proc/self/fd/{descriptor}", path, src_dir_fd=descriptor)
    except OSError:
        return False
    finally:
        os.close(descriptor)
    return True


def _write_new(path: str, content: bytes) -> None:
    descriptor = os.open(path, _NEW_FILE, 0o666)
    try:
        _write_all(descriptor, content)
    finally:
        os.close(descriptor)


def _write_all(descriptor: int, content: bytes) -> None:
    """`open` makes further system calls, which would add a sixth to the time of each small file."""
    written = os.write(descriptor, content)
    while written < len(content):
        written += os.write(descriptor, memoryview(content)[written:])


def _hashed(name: str, identity: str) -> str:
    return f"{name[:50]}-{sha256(os.fsencode(identity)).hexdigest()[:10]}"


def _checksum(record: bytes, answer: bytes) -> str:
    return f"{crc32(record, crc32(answer)):08x}"


def _progress_name(key: str) -> str:
    """By the puzzle and not by its file, so that it outlasts a renaming and a change that is undone."""
    return f"{key[:16]}.progress"


def _progress_checksum(key: str, progress: bytes) -> bytes:
    return sha256(key.encode() + progress).hexdigest().encode() + b"\n"


# Our files and the user's own, which are never replaced

_RECORD_START = b'{"format": %d, "input": ' % FORMAT
_REPORT_MARK = (
    rb'input[,;](kind[,;]status|puzzle[,;]page)[,;]|<title>gridsolve|"generator" content="gridsolve"'
)
_BYTES_SEEN = 4096


def _check_outputs(record: str, answer: str) -> None:
    """Either file vouches for the other, so that a damaged one can be replaced. Raises FileExistsError."""
    start = _piece(record)
    if start.startswith(_RECORD_START):
        return
    end = _piece(answer, from_end=True)
    is_our_answer = bool(end and re.search(LAST_LINE, end))
    if start and not (is_our_answer and _is_damaged(record)):
        raise _not_ours(record)
    if end and not is_our_answer:
        raise _not_ours(answer)


def _check_report(path: str) -> None:
    if (start := _piece(path)) and not re.search(_REPORT_MARK, start):
        raise _not_ours(path)


def _piece(path: str, from_end: bool = False) -> bytes:
    """Nothing, if there is no such file."""
    if not os.access(path, os.F_OK):
        return b""
    descriptor = os.open(path, READING_WITHOUT_WAITING)
    try:
        if from_end:
            os.lseek(descriptor, max(os.fstat(descriptor).st_size - _BYTES_SEEN, 0), os.SEEK_SET)
        return os.read(descriptor, _BYTES_SEEN)
    finally:
        os.close(descriptor)


def _is_damaged(record: str) -> bool:
    """Sound JSON of another shape may be a puzzle."""
    try:
        return not json.loads(read_limited(record))
    except (ValueError, RecursionError):
        return True


def _not_ours(path: str) -> FileExistsError:
    cause = f"{os.path.basename(path)} is there already, and gridsolve did not write it"
    return FileExistsError(EEXIST, f"{cause}; move it, or choose another --out")


# The temporary files that a killed process had no chance to remove

_TEMPORARY = r"\.[0-9a-f]{16}\.tmp"  # as the store names them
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
                    if entry.name.endswith(".tmp") and re.fullmatch(_TEMPORARY, entry.name):
                        _remove_if_old(entry.path)


def _remove_if_old(path: str) -> None:
    with suppress(OSError):
        if time.time() - os.lstat(path).st_mtime > _SECONDS_TO_KEEP:
            os.remove(path)
