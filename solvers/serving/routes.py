"""The addresses that the server answers. Only `/solve` is for programs; the others are the page's own."""

from __future__ import annotations

import asyncio
import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request as HttpRequest
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from solvers.kinds import built_in_kinds
from solvers.model import limits
from solvers.model.errors import PuzzleError, explain
from solvers.pipeline.workers import WorkersError
from solvers.reports.page import template
from solvers.search.languages import known_languages
from solvers.serving.guard import TOKEN
from solvers.serving.solver import Asked, Solver, Upload
from solvers.serving.view import Carried

_NAME, _TICKET = "name", "ticket"  # the page gives each request a random ticket, to ask after it by
_MOST_CORRECTION_BYTES, _MOST_BYTES_HELD = 2**22, 4 * limits.FILE_BYTES
_SECONDS_OF_SILENCE, _SECONDS_BETWEEN_LOOKS = 30, 0.2
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def application(solver: Solver) -> Starlette:
    routes = _Routes(solver)
    return Starlette(
        routes=[
            Route("/", routes.page),
            Route("/solve", routes.solve, methods=["POST"]),
            Route("/show", routes.show, methods=["POST"]),
            Route("/correct", routes.correct, methods=["POST"]),
            Route("/progress", routes.progress, methods=["POST"]),
            Route("/stop", routes.stop, methods=["POST"]),
        ],
        exception_handlers=dict.fromkeys([HTTPException, PuzzleError, WorkersError, Exception], _refusal),
    )


def _refusal(request: HttpRequest, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, cause = error.status_code, error.detail
    elif isinstance(error, PuzzleError):
        status, cause = 400, str(error)
    else:
        status, cause = 500, str(error) if isinstance(error, WorkersError) else explain(error)
    return Response(json.dumps({"error": cause}), status, _HEADERS, "application/json")


class _Routes:
    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._tickets: dict[str, Upload] = {}
        self._bytes_held = 0
        kinds = [*built_in_kinds(), *solver.flags.kinds.own()]
        self._page = template("editor.html").render(kinds=kinds, languages=known_languages())

    async def page(self, request: HttpRequest) -> Response:
        return HTMLResponse(self._page, headers=_HEADERS)

    async def solve(self, request: HttpRequest) -> Response:
        asked = self._asked(request)
        async with self._body(request, limits.FILE_BYTES) as body:
            return await self._reply(request, body, asked)

    async def show(self, request: HttpRequest) -> Response:
        asked = self._asked(request)._replace(is_for_page=True)
        async with self._body(request, limits.FILE_BYTES) as body:
            return await self._reply(request, body, asked)

    async def correct(self, request: HttpRequest) -> Response:
        asked = self._asked(request)
        async with self._body(request, _MOST_CORRECTION_BYTES) as body:
            try:
                sent = json.loads(body)
                puzzle, carried = json.dumps(sent["puzzle"]).encode(), Carried(**sent["carried"])
            except (ValueError, LookupError, TypeError, RecursionError):
                raise PuzzleError("this is no correction that the page has sent") from None
            return await self._reply(request, puzzle, asked._replace(is_for_page=True, carried=carried))

    async def progress(self, request: HttpRequest) -> Response:
        upload = self._tickets.get(request.query_params.get(_TICKET, ""))
        return JSONResponse({"progress": upload.progress if upload else ""}, headers=_HEADERS)

    async def stop(self, request: HttpRequest) -> Response:
        if upload := self._tickets.get(request.query_params.get(_TICKET, "")):
            upload.is_stopped = True
        return JSONResponse({"is_stopped": upload is not None}, headers=_HEADERS)

    def _asked(self, request: HttpRequest) -> Asked:
        given = [
            each for each in request.query_params.multi_items() if each[0] not in (TOKEN, _NAME, _TICKET)
        ]
        return Asked.of(given, self._solver.flags)

    @asynccontextmanager
    async def _body(self, request: HttpRequest, most: int) -> AsyncIterator[bytes]:
        """It counts against the memory for uploads from its first byte to its answer."""
        too_large = HTTPException(413, f"the file is over the limit of {most // 2**20} MB")
        if int(request.headers.get("content-length", 0)) > most:
            raise too_large
        pieces, size, stream = [], 0, request.stream()
        try:
            while piece := await asyncio.wait_for(anext(stream, b""), _SECONDS_OF_SILENCE):
                pieces.append(piece)
                size, self._bytes_held = size + len(piece), self._bytes_held + len(piece)
                if size > most:
                    raise too_large
                if self._bytes_held > _MOST_BYTES_HELD:
                    raise HTTPException(503, "the server is busy with other large files; try again soon")
            body, pieces = b"".join(pieces), []
            yield body
        except asyncio.TimeoutError:
            raise HTTPException(408, f"nothing came for {_SECONDS_OF_SILENCE} s") from None
        finally:
            self._bytes_held -= size

    async def _reply(self, request: HttpRequest, body: bytes, asked: Asked) -> Response:
        """The work is stopped if its asker goes away."""
        name = re.split(r"[/\\]", request.query_params.get(_NAME, ""))[-1][:255] or "upload"
        upload, ticket = Upload(name, body, asked), request.query_params.get(_TICKET, "")
        if ticket:
            self._tickets[ticket] = upload
        reply = asyncio.wrap_future(self._solver.submit(upload))
        try:
            while not (await asyncio.wait([reply], timeout=_SECONDS_BETWEEN_LOOKS))[0]:
                upload.is_stopped |= await request.is_disconnected()
        finally:
            upload.is_stopped = True
            self._tickets.pop(ticket, None)
        return Response(reply.result(), headers=_HEADERS, media_type="application/json")
