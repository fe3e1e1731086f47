"""Where to listen for guests, and which address to give them. Nothing here sends a packet."""

import ipaddress
import re
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from upcard.errors import UpcardError, check_whole, quoted
from upcard.words import listed

USUAL_PORT = 8422
LOOPBACK = "127.0.0.1"

# Adapters of containers, virtual machines and VPNs, which a phone on the Wi-Fi cannot reach.
_VIRTUAL = re.compile(
    r"docker|br-|veth|virbr|vbox|vmnet|virtual|vmware|bridge|tun|tap|wg|tailscale"
)
_ADDRESS = re.compile(r"(?:\[(?P<v6>[^]]+)\]|(?P<v4>[^:]*))(?::(?P<port>[0-9]{1,9}))?")


class Place(NamedTuple):
    host: str
    port: int

    @property
    def url(self) -> str:
        """Where guests reach a listener at this place."""
        host = own_addresses()[0] if ipaddress.ip_address(self.host).is_unspecified else self.host
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"


def own_addresses() -> list[str]:
    """This machine's private IPv4 addresses, the likeliest to be a home network's first.

    With none, it is the loopback address: a public one is used only when it is asked for.
    """
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name.lower())), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and _is_local_network(ip.ip)
    ]
    return [address for *_, address in sorted(found)] or [LOOPBACK]


def _is_local_network(text: str) -> bool:
    address = ipaddress.ip_address(text)
    return address.is_private and not (address.is_loopback or address.is_link_local)


def read_place(text: str | None) -> Place:
    """Read `--share-at`. Either part may be left out.

    >>> read_place("127.0.0.1:9000"), read_place("[::1]")
    (Place(host='127.0.0.1', port=9000), Place(host='::1', port=8422))
    """
    parts = _ADDRESS.fullmatch((text or "").strip())
    host = (parts["v6"] or parts["v4"] or own_addresses()[0]) if parts else ""
    try:
        address = ipaddress.ip_address(LOOPBACK if host.lower() == "localhost" else host)
    except ValueError:
        raise UpcardError(
            f"--share-at must be one of this machine's IP addresses and a port, as in "
            f"{own_addresses()[0]}:{USUAL_PORT}, not {quoted(text)}."
        ) from None
    port = int(parts["port"]) if parts and parts["port"] else USUAL_PORT
    return Place(str(address), check_whole("the port of --share-at", port, 0, 65535))


def read_url(text: str) -> str:
    """Read `--share-url`: the address of a tunnel or a proxy, with no path."""
    try:
        url = urlsplit(text.strip())
        whole = url.scheme in ("http", "https") and url.hostname and url.port != 0
        if whole and not (url.path.strip("/") or url.query or url.fragment) and len(text) < 200:
            return f"{url.scheme}://{url.netloc}"
    except ValueError:
        pass
    raise UpcardError(f"--share-url must be like https://cards.example.org, not {quoted(text)}.")


def advice(url: str, proxy: str | None, *, chosen: bool) -> str:
    """What the host should know about listening at `url`, which `--share-at` may have `chosen`."""
    if proxy:
        return f"Their links start with {proxy}, which you must forward to that address."
    host = str(urlsplit(url).hostname)
    if ipaddress.ip_address(host).is_loopback:
        why = "" if chosen else "No local network was found. "
        return f"{why}Only this machine can reach that address: see --share-at and --share-url."
    others = [] if chosen else [address for address in own_addresses() if address != host]
    retry = f" If phones cannot reach it, try --share-at {listed(others, 'or')}." if others else ""
    return f"It is plain HTTP, for a network that you trust.{retry}"
