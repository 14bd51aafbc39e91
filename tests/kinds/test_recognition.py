import pytest

import solvers
from solvers import PuzzleError
from tests.reading.helpers import FRUIT
from tests.solving.helpers import prepared

LETTERS = "ABCDEFG\n" * 7


def kind_of(text, *names, **settings):
    return prepared(text, names, settings=settings)[0].name


@pytest.mark.parametrize(
    ("text", "names", "kind"),
    [
        ("XMAS\nSAMX\n", [], "xmas"),
        ("xm.s\nsa.x\n", [], "xmas"),
        ("XMAS\nSAMX\n\nMAX, AS", [], "wordsearch"),
        ("line-word: SANTA\nSANTA\n.ANT.", [], "xmas"),
        ("QuIT\nETS\nRAE\n\nquit, its", [], "boggle"),
        ("CAT\nDOG\n\ncat, cod", ["boggle.txt"], "boggle"),
        ("CAT\nDOG\n\ncat, cod", ["dice.txt"], "wordsearch"),
        ("ABCDEF\n" * 9, [], "dice"),
        ("ABCDEF\n" * 9, ["boggle-dice.txt"], "dice"),
        ("ABCDEF\n" * 9, ["puzzle.txt", "wordsearch"], "wordsearch"),
        ("ABCDEF\n" * 6, ["indices.txt"], "boggle"),
        ("dice: big", [], "dice"),
        ("perslatgsineters", [], "boggle"),
        ("AB#\nCDE", [], "boggle"),
        ("XMAS\nSAMX\n", ["my_Boggle2.txt"], "boggle"),
        (LETTERS, [], "wordsearch"),
        (LETTERS, ["1.txt", "boggle"], "boggle"),
        ("kind: xmas\n" + LETTERS, ["boggle.txt"], "xmas"),
        (LETTERS, ["xmas.txt"], "wordsearch"),
    ],
)
def test_recognition(text, names, kind):
    assert kind_of(text, *names) == kind


def test_a_flag_beats_the_file():
    assert kind_of("kind: xmas\n" + LETTERS, kind="boggle") == "boggle"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("kind: bogle\nAB\nCD", "line 1: unknown kind 'bogle'; did you mean 'boggle'"),
        ("..#.^...\n" * 8, "no kind of puzzle takes this 8×8 grid"),
        ("0123\n4567\n", "'0' is not a letter"),
        ("XMAS.\n\nXMAS.\n\nXM0S.\n", "line 5: .*'0' is not a letter"),
        ("#####\n#.O@#\n#####\n\n<^^>>>vv<v>>v<<", "'@' is not a letter"),
        ("moves: line", "no grid"),
    ],
)
def test_what_no_kind_takes(text, message):
    with pytest.raises(PuzzleError, match=message):
        kind_of(text)


@pytest.mark.parametrize(
    "text",
    [
        "AAAABBBBCC\n" * 4 + "AADDDDBCCC\n" * 6,
        "Dear Sam,\n\nThank you for the lovely card.\n\nLove,\nAlex\n",
        "Hello\nWe hope to see you soon.\n\nYours\nJamie\n",
        "Mum,\nHow is the new job?\nSincerely,\nAlexandra\n",
    ],
)
def test_a_map_of_regions_or_a_short_letter_is_no_puzzle(text):
    with pytest.raises(PuzzleError):
        prepared(text)


def solved(tmp_path, name, text, **settings):
    (path := tmp_path / name).write_text(text)
    [result] = solvers.solve_files([path], out=tmp_path / "out", jobs=1, **settings)
    return result.record


@pytest.mark.parametrize(
    ("name", "text", "settings", "kind"),
    [
        ("day04.txt", FRUIT, {}, "wordsearch"),
        ("day07.txt", FRUIT, {}, None),
        ("Day_12.txt", "PERS\nLATG\nSINE\nTERS\n", {}, None),
        ("day07.txt", f"{FRUIT}\nKIWI\nLIME\nPLUM", {}, None),
        ("day07.txt", f"{FRUIT}\nPLUM\nPEAR\nKIWI", {}, "wordsearch"),
        ("day07.txt", f"{FRUIT}Words: KIWI", {}, "wordsearch"),
        ("day07.txt", FRUIT, {"words": ["KIWI"]}, "wordsearch"),
        ("day07.txt", f"kind: boggle\n{FRUIT}", {}, "boggle"),
    ],
)
def test_another_day_is_never_solved_as_a_guess(tmp_path, name, text, settings, kind):
    record = solved(tmp_path, name, text, **settings)
    assert record["kind"] == kind
    assert kind or "solves only day 4" in record["error"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Mon,Tue,Wed,Thu\nRobin,P,A,P,L\nWren,P,P,A,P\nFinch,L,P,P,A\nSwift,P,P,L,P\n", "a table"),
        (">gene 1\nACGTTGCA\nGGCATCGA\nTTAGCCGA\nCATGGTCA\n", "4 different letters"),
        ("<>^v\n^^<>\nv<<^\n>>v<\n", "is not a letter"),
    ],
)
def test_a_table_or_a_sequence_is_refused_with_its_cause(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        kind_of(text)


def test_a_bare_grid_of_few_letters_is_solved():
    assert kind_of("ACGT\nGGCA\nTTAG\nCATG\n") == "boggle"
