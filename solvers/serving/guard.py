"""Keeps out other sites and other people. Any page in the user's browser can send a request to this port."""

from __future__ import annotations

import secrets
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

TOKEN = "token"
_THIS_MACHINE = ("localhost", "127.0.0.1")


class Guard(NamedTuple):
    name: str  # by which the server is known
    token: str  # none, if only this machine can reach it
    takes_any_address: bool

    def around(self, application: ASGIApp) -> ASGIApp:
        async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
            cause = self._refusal(HTTPConnection(scope))
            await (JSONResponse({"error": cause}, 403) if cause else application)(scope, receive, send)

        return guarded

    def _refusal(self, asked: HTTPConnection) -> str:
        host = asked.headers.get("host", "")
        if not self._is_ours(host):
            return "this server is not known by that name; use the address that it printed"
        if asked.headers.get("origin", f"http://{host}") != f"http://{host}":
            return "this server answers only its own page"
        given = asked.query_params.get(TOKEN, "")
        if self.token and not secrets.compare_digest(given.encode(), self.token.encode()):
            return "the token is missing or wrong; use the whole address that the server printed"
        return ""

    def _is_ours(self, host: str) -> bool:
        """Another site can point its own name at this machine, but a bare address cannot be its own."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in (self.name.lower(), *_THIS_MACHINE) or (
                self.takes_any_address and bool(ip_address(name))
            )
        except ValueError:
            return False
