import pickle
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import solvers
from solvers import Dictionary, PuzzleError
from solvers.model import limits
from solvers.search.dictionary import ListRules, bundled_text, chosen_dictionary, lexicon_of, lines_of


@pytest.fixture
def load(tmp_path):
    def loaded(content):
        (tmp_path / "list.txt").write_bytes(content if isinstance(content, bytes) else content.encode())
        return Dictionary.load(tmp_path / "list.txt")

    return loaded


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("dog\ncat\n", ["DOG", "CAT"]),
        ("\ufeff dog \r\n\r\ncat\rcow", ["DOG", "CAT", "COW"]),
        ("dog\nParis\nNASA\ndog's\nice cream\nb2b\n", ["DOG"]),
        ("DOG\nCAT\n", ["DOG", "CAT"]),
        ("straße\nMünchen\ne\u0301te\u0301\n", ["STRAßE", "ÉTÉ"]),
        ("किताब\n猫\n", ["किताब", "猫"]),
    ],
)
def test_the_words_of_a_list(load, content, words):
    assert lexicon_of(load(content)).words == words


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no word"),
        ("1\n2\n", "no word"),
        ("dog".encode("utf-16"), "UTF-8"),
        ("a" * 10_001, "10,000 letters"),
    ],
)
def test_a_list_that_cannot_be_used(load, content, cause):
    with pytest.raises(PuzzleError, match=f"list.txt.*{cause}"):
        load(content)


def test_the_limit_counts_words_not_lines(load, monkeypatch):
    monkeypatch.setattr(limits, "LIST_WORDS", 3)
    assert len(load("a\r\n\r\nb\r\n\r\nc\r\n")) == 3
    with pytest.raises(PuzzleError, match="limit of 3 words"):
        load("a\nb\nc\nd")


def test_a_list_can_be_pickled_once_built(load):
    assert len(pickle.loads(pickle.dumps(load("dog\ncat")))) == 2
    assert pickle.loads(pickle.dumps(Dictionary.default())) is Dictionary.default()
    assert len(Dictionary.default()) > 100_000


@given(st.text("abAB \n\r", max_size=12), st.booleans())
def test_a_plain_list_is_read_as_any_other_is(text, keeps_names):
    def lines(content):
        with suppress(PuzzleError):
            return lines_of(Dictionary("list", content.encode()), ListRules(keeps_names=keeps_names))

    assert lines(text) == lines("1\n" + text)


def test_a_sieved_list_gives_the_answer_that_the_whole_trie_does():
    def answer(words):
        return solvers.solve("Qu I T S\nE A R N\nTh # E D\nS L O P", dictionary=words).answer

    sieved, whole = (Dictionary("list", bundled_text()) for _ in range(2))
    lexicon_of(whole)
    assert answer(sieved) == answer(whole)
    assert not sieved._lexicons


def test_the_bundled_list_needs_no_cleaning():
    assert re.fullmatch(rb"([a-z]{2,50}\n)+", bundled_text())


def test_a_dictionary_is_a_container():
    words = Dictionary.from_words(["cat", "Été", "CAT", "act"])
    assert (list(words), len(words)) == (["CAT", "ÉTÉ", "ACT"], 3)
    assert all(word in words for word in ("cat", "Cat", "e\u0301te\u0301"))
    assert not any(word in words for word in ("ca", "", "cat\nété", None, 3))


@pytest.mark.parametrize(
    "content",
    [
        "cat 500\nrat\t20\n",
        "word,count\ncat,500\nrat;2.5e-3\n",
        '"cat","500"\n"rat","20"\n',
        '"1","cat",500\n"2","rat",20\n',
        "    500 cat\n     20 rat\n",
        "1\tcat\t500\n2\trat\t20\n",
        "2\ncat/SM\nrat/S po:noun\nParis/M\n",
        "cat\ta small animal\nrat\ta smaller one\n",
    ],
)
def test_counts_and_flags_are_left_out(load, content):
    assert list(load(content)) == ["CAT", "RAT"]


def test_given_words_have_no_counts_or_flags():
    assert list(Dictionary.from_words(["cat\n", "and/or", "route 66"])) == ["CAT"]


def test_added_words_count_whatever_they_are(tmp_path):
    (one := tmp_path / "one.txt").write_text("Xra\ncat\ntar")
    (two := tmp_path / "two.txt").write_text("RXX")

    def words(**settings):
        return sorted(each["word"] for each in solvers.solve("CAT/XRA/XXT", **settings).answer["words"])

    for common in False, True:
        assert words(add_words=[one, two], common=common) == sorted(
            {*words(common=common), "XRA", "RXX", "TAR"}
        )
    assert words(add_words=two, dictionary=Dictionary.from_words(["rat"])) == ["RAT", "RXX"]
    assert solvers.score_boards(["catxraxxt"], Dictionary.from_words(["cat"]), add_words=one) == [3]
    assert "XRA" not in Dictionary.default()
    two.write_text("12\n")
    with pytest.raises(PuzzleError, match=r"two\.txt cannot be used: it holds no word"):
        solvers.solve("XMAS", add_words=two)


def test_added_words_reach_the_workers_and_an_edit_is_noticed(tmp_path):
    (inputs := tmp_path / "in").mkdir()
    for name in "a.txt", "b.txt":
        (inputs / name).write_text("XPZ\nJKV\nWWW")
    for added, score in ("xpz", 1), ("xpz\njkv", 2):
        (inputs / "more.txt").write_text(added)
        results = solvers.solve_files(inputs, out=tmp_path / "out", jobs=2, add_words=inputs / "more.txt")
        assert [result.answer["score"] for result in results] == [score] * 2
    assert "JKV" in pickle.loads(pickle.dumps(chosen_dictionary(None, "", [inputs / "more.txt"])))


def test_a_heading_does_not_make_names_of_a_list_in_capitals(load):
    assert "CAT" in load("word\n" + "CAT\n" * 20)
