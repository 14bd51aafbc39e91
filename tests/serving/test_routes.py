import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import solvers
from tests.running import ROOT, run
from tests.serving.helpers import serving

XMAS = b"XMAS\nSAMX\n"


@pytest.mark.parametrize("path", ["docs/photo.jpg", "tests/samples/winter.txt", "tests/samples/day04.txt"])
def test_a_file_gets_the_record_that_the_command_gives(server, path):
    status, record = server.post("/solve?name=x", (ROOT / path).read_bytes())
    expected = solvers.solve(ROOT / path).record
    assert status == 200 and record.keys() == expected.keys()
    assert all(record[field] == expected[field] for field in expected.keys() - {"input", "key", "seconds"})


def test_an_invalid_file_gets_its_record_too(server):
    status, record = server.post("/solve?name=a.txt", b"XMAS\nXMA\nXMAS\n")
    assert (status, record["status"], record["output"]) == (200, "invalid", None)
    assert record["error"].startswith("a.txt: line 2: ")


def test_parameters_are_settings_and_the_name_is_a_hint(server):
    _, record = server.post("/solve?word=cat&word=cats&Match_Case=yes&moves=path", b"cat\nxxs")
    assert [each["traceable"] for each in record["answer"]["words"]] == [True, True]
    assert (
        server.post("/solve?name=boggle.txt&rules=wordhunt", b"CATS\nXXXX\n\nCAT")[1]["answer"]["claimed"]
        == 100
    )
    assert "es" in server.post("/solve?language=es", b"GAT\nXXO\nXXS")[1]["settings"]["dictionary"]
    assert server.post("/solve", b"GAT\nXXO\nXXS")[1]["settings"]["dictionary"] == "bundled English"


@pytest.mark.parametrize(
    "query",
    [
        *(
            f"{name}=README.md"
            for name in [
                "against",
                "plugin",
                "dictionary",
                "word-file",
                "Word_File",
                "forbid",
                "FORBID",
                "add-words",
                "out",
            ]
        ),
        *["moves=sideways", "kind=none", "language=..", "word=", "%00=1"],
    ],
)
def test_a_request_can_name_no_file_or_command(server, query):
    status, reply = server.post(f"/solve?{query}", XMAS)
    assert status == 400 and reply["error"]


def test_a_name_is_never_opened(server):
    _, record = server.post(f"/solve?name={ROOT}/tests/samples/winter.txt", b"")
    assert (record["input"], record["error"]) == ("winter.txt", "winter.txt: the file is empty")
    assert "against" not in server.post("/solve", b"against: true\n" + XMAS)[1]


@pytest.mark.parametrize(
    "body", [b"", b"[]", b'{"puzzle": 1}', b'{"puzzle": {}, "carried": {"x": 1}}', b"[" * 99_999]
)
def test_a_correction_that_makes_no_sense_is_refused(server, body):
    assert server.post("/correct", body)[0] == 400


def test_a_huge_upload_is_refused_before_it_is_read(server):
    assert server.post("/solve", None, **{"Content-Length": str(256 * 2**20 + 1)})[0] == 413


def test_so_is_one_of_no_stated_length_once_it_is_too_long(server):
    with closing(server.connection()) as connection:
        connection.putrequest("POST", "/correct")
        connection.putheader("Transfer-Encoding", "chunked")
        connection.endheaders(b"400001\r\n" + b" " * 0x400001 + b"\r\n")
        assert connection.getresponse().status == 413


def test_slow_uploads_and_ten_people_at_once_leave_it_serving(server):
    slow = [server.connection() for _ in range(30)]
    for connection in slow:
        connection.request("POST", "/solve", b"XMAS", {"Content-Length": "999"})
    with ThreadPoolExecutor(10) as people:
        replies = list(people.map(lambda n: server.post("/solve", b"XMAS" * n + b"SAMX\n")[1], range(1, 11)))
    assert [record["answer"]["part1"] for record in replies] == list(range(2, 12))
    for connection in slow:
        connection.close()
    assert server.post("/solve", XMAS)[0] == 200


def test_a_book_is_shown_puzzle_by_puzzle(server):
    book = [
        {"title": "Fruit", "grid": ["FIGX", "PEAR"], "words": ["FIG"]},
        {"grid": ["ABCD", "EF", "GHIJ"], "words": ["AB"]},
    ]
    good, bad = server.post("/show?name=b.json", json.dumps(book))[1]["puzzles"]
    assert good["label"] == "b.json, puzzle 1, Fruit" and "<svg" in good["card"] and "Fruit" in good["key"]
    assert solvers.solve(good["transcript"]).answer == solvers.solve(json.dumps(book[0])).answer
    assert "row 2" in bad["problems"][0] and "card" not in bad


def test_the_flags_are_its_defaults(tmp_path):
    (tmp_path / "list.txt").write_text("cat\nat\n")
    with serving("--dictionary", "list.txt", "--min-length", 2, cwd=tmp_path) as server:
        assert [
            server.post(path, b"CAT\nXXS\nXXX")[1]["answer"]["score"]
            for path in ("/solve", "/solve?min-length=3")
        ] == [2, 1]


def test_wrong_usage(server, tmp_path):
    def refusal(*flags, **options):
        done = run("--serve", *flags, cwd=tmp_path, **options)
        assert done.code == 2
        return done.stderr

    assert "Address already in use" in refusal(server.port)
    assert "write a port" in refusal("inputs")
    assert "takes its puzzles from the page" in refusal("--watch")
    assert "pip install -e '.[serve]'" in refusal(prelude="import sys; sys.modules['uvicorn'] = None")
