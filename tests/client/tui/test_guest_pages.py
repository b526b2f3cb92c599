"""An SSH guest has installed nothing, and is only ever the player whom the door signed in."""

import pytest

from tests.support.players import eventually
from tests.support.screens import client


@pytest.mark.parametrize("is_guest", [True, False])
async def test_only_an_installed_client_is_told_of_commands(shared_server, lin, is_guest):
    await lin.drop()
    plan = {"name": None, "guest_token": lin.hello["token"]} if is_guest else {}
    async with client(shared_server, **plan) as screen:
        await screen.shows("Lobby")
        screen.press("q")
        await screen.shows("(?s)Join this game night.*In a browser")
        assert ("battleship join" in screen.text) != is_guest
        screen.press("escape")
        await screen.hides("Join this game night")
        screen.press("end", "enter")
        await screen.choose("Link another device")
        await screen.shows("(?s)Your sign-in code.*In a browser")
        assert ("battleship join" in screen.text) != is_guest


async def test_a_guest_who_is_turned_away_gets_no_switch_of_player_or_link_entry(shared_server):
    async with client(shared_server, name=None, guest_token="held-by-nobody") as screen:
        await eventually(lambda: screen.app.return_value)
    assert "Connect again" in str(screen.app.return_value)
