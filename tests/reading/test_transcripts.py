from pathlib import Path

import pytest
from hypothesis import given, note, settings
from hypothesis import strategies as st

import solvers
from solvers.model.record import verdicts_in
from solvers.reading.transcripts import transcript_of
from tests.formats.making import cells, xlsx
from tests.reading.helpers import FRUIT, GUIDE, POND, contents

SHEET = cells([["Fruit"], ["moves: line"], "", *FRUIT.split(), "", ["PLUM", "PEAR", "ICE CREAM"]])
SHAPE = cells([" AB ", ["C", "Qu", "I", "T"], "EFGH", " JK ", " LM "])


def solved(path, out):
    [result] = solvers.solve_files([path], out=out, jobs=1)
    return result.record


def answers(record):
    return [(each["title"], each["settings"], each["answer"]) for each in verdicts_in(record)]


@pytest.mark.parametrize("sheets", [[SHEET], [SHAPE], [SHEET, cells(POND.split()), SHAPE]])
def test_the_transcript_has_the_same_answer(tmp_path, sheets):
    (path := tmp_path / "a.xlsx").write_bytes(xlsx(**dict(zip("abc", sheets, strict=False))))
    record = solved(path, tmp_path / "out")
    again = solved(record["transcript"], tmp_path / "again")
    assert answers(again) == answers(record) and record["status"] == "solved"
    assert "transcript" not in again


def test_the_record_and_the_answer_show_what_was_read(tmp_path):
    (path := tmp_path / "a.xlsx").write_bytes(xlsx(a=SHEET))
    record = solved(path, tmp_path / "out")
    assert record["transcription"] == {
        "grid": list(map(list, FRUIT.split())),
        "words": ["PLUM", "PEAR", "ICE CREAM"],
        "doubts": [],
        "settings": {"moves": "line"},
    }
    text = Path(record["output"]).read_text(encoding="utf-8")
    assert "A W P E C D W T K" in text and record["transcript"] in text


def test_a_corrected_transcript_is_kept_and_a_lost_one_is_written_again(tmp_path):
    (inputs := tmp_path / "in").mkdir()
    (inputs / "a.xlsx").write_bytes(xlsx(a=SHEET))
    transcript = Path(solved(inputs, tmp_path / "out")["transcript"])
    corrected = transcript.read_text(encoding="utf-8").replace("PEAR", "FIG")
    transcript.write_text(corrected, encoding="utf-8")
    assert "so it is kept" in solved(inputs / "a.xlsx", tmp_path / "out")["warnings"][-1]
    assert transcript.read_text(encoding="utf-8") == corrected
    transcript.unlink()
    solved(inputs, tmp_path / "out")
    assert "PEAR" in transcript.read_text(encoding="utf-8")


AWKWARD = [
    *[
        "ANSWER",
        "Answer key",
        "BOARD",
        "The Matrix",
        "WRAP",
        "NO_WRAP",
        "END",
        "Words",
        "Puzzle 2",
        "A",
        "ICE CREAM",
    ],
    *[
        "3x4",
        "12",
        "# 1",
        "kind: dice",
        "a, b",
        "x = [1]",
        "ELF (3)",
        "- OX",
        'say "hi"',
        "A B C",
        "AB/CD",
        "<p>",
    ],
]
TEXTS = st.sampled_from(AWKWARD) | st.from_regex(r"[A-Eaé][A-Eaé1 ,:.'#=/-]{0,8}[A-Eaé]", fullmatch=True)


@st.composite
def grids(draw):
    rng, height, width = (
        draw(st.randoms(use_true_random=True)),
        draw(st.integers(1, 7)),
        draw(st.integers(2, 7)),
    )
    tiles = [*"ABCDEFGHIJKLMNOPRSTÉЖ", *draw(st.lists(st.sampled_from(["Qu", "Ch", ".", "#", "7", ""])))]
    return [[rng.choice("ABC"), *rng.choices(tiles, k=width - 1)] for _ in range(height)]


@st.composite
def verdicts(draw):
    read = {"grid": draw(grids()), "words": draw(st.lists(TEXTS, max_size=5)), "settings": {}}
    read["doubts"] = draw(st.sampled_from([[], [{"cell": [0, 1], "read": "O", "or": ["Q", "D"]}]]))
    kind = draw(st.sampled_from(["wordsearch", "boggle"]))
    return {"title": draw(st.just("") | TEXTS), "kind": kind, "transcription": read}


@settings(max_examples=300)
@given(
    written=st.lists(
        verdicts(), min_size=1, max_size=3, unique_by=lambda each: str(each["transcription"]["grid"])
    )
)
def test_a_transcript_reads_back_as_itself(written):
    text = transcript_of(written, GUIDE).decode()
    note(text)
    puzzles, warnings, _ = contents(text)
    assert (len(puzzles), warnings) == (len(written), [])
    for puzzle, verdict in zip(puzzles, written, strict=True):
        read = verdict["transcription"]
        assert (puzzle.title, puzzle.settings.by_name) == (verdict["title"], {"kind": verdict["kind"]})
        assert [[tile.strip() for tile in row] for row in puzzle.grid.rows()] == read["grid"]
        assert (list(puzzle.words), puzzle.warnings) == (read["words"], [])


@pytest.mark.parametrize("word", ["WRAP", "End"])
def test_a_word_that_could_be_a_setting_or_an_end_is_quoted(word):
    read = {"grid": ["ABC", "DEF", "GHI"], "words": ["BED", word], "settings": {}, "doubts": []}
    record = {"title": "", "kind": "wordsearch", "transcription": read}
    assert f'"{word}"'.encode() in transcript_of([record], GUIDE)


def test_a_puzzle_with_no_words_takes_none_from_another():
    written = [
        {
            "title": "",
            "kind": "wordsearch",
            "transcription": {"grid": grid, "words": words, "settings": {}, "doubts": []},
        }
        for grid, words in [(["OWL", "XQZ", "JKV"], []), (["PQR", "OWL", "STU"], ["OWL"])]
    ]
    text = transcript_of(written, GUIDE).decode()
    assert [list(puzzle.words) for puzzle in contents(text).puzzles] == [[], ["OWL"]]
