"""The guard lets in only this machine's own pages, and only with a body of a bounded size."""

import re
from http import HTTPStatus

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from upcard.web import limits
from upcard.web.refusals import refusal

# Any port will do, since a tunnel may give another. Refusing other names blocks DNS rebinding.
_OWN_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


Objection = tuple[HTTPStatus, str]


class Guard:
    most_bytes = limits.REQUEST_BYTES

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        if scope["type"] == "http":
            objection = self.objection(scope) or self._stated_size(scope)
            answer = refusal(*objection) if objection else self.app
            await answer(scope, self._bounded(receive), send_with_headers)
        elif scope["type"] == "websocket" and self.objection(scope):
            await WebSocketClose()(scope, receive, send)
        else:
            await self.app(scope, receive, send)

    def objection(self, scope: Scope) -> Objection | None:
        """Why the caller may not come in, if there is a reason."""
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        if not _OWN_HOST.fullmatch(host):
            return HTTPStatus.FORBIDDEN, "the Host must be localhost or 127.0.0.1."
        own, api = f"http://{host}".lower(), scope["path"].startswith("/api/")
        # An image or a link on another site sends no Origin, but does say where it is from.
        elsewhere = api and headers.get("sec-fetch-site", "").endswith("-site")
        if elsewhere or headers.get("origin", own).lower() != own:
            return HTTPStatus.FORBIDDEN, "requests from a page of another Origin are refused."
        return None

    @property
    def _too_large(self) -> Objection:
        words = f"the request is too large: the limit is {self.most_bytes:,} bytes."
        return HTTPStatus.REQUEST_ENTITY_TOO_LARGE, words

    def _stated_size(self, scope: Scope) -> Objection | None:
        length = Headers(scope=scope).get("content-length", "")
        too_large = length.isdecimal() and (len(length) > 20 or int(length) > self.most_bytes)
        return self._too_large if too_large else None

    def _bounded(self, receive: Receive) -> Receive:
        """A chunked body states no length, so count it as it comes."""
        received = 0

        async def counting() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > self.most_bytes:
                raise HTTPException(*self._too_large)
            return message

        return counting
