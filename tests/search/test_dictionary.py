import pickle
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import solvers
from solvers import Dictionary, PuzzleError
from solvers.model import limits
from solvers.search.dictionary import ListRules, bundled_text, lexicon_of, lines_of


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
