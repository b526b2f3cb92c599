"""Which web pages may use the socket, and what the others and the host are told."""

from functools import partial

import httpx
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from battleship_server.net.origins import Origins
from tests.support.patience import PATIENCE


def get(server, path, **options):
    return httpx.get(f"{server.url}/{path}", trust_env=False, timeout=PATIENCE, **options)


@pytest.mark.parametrize(
    ("origin", "lines", "cause"),
    [
        ("http://192.168.1.5:9000", "host 192.168.1.5:9000", None),
        ("http://[fd00::5]:9000", "host [fd00::5]:9000", None),
        ("http://den-pc.local:9000", "host DEN-PC.local:9000", None),
        ("http://laptop.fritz.box:9000", "host laptop.fritz.box:9000", None),
        ("http://192.168.1.5:8080", "host 192.168.1.5", None),
        ("http://den:8080", "host 127.0.0.1:9000|x-forwarded-host den:8080", None),
        ("https://games.example", "host games.example", None),
        ("https://games.example", "host 127.0.0.1:9000", None),
        ("https://den.example:8443", "host den.example|x-forwarded-proto https", None),
        ("http://192.168.1.5:8080", "host 192.168.1.5:9000", "other_origin"),
        ("https://games.example:8443", "host 127.0.0.1:9000", "other_origin"),
        ("https://other.example", "host 192.168.1.5:9000", "other_origin"),
        ("https://other.example", "host games.example|x-forwarded-proto https", "other_origin"),
        ("null", "host null", "other_origin"),
        ("http://a\x1b[2J", "host a\x1b[2J", "other_origin"),
        ("http://rebound.example:9000", "host rebound.example:9000", "unknown_name"),
        ("http://rebound.example:8080", "host rebound.example", "unknown_name"),
        ("https://rebound.example:9000", "host rebound.example:9000", "unknown_name"),
        ("http://a.fritz.box.example", "host a.fritz.box.example", "unknown_name"),
        ("http://notfritz.box", "host notfritz.box", "unknown_name"),
    ],
)
def test_only_the_servers_own_pages_are_admitted(origin, lines, cause):
    headers = dict(line.split() for line in lines.split("|"))
    obstacle = Origins("https://games.example", 9000).obstacle(origin, headers)
    assert (obstacle and obstacle.cause) == cause
    assert not obstacle or obstacle.message.isprintable()


def test_on_port_80_a_host_without_a_port_admits_no_other_port():
    origins = Origins(None, 80)
    assert not origins.obstacle("http://den", {"host": "den"})
    assert origins.obstacle("http://den:3000", {"host": "den"})


async def test_a_page_from_another_origin_is_refused_and_logged_once(start_server):
    server = start_server()
    knock = partial(connect, server.socket_url, proxy=None, open_timeout=PATIENCE)
    async with knock(origin=server.url) as own:
        assert own.response.headers["Battleship-Identity"]
    for _ in range(3):
        with pytest.raises(InvalidStatus, match="403"):
            await knock(origin="https://other.example")
    assert server.log.count("must pass on the Host header") == 1


@pytest.mark.parametrize(
    ("origin", "cause", "cure"),
    [
        ("http://den.example:9000", "unknown_name", "--advertise http://den.example:9000/"),
        ("http://den.example:8080", "other_origin", "Host header"),
        ("http://den:9000", "blocked", "Private Relay"),
    ],
)
def test_a_page_can_ask_why_without_the_password(start_server, origin, cause, cure):
    server = start_server("--password", "sesame")
    host = origin.removeprefix("http://").replace("8080", "9000")
    why = get(server, "why-no-socket", params={"origin": origin}, headers={"host": host}).json()
    assert why["cause"] == cause
    assert cure in why["message"]
    assert why["message"] in server.log


def test_a_proxy_is_blamed_only_where_there_is_one(start_server):
    server = start_server()
    asked = {"origin": server.url}
    why = get(server, "why-no-socket", params=asked, headers={"via": "1.1 gateway"}).json()
    assert (why["cause"], "must pass on the Upgrade" in why["message"]) == ("blocked", True)
    assert "proxy" not in get(server, "why-no-socket", params=asked).json()["message"]


@pytest.mark.parametrize("page", ["play", "wall"])
def test_a_trailing_slash_does_not_lead_out_of_a_proxys_path(shared_server, page):
    location = get(shared_server, f"{page}/?game=ABCD").headers["location"]
    asked = httpx.URL(f"https://den:8443/battleship/{page}/")
    assert asked.join(location) == f"https://den:8443/battleship/{page}?game=ABCD"
