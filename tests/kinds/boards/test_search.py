import json
from pathlib import Path
from random import Random
from statistics import fmean, median, pstdev

import pytest

import solvers
from solvers.kinds.boards import search
from solvers.model.record import blank_record
from solvers.solving import attempt
from solvers.solving.preparing import Loaded
from solvers.solving.request import make_request

RNG = Random(1)
BOARDS = ["".join(RNG.choices("aaeeioqrstlnd", k=16)) for _ in range(6000)]
TEXT = "\n".join(BOARDS)
RIGHT = solvers.score_boards(BOARDS)


@pytest.mark.parametrize("most_written_out", [10**5, 10])
def test_the_pool_gives_every_score_in_order(tmp_path, monkeypatch, most_written_out):
    monkeypatch.setattr(search, "_MOST_WRITTEN_OUT", most_written_out)
    (tmp_path / "boards.txt").write_text(TEXT)
    [result] = solvers.solve_files(tmp_path / "boards.txt", out=tmp_path / "out", jobs=2, top=40)
    answer = result.answer
    assert (result.status, answer["count"], answer["scores"]) == ("solved", len(BOARDS), RIGHT)
    assert [answer[field] for field in ("mean", "deviation", "median", "lowest")] == pytest.approx(
        [fmean(RIGHT), pstdev(RIGHT), median(RIGHT), min(RIGHT)]
    )
    stored = Path(result.record["output"].replace(".answer.txt", ".json")).read_text()
    assert stored == json.dumps(result.record) + "\n"
    best = sorted(range(len(BOARDS)), key=lambda index: -RIGHT[index])[:40]
    assert [(entry["index"], entry["score"]) for entry in answer["top"]] == [(at, RIGHT[at]) for at in best]
    assert "".join(map("".join, answer["top"][0]["board"])) == BOARDS[best[0]].upper().replace("Q", "Qu")
    listed = (
        Path(result.record["output"]).read_text(encoding="utf-8").split("Every score")[1].split("\n\n")[0]
    )
    assert [
        int(score)
        for line in listed.splitlines()[1:]
        for score in line.split(":")[-1].replace(",", " ").split()
    ] == RIGHT


def test_past_the_time_it_is_undecided_with_the_first_scores():
    now, request = [0.0], make_request({"kind": "boards"})
    begun = attempt(blank_record("c"), Loaded(TEXT.encode()), request).begin(
        request.dictionary, lambda: now[0]
    )
    scoring = begun.pending.search
    first, _, third = [scoring.next_task()(request.dictionary) for _ in range(3)]
    scoring.accept(third)
    scoring.accept(first)
    assert not scoring.is_over()
    now[0] = 1000
    assert scoring.is_over()
    record = begun.end().record
    assert (record["status"], record["answer"]["scores"]) == ("undecided", RIGHT[:2048])
    assert record["headline"].startswith("2,048 of 6,000 boards")


def test_the_scores_in_the_text_can_be_read_again_as_boards():
    request = make_request({"kind": "boards"})
    record, text = attempt(blank_record("c"), Loaded(b"Qu I T Th E R S A N\nabcdefghi"), request)
    listed = text.split("Every score:")[1].split("\n\n")[0]
    assert listed.split()[::2] == ["QuIT/ThER/SAN:", "abc/def/ghi:"]
    assert solvers.solve(listed, kind="boards").answer["scores"] == record["answer"]["scores"]


def test_boards_too_large_for_the_scorer():
    boards = [board * 4 for board in BOARDS[:3]]
    assert solvers.solve("\n".join(boards), kind="boards").answer["scores"] == solvers.score_boards(boards)


def test_a_list_of_mostly_names_is_warned_of():
    words = solvers.Dictionary("nouns.txt", b"Abc\nBcd\nabe\n")
    assert "--names keep" in solvers.solve(BOARDS[0], kind="boards", dictionary=words).warnings[0]
