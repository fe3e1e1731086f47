"""`upcard serve`."""

import socket
import threading
from typing import Annotated

import typer

from upcard.cli.common import example, group, option
from upcard.errors import check_whole

app = group("Open the tables and the lab in a browser.")


@app.command(
    epilog=example("upcard serve", "upcard serve --port 8000 --no-open", "upcard serve --share")
)
def serve(
    port: Annotated[
        int | None,
        typer.Option(metavar="N", help="Default: 8421, or any free port if that is taken (as 0)."),
    ] = None,
    open_browser: Annotated[
        bool, typer.Option("--open/--no-open", help="Open the page in your browser.")
    ] = True,
    share: Annotated[
        bool, typer.Option("--share", help="Let friends on your network join from their phones.")
    ] = False,
    share_at: Annotated[
        str | None,
        option(
            "--share-at",
            "ADDRESS:PORT",
            "Where to listen for guests. Default: your address on the network, port 8422.",
        ),
    ] = None,
    share_url: Annotated[
        str | None,
        option("--share-url", "URL", "The address in guests' links, behind a tunnel or a proxy."),
    ] = None,
) -> None:
    """Open the tables and the lab in a browser. Only this machine can reach them.

    With --share, guests get a listener of their own, which has only the tables that you share.
    """
    from upcard.web import server

    if port is not None:
        check_whole("--port", port, 0, 65535)
    with server.listen(port) as listener:
        if share or share_at is not None or share_url is not None:
            _serve_with_guests(listener, share_at, share_url, open_browser)
        else:
            _announce(server.address(listener), open_browser)
            server.run(listener)


def _serve_with_guests(
    listener: socket.socket, share_at: str | None, share_url: str | None, open_browser: bool
) -> None:
    from upcard.storage.files import data_folder
    from upcard.web import server
    from upcard.web.share import network
    from upcard.web.share.serving import SharingServer

    proxy = None if share_url is None else network.read_url(share_url)
    place = network.read_place(share_at)
    with server.listen(place.port, place.host, "--share-at") as guests:
        url = place._replace(port=guests.getsockname()[1]).url
        sharing = SharingServer(data_folder(), guests, proxy or url)
        _announce(server.address(listener), open_browser, "/share")
        print(f"Guests join at {url}, by a table's link or QR code from the Friends page.")
        print(network.advice(url, proxy, chosen=share_at is not None), flush=True)
        server.run(listener, sharing)


def _announce(address: str, open_browser: bool, page: str = "") -> None:
    import webbrowser

    print(f"upcard is at {address} (Ctrl-C stops it; tables are saved).", flush=True)
    if open_browser:  # A text browser would not return until it is left.
        threading.Thread(target=webbrowser.open, args=(address + page,), daemon=True).start()
