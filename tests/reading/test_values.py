import pytest

from tests.reading.helpers import read, refusal, rows


@pytest.mark.parametrize(
    "text",
    [
        '["QuB", "CD"]',
        '[["Qu", "B"], ["C", "D"]]',
        '{"board": ["Qu B", "C D"], "words": null}',
        '{"puzzle": "QuB\\nCD"}',
        '```json\n{"grid": "QuB/CD"}\n```',
        '["Qu", "B"]\n["C", "D"]',
    ],
)
def test_grids(text):
    assert rows(read(text)) == "<Qu>B/CD"


def test_keys():
    puzzle = read('{"grid": ["AB"], "word": "AB", "title": "T", "min_length": 2, "qu": false, "wrods": []}')
    assert (puzzle.words, puzzle.title, puzzle.settings.by_name) == (
        ["AB"],
        "T",
        {"min-length": 2, "qu": False},
    )
    assert puzzle.warnings == ["the key 'wrods' is ignored; did you mean 'words'?"]


def test_exercism_is_a_notation():
    assert read('{"grid": ["ab"], "wordsToSearchFor": ["a"]}').notation == "exercism"


def test_escapes_are_normalised():
    puzzle = read('{"grid": ["e\\u0301t"], "words": ["e\\u0301"]}')
    assert (rows(puzzle), puzzle.words) == ("ét", ["é"])


def test_depth_is_limited_but_not_by_brackets_in_strings():
    def nested(depth):
        return '{"grid": ["AB"], "title": "\\"%s", "x": %s%s}' % ("[" * 30, "[" * depth, "]" * depth)  # noqa: UP031

    assert rows(read(nested(19))) == "AB"
    assert "limit of 20" in refusal(nested(20))
    assert "limit of 20" in refusal("[" * 100_000)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"grid": ["AB"],\n "words": ["AB"', "line 2: the JSON is broken"),
        ('{"grid": ["AB"], "grid": ["CD"]}', "the key 'grid' twice"),
        ('{"grid": ["AB"], "board": ["CD"]}', "a second grid"),
        ('{"grid": ["AB", "C"]}', "row 2 of the grid has 1 cell"),
        ('{"grid": [["A", ""]]}', "an empty cell"),
        ('{"grid": [["A", true]]}', "where a string belongs"),
        ('{"grid": [["A", "\\ud800"]]}', "not printable"),
        ('{"grid": ["A\\nB"]}', "not printable"),
        ('{"grid": ["AB"], "seed": ' + "9" * 5000 + "}", "seed cannot be"),
        ('{"words": ["AB"]}', "no grid"),
    ],
    ids=lambda value: value[:40],
)
def test_refused_json(text, message):
    assert message in refusal(text)
