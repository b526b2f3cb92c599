"""What the host's password and link do in the corners."""

from battleship_server.cli import read_config
from tests.support.players import Player


def test_a_blank_password_is_none_so_that_the_banner_does_not_promise_one(monkeypatch):
    monkeypatch.setenv("BATTLESHIP_PASSWORD", " \r")
    assert read_config([]).password is None


async def test_a_hello_that_leaves_the_seat_elsewhere_does_not_use_up_a_host_link(
    start_server, arrive
):
    server = start_server()
    host = await arrive(server, None, host_key=server.host_key)
    phone = await arrive(server, "Ada", token="the phone's")
    await arrive(server, None, link=(await phone.do("link"))["link"])
    hello = {"token": "the phone's", "host_link": (await host.do("host_link"))["link"]}

    refused = await Player(server, "Ada", take_seat=False, **hello).connect()
    assert refused["code"] == "playing_elsewhere"
    lin = await arrive(server, "Lin", host_link=hello["host_link"])
    await lin.do("pause")
