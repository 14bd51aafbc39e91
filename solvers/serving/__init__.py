"""`--serve`: the drop folder as a page. It stores nothing, and reads no file that a request names."""

from __future__ import annotations

import multiprocessing
import os
import secrets
import socket
import sys
import threading
import webbrowser
from contextlib import closing, suppress

import segno
import uvicorn

from solvers.model.errors import PuzzleError, explain
from solvers.serving.guard import Guard
from solvers.serving.routes import application
from solvers.serving.solver import Solver
from solvers.solving.request import Request

_LOOPBACK, _USUAL_PORT = "127.0.0.1", 8765
_EVERY_ADDRESS = ("0.0.0.0", "::")
_NO_MACHINE = "192.0.2.1"  # an address that is kept for examples
_SECONDS_TO_END = 1


def serve(request: Request, jobs: int | None, host: str | None, port: int | None) -> None:
    """Until Ctrl-C. Raises PuzzleError if it cannot listen there."""
    # A fork would inherit the server's threads, mid-step, and its connections.
    multiprocessing.set_start_method("spawn", force=True)
    with closing(_listening(host or _LOOPBACK, port)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply waits 40 ms
        token = secrets.token_urlsafe(16) if host else ""
        name = _own_address() if host in _EVERY_ADDRESS else host or _LOOPBACK
        guard = Guard(name, token, takes_any_address=host in _EVERY_ADDRESS)
        with closing(Solver(request, jobs, is_ending=lambda: server.should_exit)) as solver:
            config = uvicorn.Config(
                guard.around(application(solver)),
                lifespan="off",
                ws="none",
                log_level="critical",  # a fault is told to whoever asked
                timeout_graceful_shutdown=_SECONDS_TO_END,
            )
            server: uvicorn.Server = uvicorn.Server(config)
            solver.warm_up()
            _announce(name, listener.getsockname()[1], token)
            server.run([listener])


def _listening(host: str, port: int | None) -> socket.socket:
    """With no port given, any free one will do if the usual one is taken."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        if port is None:
            with suppress(OSError):
                return socket.create_server((host, _USUAL_PORT), family=family)
        return socket.create_server((host, port or 0), family=family)
    except (OSError, TypeError) as error:  # the second is for a name that cannot be one
        cause = os.strerror(code) if (code := getattr(error, "errno", 0) or 0) > 0 else explain(error)
        raise PuzzleError(f"cannot serve on {host}: {cause}; try another port or --host") from None


def _own_address() -> str:
    """The one that other machines see. Connecting a datagram socket picks it, and sends nothing."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as unused:
        unused.connect((_NO_MACHINE, 9))
        return str(unused.getsockname()[0])
    return _LOOPBACK


def _announce(name: str, port: int, token: str) -> None:
    address = f"http://{f'[{name}]' if ':' in name else name}:{port}/" + f"?token={token}" * bool(token)
    print(f"Serving {address}", flush=True)
    if token:
        segno.make(address).terminal(compact=True)
        sys.stdout.flush()
    print("Ctrl-C stops.", file=sys.stderr)
    if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty() and _has_a_screen():
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


def _has_a_screen() -> bool:
    """Without one, Python would open a text browser over the address that has just been printed."""
    return sys.platform != "linux" or any(map(os.environ.get, ["DISPLAY", "WAYLAND_DISPLAY", "BROWSER"]))
