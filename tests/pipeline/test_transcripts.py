from pathlib import Path

import pytest

import solvers
from solvers.model.record import verdicts_in
from tests.formats.making import cells, xlsx
from tests.reading.helpers import FRUIT, POND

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
