import pytest

import solvers
from tests.reading.helpers import FRUIT, POND
from tests.running import run

PUZZLE = "CATX\nAXDX\nTXOX\nXXGX\n\nWords: CAT"
CAR = "CHASSIS\nQWZXQWZ\n{}\n\nWords: CHASSIS"


@pytest.fixture
def forbidden(tmp_path):
    def found(listed, puzzle=PUZZLE, **settings):
        (tmp_path / "rude.txt").write_text(listed, encoding="utf-8")
        result = solvers.solve(puzzle, forbid=tmp_path / "rude.txt", **settings)
        assert len(result.mismatches) == sum("within" not in entry for entry in result.answer["forbidden"])
        return result.answer["forbidden"]

    return found


def test_once():
    assert solvers.solve(PUZZLE + ", DOG, EMU", once=True).mismatches == [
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
    assert "inputs/a.txt: the forbidden word GOD lies at (4,3) to (2,3), N" in done.stderr


@pytest.mark.parametrize("word", ["ass", "ssa", "chassis"])
def test_a_find_within_a_listed_word_is_no_fault(forbidden, word):
    [entry] = forbidden(word, CAR.format("ZXQWZXQ"))
    assert (entry["word"], entry["within"]) == (word.upper(), "CHASSIS")


def test_a_word_that_also_lies_apart_is_a_fault_there(forbidden):
    apart, inside = forbidden("ass", CAR.format("ZXASSXQ"))
    assert ([line["start"] for line in apart["lines"]], "within" in apart) == ([[2, 2]], False)
    assert ([line["start"] for line in inside["lines"]], inside["within"]) == ([[0, 2]], "CHASSIS")


@pytest.mark.parametrize(
    ("word", "puzzle"),
    [
        ("sisx", "CHASSISX\nQWZXQWZQ\n\nWords: CHASSIS"),  # it runs on
        ("ass", "SEASSUNX\nQWZXQWZQ\n\nWords: SEAS, SUN"),
        ("ass", "kind: wordsearch\nCHASSIS\nQWZXQWZ"),  # nobody has listed CHASSIS
    ],
)
def test_a_find_that_no_one_listed_word_holds_is_a_fault(forbidden, word, puzzle):
    assert ["within" in entry for entry in forbidden(word, puzzle)] == [False]


def test_problems_are_in_the_makers_words():
    record = solvers.solve(PUZZLE + ", DOG, EMU, CAXD", once=True).record
    assert [problem["text"] for problem in record["problems"]] == [
        "not found: EMU",
        "on no line, and found only by bending: CAXD",
        "CAT is hidden more than once: (1,1) to (1,3), E and (1,1) to (3,1), S",
    ]


def test_a_missing_word_is_a_problem_but_no_mismatch():
    result = solvers.solve(PUZZLE + ", EMU")
    assert (result.mismatches, result.record["problems"]) == (
        [],
        [{"sort": "a word not found", "text": "not found: EMU"}],
    )
    assert "problems" not in solvers.solve(PUZZLE + ", EMU", expect="found=1").record


ONE, TWO = f"{FRUIT}\nPLUM, PEAR, MANGO\n\n", f"{POND}\nOTTER, HERON, NEWT\n\n"


@pytest.mark.parametrize(
    ("again", "is_repeated"),
    [
        (f"title: Week 3\n{ONE}", True),
        (f"title: Week 3\n{FRUIT}\nFIG\n", True),
        (f"Solutions\n\n{ONE}{TWO}", False),
        (f"title: Week 1\n{FRUIT}\ntitle: Week 2\n{POND}", False),
    ],
)
def test_once_fails_a_repeated_puzzle_but_not_an_answer_key(again, is_repeated):
    book = f"title: Week 1\n{ONE}title: Week 2\n{TWO}{again}"
    assert solvers.solve(book).mismatches == []
    record = solvers.solve(book, once=True).record
    assert [miss["field"] for miss in record["mismatches"]] == ["copies of puzzle 1"] * is_repeated
    if is_repeated:
        assert record["problems"][0]["text"] == "puzzle 1 (Week 1): its grid is printed again at line 24"


def test_a_puzzle_with_no_list_does_not_pass_once_unremarked():
    assert solvers.solve(FRUIT, once=True).record["problems"][0]["sort"] == "no word list"
