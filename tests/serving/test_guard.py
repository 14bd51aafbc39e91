import pytest
from starlette.requests import HTTPConnection

from solvers.serving.guard import Guard
from tests.serving.helpers import serving


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://example.org"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "example.org"},
        {"Host": "127.0.0.1.example.org"},
        {"Host": "192.0.2.1"},
        {"Host": "["},
    ],
)
def test_another_site_is_refused(server, headers):
    assert {
        server.ask(method, path, **headers)[0] for method, path in [("GET", "/"), ("POST", "/solve")]
    } == {403}


@pytest.mark.parametrize("name", ["127.0.0.1", "localhost"])
def test_its_own_page_is_served(server, name):
    host = f"{name}:{server.port}"
    assert server.post("/solve", b"XMAS", Host=host, Origin=f"http://{host}")[0] == 200


def test_with_a_host_every_request_needs_the_token(tmp_path):
    with serving("--host", "127.0.0.1", cwd=tmp_path) as server:
        token = server.address.partition("?token=")[2]
        for method, path in ("GET", "/"), ("POST", "/solve"), ("POST", "/stop"):
            statuses = [
                server.ask(method, path + query)[0] for query in ("", "?token=%C3%A9", f"?token={token}")
            ]
            assert statuses == [403, 403, 200]
        assert len(token) > 20 and server.run.stdout.count("█") > 100


@pytest.mark.parametrize(
    ("host", "is_ours"), [("192.0.2.7:80", True), ("[2001:db8::7]:80", True), ("example.org", False)]
)
def test_on_every_address_it_is_known_by_each_but_by_no_name(host, is_ours):
    asked = HTTPConnection(
        {"type": "http", "headers": [(b"host", host.encode())], "query_string": b"token=t"}
    )
    assert (Guard("192.0.2.5", "t", takes_any_address=True)._refusal(asked) == "") is is_ours
