"""The ways people write where a server is."""

from random import Random

import pytest

from battleship_shared.address import UnreadableAddress, parse_address
from tests.support.fuzz import mangle

SOCKETS = {
    "10.77.0.1": "ws://10.77.0.1:9000/ws",
    "10.77.0.1:9001": "ws://10.77.0.1:9001/ws",
    " 10.77.0.1 9001 ": "ws://10.77.0.1:9001/ws",
    "den-pc": "ws://den-pc:9000/ws",
    "Den-PC.local": "ws://den-pc.local:9000/ws",
    "[::1]:9001": "ws://[::1]:9001/ws",
    "::1": "ws://[::1]:9000/ws",
    "http://10.77.0.1:9000/": "ws://10.77.0.1:9000/ws",
    "http://10.77.0.1:9000/wall": "ws://10.77.0.1:9000/ws",
    "ws://10.77.0.1:9000/ws": "ws://10.77.0.1:9000/ws",
    "https://games.example/ships/": "wss://games.example/ships/ws",
    "wss://games.example:8443/ws": "wss://games.example:8443/ws",
    "battleship join den-pc:9001": "ws://den-pc:9001/ws",
}


@pytest.mark.parametrize(("typed", "socket"), SOCKETS.items())
def test_every_usual_spelling_finds_the_socket(typed, socket):
    assert parse_address(typed).socket == socket


@pytest.mark.parametrize(
    "typed", ["", "10.77.0", "10.77.0.256", "den pc", "ftp://den", "a@b", "den:0", "den:65536", "["]
)
def test_anything_else_is_refused_with_an_example(typed):
    with pytest.raises(UnreadableAddress, match="such as"):
        parse_address(typed)


def test_mangled_text_is_refused_or_gives_an_address_that_reads_back():
    rng = Random(1)
    for _ in range(5000):
        try:
            address = parse_address(mangle(rng.choice(list(SOCKETS)), rng))
        except UnreadableAddress:
            continue
        again = parse_address(str(address))
        assert (again.host, again.port) == (address.host, address.port)
        assert address.socket.isprintable()


def test_a_link_to_the_play_page_is_also_the_servers_address():
    address = parse_address("10.0.0.5")
    assert address.play_page() == "http://10.0.0.5:9000/play"
    assert address.play_page(game="KQXT") == "http://10.0.0.5:9000/play?game=KQXT"
    assert parse_address(address.play_page(link="CDFHJK")) == address
