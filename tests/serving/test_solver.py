from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.running import is_alive, wait_until
from tests.serving.helpers import ENDLESS, PLUGIN, serving

XMAS = b"XMAS\nSAMX\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    (folder := tmp_path_factory.mktemp("served")).joinpath("own.py").write_text(PLUGIN)
    with serving("--plugin", "own.py", cwd=folder) as started:
        yield started


def is_serving(server):
    return server.post("/solve", XMAS)[1]["answer"]["part1"] == 2


def test_a_search_shows_its_progress_and_gives_its_best_when_stopped(server):
    with ThreadPoolExecutor() as others:
        search = others.submit(server.post, "/solve?ticket=t", ENDLESS)
        wait_until(lambda: "points" in server.post("/progress?ticket=t")[1]["progress"])
        assert is_serving(server) and server.post("/stop?ticket=t")[1]["is_stopped"]
        record = search.result()[1]
    assert record["status"] == "undecided" and record["answer"]["score"] > 0


def test_stuck_work_holds_up_nobody_and_can_be_stopped(server):
    with ThreadPoolExecutor(4) as others:
        naps = [others.submit(server.post, f"/solve?name=nap&ticket={n}", b"z") for n in range(3)]
        wait_until(lambda: len(server.workers()) >= 3)
        assert is_serving(server)
        for number in range(3):
            wait_until(lambda number=number: server.post(f"/stop?ticket={number}")[1]["is_stopped"])
        assert {nap.result()[1]["error"] for nap in naps} == {"it was stopped before there was any answer"}


def test_work_ends_when_its_asker_goes_away(server):
    connection = server.connection()
    connection.request("POST", "/solve?ticket=gone", ENDLESS)
    wait_until(lambda: server.post("/progress?ticket=gone")[1]["progress"])
    connection.close()
    wait_until(lambda: not server.post("/progress?ticket=gone")[1]["progress"])


def test_the_time_limit_is_a_batchs(server):
    assert "ran past its 1 s" in server.post("/solve?name=nap&time=1", b"z")[1]["error"]


def test_dead_workers_are_replaced(server):
    assert "its worker exited with 3" in server.post("/solve?name=die", b"z")[1]["error"]
    assert is_serving(server)
    for worker in server.workers():
        worker.kill()
    assert is_serving(server) and "card" in server.post("/show", XMAS)[1]["puzzles"][0]


def test_ctrl_c_ends_it_and_its_workers_amid_a_search_and_an_upload(tmp_path):
    with serving(cwd=tmp_path) as server:
        search, upload = server.connection(), server.connection()
        search.request("POST", "/solve?ticket=t", ENDLESS)
        upload.request("POST", "/solve", b"XMAS", {"Content-Length": "999"})
        wait_until(lambda: server.post("/progress?ticket=t")[1]["progress"])
        workers = server.run.descendants()
        server.run.interrupt()
        assert server.run.wait() == 130
        wait_until(lambda: not any(map(is_alive, workers)))
    assert server.run.stderr == "Ctrl-C stops.\n"
