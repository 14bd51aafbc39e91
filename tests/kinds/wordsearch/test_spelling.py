import pytest

from tests.kinds.wordsearch.test_solve import solved
from tests.solving.helpers import text_of


@pytest.mark.parametrize(
    ("row", "word", "spelling"),
    [
        ("ECOLE", "école", "ECOLE"),
        ("COEUR", "cœur", "COEUR"),
        ("BAR", "Bär", "BAR"),
        ("BAERX", "Bär", "BAER"),
        ("GRUESSE", "Grüße", "GRUESSE"),
        ("GRÜSSE", "Grüße", "GRÜSSE"),
        ("LODZ", "Łódź", "LODZ"),
        ("ΗΛΙΟΣ", "ήλιος", "ΗΛΙΟΣ"),
        ("ΠΡΩΤΕΙΝΗ", "πρωτεΐνη", "ΠΡΩΤΕΙΝΗ"),
        ("ЕЛКА", "ёлка", "ЕЛКА"),
        ("VIÊT", "Việt", "VIÊT"),
        ("FIN", "ﬁn", "FIN"),
        ("COLLEGI", "col·legi", "COLLEGI"),
        ("COLLEGI", "coŀlegi", "COLLEGI"),
        ("IZMIR", "İzmir", "IZMIR"),
        ("KİTAP", "KITAP", "KİTAP"),
        ("İYİLIK", "iyilık", "İYİLIK"),
        ("שלומ", "שָׁלוֹם", "שלומ"),
        ("ILIKİ", "ılık", None),
        ("ÉCOLE", "école", None),
    ],
)
def test_a_word_is_respelt_with_the_letters_that_the_grid_has(row, word, spelling):
    [entry] = solved([row], [word]).answer["words"]
    assert (entry["word"], entry.get("as"), len(entry["lines"]), entry["traceable"]) == (
        word,
        spelling,
        1,
        True,
    )


@pytest.mark.parametrize(
    ("row", "word", "settings"),
    [
        ("ANOÑ", "año", {}),
        ("ecole", "école", {"match_case": True}),
        ("कतब", "किताब", {}),
        ("かき", "がき", {}),
    ],
)
def test_what_is_not_respelt(row, word, settings):
    assert solved([row], [word], **settings).answer["words"] == [
        {"word": word, "lines": [], "traceable": False, "path": None}
    ]


@pytest.mark.parametrize(
    ("tiles", "word"),
    [
        (["क्", "ष", "मा"], "क्षमा"),
        (["क्ष", "मा"], "क्षमा"),
        (["क्ष", "म", "ा"], "क्षमा"),
        (["น้", "ำ"], "น้ำ"),
        (["น", "้", "ำ"], "น้ำ"),
        (["เก", "ม"], "เกม"),
    ],
)
def test_a_grid_may_split_clusters_its_own_way(engine, tiles, word):
    answer = solved([tiles], [word]).answer
    assert answer["words"][0]["lines"] == [{"start": [0, 0], "end": [0, len(tiles) - 1], "direction": "E"}]
    assert answer["leftover"] == ""


def test_a_spelling_on_a_line_beats_one_that_bends():
    assert solved(["BAER", "XRXX"], ["Bär"]).answer["words"][0]["as"] == "BAER"


def test_the_text_says_how_a_word_was_spelt():
    assert "école  (1,1) to (1,5), E, as ECOLE" in text_of("Grid:\nECOLE\nXXXXX\n\nWords: école")
