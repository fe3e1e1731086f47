"""Run the app on the loopback address."""

import errno
import os
import socket
import sys
from contextlib import suppress
from typing import Any

import uvicorn

from upcard.errors import UpcardError
from upcard.web.app import create_app

HOST = "127.0.0.1"
USUAL_PORT = 8421

# A move takes the GIL several times, and waits this long each time that a busy thread has it.
_SWITCH_SECONDS = 0.0002
_CAUSES: dict[int | None, str] = {
    errno.EADDRINUSE: "it is in use",
    errno.EADDRNOTAVAIL: "this machine does not have that address",
}

OPTIONS: dict[str, Any] = {
    "log_level": "warning",
    "ws": "none",
    "proxy_headers": False,
    "timeout_graceful_shutdown": 1,
}


def listen(port: int | None, host: str = HOST, flag: str = "--port") -> socket.socket:
    """A socket on `port`. With none given, on the usual one, or else on any that is free."""
    if port is None:
        with suppress(UpcardError):
            return listen(USUAL_PORT)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # Unless the protocol is named, asyncio leaves Nagle's algorithm on, at 40 ms an answer.
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name != "nt":  # On Windows this would share a port that is in use.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port or 0))
        listener.listen()
    except OSError as error:
        listener.close()
        cause = _CAUSES.get(error.errno, str(error.strerror).lower())
        place = f"port {port}" if host == HOST else f"{host}, port {port}"
        raise UpcardError(f"cannot listen on {place}: {cause}. Give another {flag}.") from None
    return listener


def address(listener: socket.socket) -> str:
    return f"http://{HOST}:{listener.getsockname()[1]}"


def run(listener: socket.socket, server: uvicorn.Server | None = None) -> None:
    """Serve until Ctrl-C. The usual server is the one without guests."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    server = server or uvicorn.Server(uvicorn.Config(create_app(), **OPTIONS))
    app: Any = server.config.app
    app.state.services.warmup.loaded("blackjack")
    with suppress(KeyboardInterrupt):
        server.run([listener])
