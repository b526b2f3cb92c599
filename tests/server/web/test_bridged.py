"""A server in a bridged container shows each visitor the address at which they reached it."""

import json
import socket
import sys

import httpx
import pytest
from websockets.sync.client import connect

from tests.support.patience import PATIENCE

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SSH door")


def front_page(server, host):
    return httpx.get(server.url, headers={"host": host}, trust_env=False, timeout=PATIENCE).text


def lobby(server, host):
    """For a client that reached the server by that name, as through a published port."""
    line = socket.create_connection(("127.0.0.1", server.port))
    with connect(f"ws://{host}/ws", sock=line, open_timeout=PATIENCE) as guest:
        guest.send(json.dumps({"type": "hello", "protocol": 1}))
        guest.send(json.dumps({"type": "lobby", "id": 1, "follow": True}))
        return next(it for it in map(json.loads, guest) if it["type"] == "lobby")


def ssh_in_lobby(server, host):
    return lobby(server, host)["ssh"]["command"]


@pytest.mark.parametrize("shown", [front_page, ssh_in_lobby])
def test_the_address_that_one_visitor_asks_for_is_shown_to_no_other(start_server, shown):
    server = start_server("--bridged", "--ssh", "0")
    for host in ("192.168.1.66", "192.168.1.20"):
        assert f"@{host}" in shown(server, f"{host}:9000")
    assert "192.168.1." not in shown(server, "localhost:9000")


def test_the_lobby_gives_the_address_that_was_dialled_unless_it_is_loopback_too(start_server):
    server = start_server("--bridged")
    assert lobby(server, "10.0.0.5:9001")["address"] == "10.0.0.5:9001"
    assert lobby(server, "localhost:9001")["address"] == server.address


def test_an_advertised_address_is_never_replaced(start_server):
    server = start_server("--bridged", "--ssh", "0", "--advertise", "den-pc")
    assert "@den-pc" in front_page(server, "192.168.1.20:9000")
    assert ssh_in_lobby(server, "192.168.1.20:9000").endswith("@den-pc")
    assert lobby(server, "192.168.1.20:9000")["address"].startswith("den-pc:")
