import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from statistics import fmean, median, pstdev

import pytest

import solvers
from solvers import PuzzleError, score_boards
from solvers.model.record import blank_record
from solvers.solving import attempt
from solvers.solving.preparing import Loaded
from solvers.solving.request import make_request
from tests.obvious import dictionary_of

RNG = Random(1)
BOARDS = ["".join(RNG.choices("aaeeioqrstlnd", k=16)) for _ in range(6000)]
TEXT = "\n".join(BOARDS)
RIGHT = solvers.score_boards(BOARDS)


@pytest.mark.parametrize("most_written_out", [10**5, 10])
def test_the_pool_gives_every_score_in_order(tmp_path, monkeypatch, most_written_out):
    monkeypatch.setattr("solvers.kinds.boards.solve._MOST_WRITTEN_OUT", most_written_out)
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


def random_boards(sides, count):
    rng = Random(count)
    return ["".join(rng.choices("aeioqrstlnd#", k=rng.choice(sides) ** 2)) for _ in range(count)]


def slow_score(board, side):
    rows = "\n".join(" ".join(board[at : at + side]) for at in range(0, len(board), side))
    return solvers.solve(rows, kind="boggle").answer["score"]


def test_the_scorer_and_the_general_solver_agree_at_every_size():
    boards = random_boards(range(2, 10), 60)
    assert score_boards(boards) == [slow_score(board, round(len(board) ** 0.5)) for board in boards]


def test_case_accents_and_settings():
    words = dictionary_of(["été", "quit", "qit"])
    assert score_boards(["ÉtéX", "e\u0301te\u0301x", "QITX"], words) == [1, 1, 1]
    assert score_boards(["qitx"], words, min_length=4, qu=False) == [0]
    assert score_boards([], words) == []


def test_a_board_that_outgrows_the_scorer_is_still_scored():
    words = dictionary_of(["a" * length for length in range(9, 37)])
    assert score_boards(["a" * 36], words) == [2 * sum(range(9, 37))]


@pytest.mark.parametrize("board", ["", "abc", "ab/cd/ef/", "ab\nc"])
def test_what_is_not_a_square_board(board):
    with pytest.raises(PuzzleError):
        score_boards([board])


def test_threads_share_a_dictionary():
    boards = random_boards([4], 2000)
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(score_boards, [boards] * 8)) == [score_boards(boards)] * 8


def test_a_setting_that_would_do_nothing_is_refused():
    with pytest.raises(PuzzleError, match="time does not apply"):
        score_boards(["abcd"], time=1)
