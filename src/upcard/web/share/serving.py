"""The server of `upcard serve --share`: the host's listener and the guests', on one event loop."""

import asyncio
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import uvicorn

from upcard.web.app import create_app
from upcard.web.server import OPTIONS
from upcard.web.share import host_routes, limits
from upcard.web.share.guest_app import create_guest_app
from upcard.web.share.guest_guard import LimitedConnections
from upcard.web.share.registry import SharedTables

# A phone that does not answer a ping is shown as away within twice this time.
_PING_SECONDS = 8
_OPEN_FILES = 4096

_WITH_WEBSOCKETS: dict[str, Any] = OPTIONS | {
    "ws": "websockets-sansio",
    "ws_max_size": limits.REQUEST_BYTES,
    "ws_ping_interval": _PING_SECONDS,
    "ws_ping_timeout": _PING_SECONDS,
    "ws_per_message_deflate": False,  # Its memory for each connection is not worth what it saves.
    "log_level": "error",  # A guest's malformed request is no news for the host.
}


class _GuestServer(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Ctrl-C is left to the host's server, which stops this one."""
        yield


class SharingServer(uvicorn.Server):
    """The host's server. It starts and stops the guests' along with itself."""

    def __init__(self, folder: Path, guests: socket.socket, guests_url: str) -> None:
        app = create_app(folder, host_routes.router)
        self.tables = SharedTables(folder / "shared", guests_url, app.state.services.warmup)
        app.state.shared = self.tables
        super().__init__(uvicorn.Config(app, **_WITH_WEBSOCKETS))
        config = uvicorn.Config(
            create_guest_app(self.tables),
            http=LimitedConnections,
            lifespan="off",
            server_header=False,
            **_WITH_WEBSOCKETS,
        )
        self._guest_server, self._guest_listener = _GuestServer(config), guests

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        _allow_more_open_files()
        self.tables.resume()
        self._guests = asyncio.create_task(self._guest_server.serve([self._guest_listener]))
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._guest_server.should_exit = True
        await asyncio.gather(self._guests, super().shutdown(sockets))
        self.tables.close()


def _allow_more_open_files() -> None:
    """Each connection is an open file, and macOS starts a program with only 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        if 0 <= soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
