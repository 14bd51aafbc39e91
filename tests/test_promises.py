"""What was released keeps working: programs written against it, and the records that it stored.

tests/released has, for each release, some inputs and the outputs that it wrote for them.
"""

import json
import shutil

import pytest

import solvers
from solvers.advent import solve as advent
from solvers.cli import main
from solvers.errors import PuzzleError
from tests.running import ROOT, run

FLAGS = """--kind --time --expect --line-word --cross-word --moves --diagonals --wrap --match-case
--min-length --rules --qu --dice --seed --runs --word --word-file --dictionary --out --json --html
-j --jobs --force --watch --scheduler --version"""
FIELDS_THAT_STAY = "format", "input", "kind", "title", "size", "status", "answer", "mismatches", "output"


def test_a_program_written_for_1_0(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text("XMAS\nSAMX\n")
    (tmp_path / "list.txt").write_text("pet\npets\n")
    assert PuzzleError is solvers.PuzzleError and issubclass(PuzzleError, ValueError) and callable(main)
    assert solvers.count_xmas(grid_bytes_or_text="ELF\nFLE", line_word="ELF", cross_word="MAS") == (2, 0)
    assert advent(year=2024, day=4, data="XMAS\nSAMX") == (2, 0)

    words = solvers.Dictionary.load(path="list.txt")
    assert solvers.score_boards(boards=["pets"], words=words, rules="standard", min_length=3, qu=True) == [2]
    assert solvers.score_boards(iter(["perslatgsineters"]), solvers.Dictionary.default()) == [2540]

    result = solvers.solve(text_or_bytes="CAT\nXXS", word=["cat"], words="cats", moves="path", time=5)
    assert (result.kind, result.status, result.error, result.warnings) == ("wordsearch", "solved", None, [])
    assert result.answer["words"][1]["path"] == [[0, 0], [0, 1], [0, 2], [1, 2]]
    assert solvers.solve(b"PE/TS", dictionary="list.txt", kind="boggle", expect="score=2").mismatches == []
    with pytest.raises(PuzzleError) as refusal:
        solvers.solve("XMAS\nXMA\nXMAS")
    assert refusal.value.line == 2

    paths = ["a.txt", "lost.txt"]
    good, lost = solvers.solve_files(paths=paths, out="answers", jobs=1, force=True, scheduler=None)
    assert (good.input, good.answer["part1"], lost.status) == ("a.txt", 2, "failed")


def test_the_flags_of_1_0(tmp_path):
    usage = run("--help", cwd=tmp_path).stdout
    assert [flag for flag in FLAGS.split() if flag not in usage] == []


def is_within(old, new):
    """Fields may be added, and any legal path may be shown."""
    if isinstance(old, dict):
        return all(key in new and (key == "path" or is_within(old[key], new[key])) for key in old)
    if isinstance(old, list):
        return len(old) == len(new) and all(map(is_within, old, new))
    return old == new


@pytest.mark.parametrize("release", sorted((ROOT / "tests/released").iterdir()), ids=lambda path: path.name)
def test_what_a_release_stored_opens_and_keeps_its_answers(release, tmp_path):
    shutil.copytree(release, tmp_path, dirs_exist_ok=True)
    stored = {path.relative_to(release): path.read_bytes() for path in release.glob("outputs/**/*.json")}
    assert stored
    for flag in "--html", "--force":
        run(flag, cwd=tmp_path)
        for name, content in stored.items():
            old, new = json.loads(content), json.loads((tmp_path / name).read_bytes())
            assert solvers.Result(old).status == old["status"] and repr(solvers.Result(old))
            assert [key for key in new if key in old] == list(old)  # scripts search it as text
            assert old.keys() <= new.keys() and is_within({key: old[key] for key in FIELDS_THAT_STAY}, new), (
                name
            )
    old, new = ((folder / "outputs/timings.csv").read_text("utf-8-sig") for folder in (release, tmp_path))
    assert new.startswith(old.split()[0])
