import pytest

import solvers
from tests.running import run

PUZZLE = "CATX\nAXDX\nTXOX\nXXGX\n\nWords: CAT, DOG"


@pytest.fixture
def forbidden(tmp_path):
    def found(listed, puzzle=PUZZLE, **settings):
        (tmp_path / "rude.txt").write_text(listed, encoding="utf-8")
        result = solvers.solve(puzzle, forbid=tmp_path / "rude.txt", **settings)
        assert len(result.mismatches) == len(result.answer["forbidden"])
        return result.answer["forbidden"]

    return found


def test_once():
    assert solvers.solve(PUZZLE + ", EMU", once=True).mismatches == [
        {"field": "lines of CAT", "expected": 1, "got": 2},
        {"field": "lines of EMU", "expected": 1, "got": 0},
    ]


@pytest.mark.parametrize(
    "listed",
    [
        "god\nrat",
        "\ufeffGod\r\nrat\r\n",
        "rat, god",
        "rat god",
        "# cat\ng-o d\nrat",
        "1. god\n2. rat",
        '["god"]',
    ],
)
def test_a_forbidden_word_is_listed_with_its_place(forbidden, listed):
    assert forbidden(listed) == [
        {"word": "GOD", "lines": [{"start": [3, 2], "end": [1, 2], "direction": "N"}]}
    ]


@pytest.mark.parametrize("settings", [{"directions": "E"}, {"moves": "path"}, {"match_case": True}])
def test_the_rules_for_listed_words_do_not_hide_a_forbidden_one(forbidden, settings):
    assert len(forbidden("god", **settings)) == 1


def test_a_forbidden_word_is_respelt(forbidden):
    assert [(entry["word"], entry["as"]) for entry in forbidden("göd")] == [("GÖD", "GOD")]


def test_a_list_that_cannot_be_used(forbidden):
    with pytest.raises(solvers.PuzzleError, match="holds no words"):
        forbidden("\n")
    with pytest.raises(solvers.PuzzleError, match="cannot read it"):
        solvers.solve(PUZZLE, forbid="no such list")


def test_a_folder_is_vetted_again_when_the_list_changes(tmp_path):
    (tmp_path / "inputs").mkdir()
    for name in "a.txt", "b.txt":
        (tmp_path / "inputs" / name).write_text(PUZZLE)
    for word, code in ("rat", 0), ("god", 1):
        (tmp_path / "inputs/rude.txt").write_text(word)
        done = run("--forbid", "inputs/rude.txt", "--json", cwd=tmp_path)
        assert (done.code, len(done.records)) == (code, 2)
    assert "lines of GOD" in done.stderr
