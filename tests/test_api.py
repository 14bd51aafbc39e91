import json
import os
import pickle
import re
import subprocess
import sys

import pytest

import gridsolve
import solvers
from solvers.kinds import known_settings
from solvers.kinds.keywords import SettingKeywords
from tests.running import ROOT, SAMPLES, copy_samples, run


def test_the_public_names():
    public = {"Dictionary", "PuzzleError", "Result", "count_xmas", "score_boards", "solve", "solve_files"}
    assert set(solvers.__all__) == public | {"Kind", "Question", "Record", "Setting", "__version__"}


def test_solve_takes_settings_as_keywords():
    result = solvers.solve(b"CXX\nXAT", word=["cat"], moves="path", diagonals=True, time=None)
    assert (result.kind, result.status) == ("wordsearch", "solved")
    assert result.answer == {"words": [{"word": "cat", "traceable": True, "path": [[0, 0], [1, 1], [1, 2]]}]}
    assert repr(result) == "<Result wordsearch, solved: 1 of 1 word found>"


@pytest.mark.parametrize(
    ("text", "settings"), [("", {}), ("\ud800", {}), ("XMAS", {"diagonls": True}), ("XMAS", {"word": "-"})]
)
def test_solve_raises_puzzle_errors(text, settings):
    with pytest.raises(solvers.PuzzleError):
        solvers.solve(text, **settings)


def test_solve_files_keeps_the_order_of_its_paths_and_raises_for_none(tmp_path):
    texts = {"slow.txt": "dice: super\ntime: 0.5", "quick.txt": "XMAS", "bad.txt": "XMAS\nX\nXMAS"}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    paths = [tmp_path / name for name in [*texts, "missing.txt"]]
    results = list(solvers.solve_files(paths, out=tmp_path / "out", jobs=2))
    assert [result.input for result in results] == list(map(str, paths))
    assert [result.status for result in results] == ["solved", "solved", "invalid", "failed"]
    assert results[1].answer == {"part1": 1, "part2": 0}


@pytest.mark.parametrize(
    "rows", [["CAT", "XXS"], ("CAT\n", "XXS\n"), [["C", "A", "T"], ["X", "X", "S"]], iter(["C A T", "X X S"])]
)
def test_solve_takes_a_list_of_rows(rows):
    assert solvers.solve(rows, word="cats", moves="path").answer["words"][0]["path"][-1] == [1, 2]


def test_solve_takes_a_path_and_reads_it_as_the_command_does(tmp_path):
    (tmp_path / "boggle.txt").write_text("CAT\nXXS\n")
    (tmp_path / "boggle.words.txt").write_text("cats\n")
    assert solvers.solve(tmp_path / "boggle.txt").answer["claimed"] == 1
    with pytest.raises(FileNotFoundError):
        solvers.solve(tmp_path / "lost.txt")


@pytest.mark.parametrize("source", [None, 7, [1, 2], {"grid": ["AB"]}])
def test_solve_says_what_it_takes(source):
    with pytest.raises(TypeError, match="a list of rows"):
        solvers.solve(source)


def test_a_dictionary_is_made_from_any_iterable():
    words = solvers.Dictionary.from_words(word for word in ["cat", "Cats", "TAX\n", "a-x"])
    assert solvers.score_boards(["catsxxxxx", "catxxsxxx"], words) == [2, 3]


def test_the_typed_keywords_are_the_settings():
    assert set(SettingKeywords.__annotations__) == {name.replace("-", "_") for name in known_settings()}


def test_mypy_checks_a_user_s_keywords(tmp_path):
    (tmp_path / "mine.py").write_text(
        "import solvers\n"
        "solvers.solve('A', min_length=3).answer['words']\n"
        "solvers.solve('A', min_lenght=3)\n"
        "solvers.solve_files('in', diagonals=[])\n"
        "solvers.solve('A').record['staus']\n"
        "import gridsolve\n"
        "gridsolve.solve('A', min_length=3, plugin='a.py').text.upper()\n"
        "gridsolve.solve('A').txet\n"
    )
    command = [sys.executable, "-m", "mypy", tmp_path / "mine.py"]
    report = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    assert re.findall(r"mine.py:(\d): error", report) == ["3", "4", "5", "8"]
    assert 'did you mean "min_length"' in report


def test_gridsolve_has_the_same_names():
    assert gridsolve.__all__ == solvers.__all__
    assert all(getattr(gridsolve, name) is getattr(solvers, name) for name in solvers.__all__)


def test_the_text_is_what_the_command_prints(tmp_path):
    copy_samples(tmp_path)
    printed = run("inputs/winter.txt", cwd=tmp_path).stdout
    assert solvers.solve(tmp_path / "inputs/winter.txt").text == printed
    for is_cached in False, True:
        [result] = solvers.solve_files(tmp_path / "inputs", out=tmp_path / "out", only="winter*")
        assert (result.text, result.record["cached"]) == (printed, is_cached)
        assert result._repr_html_().count('class="loop') == 14


def test_a_figure_shows_text_as_text_and_styles_only_itself():
    html = solvers.solve("title: <i>\nCAT\nXXS\n\nWords: cat, <b>dog")._repr_html_()
    assert "<svg" in html and "&lt;i&gt;" in html and "Not marked: <bdi>&lt;b&gt;dog" in html
    assert re.search(r"<style>\.gridsolve \{.*\}</style>", html, re.S) and "<script" not in html


def test_a_result_with_no_grid_shows_its_text():
    [result] = solvers.solve_files("<lost>", out=None)
    assert "<pre>failed: &lt;lost&gt;: cannot read it" in result._repr_html_()


def test_a_result_is_still_plain_data():
    result = solvers.solve("XMAS")
    assert vars(pickle.loads(pickle.dumps(result))) == json.loads(json.dumps(vars(result)))
    assert solvers.Result(result.record).answer == result.answer


def test_dice_need_no_puzzle():
    assert solvers.solve(dice="any", size="2x2").record["size"] == [2, 2]
    with pytest.raises(TypeError, match="needs a puzzle"):
        solvers.solve(size="2x2")


def test_a_string_that_names_a_file_gets_a_hint(tmp_path, monkeypatch):
    for function in solvers.solve, solvers.count_xmas:
        with pytest.raises(solvers.PuzzleError, match=r"pass Path\('.*winter.txt'\)"):
            function(str(SAMPLES / "winter.txt"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "XMAS").touch()
    result = solvers.solve("XMAS")
    assert result.answer["part1"] == 1 and "pass Path('XMAS')" in result.warnings[0]


def test_a_run_can_write_nothing(tmp_path, monkeypatch):
    copy_samples(tmp_path)
    monkeypatch.chdir(tmp_path)
    results = list(solvers.solve_files(".", out=None, time=1))
    assert [(each.status, each.record["output"]) for each in results] == [("solved", None)] * 5
    assert results[1].text.startswith("Part 1: 599")
    assert os.listdir() == ["inputs"] and len(os.listdir("inputs")) == 5
