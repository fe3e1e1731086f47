"""The app: the page, its assets and the API, behind the guard."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from upcard import __version__
from upcard.storage.files import data_folder
from upcard.web.guard import Guard
from upcard.web.models import Refusal
from upcard.web.refusals import answer_errors, refusal
from upcard.web.routes import drills, general, lab, tables
from upcard.web.services import Services

STATIC = Path(__file__).parent / "static"

_ROOMS = ("blackjack", "pot", "judgement", "drills", "lab")


def create_app(folder: Path | None = None) -> FastAPI:
    """`folder` holds the tables and the drills' progress. Default: the user's data folder."""
    services = Services(folder or data_folder())

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        services.close()

    # FastAPI's own documentation pages would fetch their scripts from the internet.
    app = FastAPI(
        title="upcard", version=__version__, lifespan=lifespan, docs_url=None, redoc_url=None
    )
    app.state.services = services
    app.add_middleware(Guard)
    answer_errors(app)
    app.add_exception_handler(HTTPStatus.NOT_FOUND, _nowhere)
    for routes in (general, tables, drills, lab):
        app.include_router(routes.router, prefix="/api", responses={"4XX": {"model": Refusal}})
    for path in ("/", *(f"/{room}{rest}" for room in _ROOMS for rest in ("", "/{place}"))):
        app.add_api_route(path, _page, include_in_schema=False)
    # Windows may have .js down as plain text, which a browser will not run as a module.
    for kind, extension in (("text/javascript", ".js"), ("text/css", ".css")):
        mimetypes.add_type(kind, extension)
    app.mount("/static", StaticFiles(directory=STATIC))
    return app


async def _page() -> FileResponse:
    return FileResponse(STATIC / "index.html")


async def _nowhere(request: Request, _: Exception) -> Response:
    """A person who mistypes an address gets the page, which shows the way back."""
    if "text/html" in request.headers.get("accept", ""):
        return FileResponse(STATIC / "index.html", HTTPStatus.NOT_FOUND)
    return refusal(HTTPStatus.NOT_FOUND, "there is nothing at this address.")
