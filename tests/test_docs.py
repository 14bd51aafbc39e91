"""Runs the examples in the manual, and follows its links. tests/reading covers input-files.md."""

import doctest
import os
import re
import shlex
import sys

import pytest

import solvers
from tests.running import ROOT, copy_samples, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def boxes(page, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.S | re.M)
    assert found
    return found


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    copy_samples(tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("page", "kinds"),
    [("day-4", {"xmas"}), ("word-searches", {"wordsearch"}), ("boggle", {"boggle", "boards", "dice"})],
)
def test_each_puzzle_has_the_answer_that_it_expects(page, kinds):
    results = list(map(solvers.solve, boxes(f"docs/{page}.md", "text")))
    assert {result.kind for result in results} == kinds
    assert all(
        (result.status, result.mismatches, result.warnings) == ("solved", [], []) for result in results
    )


def test_the_python_examples(checkout):
    outcome = doctest.testfile(
        str(ROOT / "docs/api.md"), False, optionflags=doctest.ELLIPSIS, encoding="utf-8"
    )
    assert outcome.attempted and not outcome.failed


@pytest.mark.parametrize("page", ["README.md", "docs/day-4.md"])
def test_the_output_shown_is_real(checkout, page):
    (checkout / "mine.py").write_text(boxes("docs/day-4.md", "python")[0])
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    for example in "".join(boxes(page, "console")).split("$ python run.py ")[1:]:
        arguments, shown = example.split("\n", 1)
        printed = run(*shlex.split(arguments), cwd=checkout, env={"PATH": path}).stdout
        assert doctest.OutputChecker().check_output(shown.strip(), printed.strip(), doctest.ELLIPSIS), printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or f"#-{anchor}\n" in re.sub(
            "[?,]", "", target.read_text("utf-8").lower().replace(" ", "-")
        )
