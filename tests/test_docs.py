"""Runs the examples in the manual, and follows its links. tests/reading covers input-files.md."""

import doctest
import re
import shlex
import shutil

import pytest

import solvers
from tests.running import ROOT, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def boxes(page, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.S | re.M)
    assert found
    return found


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "inputs", tmp_path / "inputs")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_each_puzzle_has_the_answer_that_it_expects():
    results = list(map(solvers.solve, boxes("docs/puzzles.md", "text")))
    assert [result.kind for result in results] == ["xmas", "wordsearch", "boggle", "dice"]
    assert [(result.status, result.mismatches, result.warnings) for result in results] == [
        ("solved", [], [])
    ] * 4


def test_the_python_examples(checkout):
    outcome = doctest.testfile(
        str(ROOT / "docs/api.md"), False, optionflags=doctest.ELLIPSIS, encoding="utf-8"
    )
    assert outcome.attempted and not outcome.failed


def test_the_readme_shows_real_output(checkout):
    for example in "".join(boxes("README.md", "console")).split("$ python run.py ")[1:]:
        arguments, shown = example.split("\n", 1)
        printed = run(*shlex.split(arguments), cwd=checkout).stdout
        assert doctest.OutputChecker().check_output(shown.strip(), printed.strip(), doctest.ELLIPSIS), printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or f"#-{anchor}\n" in target.read_text(encoding="utf-8").lower().replace(" ", "-")
