"""`upcard serve --share`: its flags, and the address that it gives to guests."""

import socket

import ifaddr
import pytest

from upcard.web import server
from upcard.web.share import network


@pytest.fixture
def adapters(monkeypatch):
    """Give the machine these addresses, by adapter. Nothing listens at them."""

    def fake(**addresses):
        found = [
            ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])
            for name, address in addresses.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    return fake


def test_the_home_network_is_preferred(adapters):
    adapters(
        lo="127.0.0.1", docker0="172.17.0.1", tun0="10.8.0.2", en0="10.0.0.7", en1="169.254.1.1"
    )
    assert network.read_place(None) == ("10.0.0.7", 8422)
    assert network.read_place("0.0.0.0:9000").url == "http://10.0.0.7:9000"
    assert "--share-at 10.8.0.2 or" in network.advice("http://10.0.0.7:8422", None, chosen=False)


def test_a_public_address_is_never_chosen_unasked(adapters):
    adapters(eth0="8.8.8.8")
    assert network.read_place(":9000") == ("127.0.0.1", 9000)
    assert "No local network" in network.advice("http://127.0.0.1:9000", None, chosen=False)


def test_links_use_the_address_of_a_proxy(upcard, monkeypatch):
    def run(listener, sharing):
        print(sharing.tables.links.to("/join/x").url)
        sharing.tables.close()

    monkeypatch.setattr(server, "run", run)
    flags = "--share", "--share-at", "127.0.0.1:0", "--share-url", "https://cards.example.org/"
    ran = upcard("serve", "--no-open", "--port", 0, *flags)
    assert "Guests join at http://127.0.0.1:" in ran.out
    assert ran.out.endswith("https://cards.example.org/join/x\n")


@pytest.mark.parametrize(
    ("flag", "value"),
    [
        ("--share-at", "nowhere:80"),
        ("--share-at", "8422"),
        ("--share-at", "127.0.0.1:70000"),
        ("--share-at", "127.0.0.1:x"),
        ("--share-url", "cards.example.org"),
        ("--share-url", "https://example.org/cards"),
    ],
)
def test_a_bad_address_is_refused(upcard, flag, value):
    flags = "--no-open", "--port", 0, "--share", "--share-at", "127.0.0.1:0"
    assert flag in upcard("serve", *flags, flag, value).refusal


def test_a_port_in_use_and_a_second_server_are_refused(upcard, party, monkeypatch):
    flags = "serve", "--no-open", "--port", 0, "--share", "--share-at"
    with socket.create_server((server.HOST, 0)) as taken:
        refusal = upcard(*flags, f"127.0.0.1:{taken.getsockname()[1]}").refusal
    assert "it is in use. Give another --share-at." in refusal
    monkeypatch.setenv("UPCARD_DATA", str(party.folder))
    assert "another upcard is sharing" in upcard(*flags, "127.0.0.1:0").refusal


def test_without_share_there_is_nothing_of_it(api):
    assert api.refusal("shared", 404)
    assert "Friends" not in api.client.get("http://localhost/").text
    assert not (api.folder / "shared").exists()
