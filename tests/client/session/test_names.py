"""Keeping a seat through a new name, a second device and a name that is taken."""

import asyncio

import pytest

from battleship_client.clock import Clock
from battleship_client.errors import GaveUp, SeatMoved, SignedOut
from battleship_client.session.session import Session
from battleship_client.session_plan import SessionPlan
from battleship_client.settings import Settings
from battleship_shared.address import parse_address
from battleship_shared.commands import AskLink, Forget
from tests.client.session.test_sign_in import Answers, enter
from tests.support.players import eventually


async def rename(home, server, new, **plan):
    session = Session(
        SessionPlan("join", parse_address(server.address), **plan),
        Settings(home),
        Answers(),
        Clock(),
    )
    await session.run(lambda: session.rename(new))


async def test_a_new_name_keeps_the_seats_here_and_on_other_servers(
    start_server, shared_server, home
):
    server = start_server()
    await enter(home, server.address, "Aad typo")
    await enter(home, shared_server.address)
    await rename(home, server, "Ada")
    assert await enter(home, server.address) == ("Ada", [])
    assert await enter(home, server.address, name="Ada") == ("Ada", [])
    assert await enter(home, shared_server.address) == ("Aad typo", [])
    assert await enter(home, server.address, name="Aad typo") == ("Aad typo", [])


async def test_the_same_command_returns_to_a_renamed_seat(shared_server, home):
    await rename(home, shared_server, "After", name="Before")
    assert await enter(home, shared_server.address, name="Before") == ("After", [])


async def test_a_link_signs_in_and_the_same_command_works_again(shared_server, arrive, home):
    phone = await arrive(shared_server)
    link = (await phone.do("link"))["link"]
    for plan in ({"link": link}, {"link": link}, {}):
        assert await enter(home, shared_server.address, **plan) == (phone.name, [])
    with pytest.raises(GaveUp, match="wrong, used or too old"):
        await enter(home / "other", shared_server.address, link=link)


async def test_a_taken_name_offers_a_link_code(shared_server, arrive, home):
    phone = await arrive(shared_server)
    link = (await phone.do("link"))["link"]
    name, asked = await enter(home, shared_server.address, phone.name, "/link", "WRONG", link)
    assert name == phone.name
    assert "is taken" in asked[1]
    assert "wrong, used or too old" in asked[3]


async def test_a_forgotten_players_name_and_token_leave_the_settings(shared_server, home):
    await enter(home, shared_server.address, "Gone soon")
    plan = SessionPlan("join", parse_address(shared_server.address))
    session = Session(plan, Settings(home), Answers(), Clock())

    async def forget_me():
        await session.request(Forget(name="gone SOON"))
        await asyncio.Future()

    with pytest.raises(SignedOut):
        await session.run(forget_me)
    assert "gone soon" not in (home / "settings.json").read_text().lower()
    assert [known.tokens for known in Settings(home).saved.servers.values()] == [{}]


async def test_a_player_forgotten_while_away_is_asked_for_a_name(shared_server, arrive, home):
    host = await arrive(shared_server, host_key=shared_server.host_key)
    await enter(home, shared_server.address, "The usual one")
    await enter(home, shared_server.address, name="Rude one")
    await host.do("forget", name="Rude one")
    with pytest.raises(GaveUp, match="signed out"):
        await enter(home, shared_server.address, name="Rude one")
    assert not [file for file in home.iterdir() if "rude one" in file.read_text().lower()]
    assert await enter(home, shared_server.address) == ("The usual one", [])
    assert await enter(home, shared_server.address, name="Rude one") == ("Rude one", [])


async def test_a_terminal_that_slept_does_not_sign_in_again(shared_server, arrive, home):
    host = await arrive(shared_server, host_key=shared_server.host_key)
    plan = SessionPlan("join", parse_address(shared_server.address), "Sleeper")
    session = Session(plan, Settings(home), Answers(), Clock())
    connection = session._connection
    reconnect = connection._reconnect

    async def wake_once_forgotten(address):
        await host.do("forget", name="Sleeper")
        await reconnect(address)

    async def sleep():
        connection._reconnect = wake_once_forgotten
        connection._opened.socket.transport.abort()
        await asyncio.Future()

    with pytest.raises(SignedOut):
        await session.run(sleep)
    assert await host.refused("forget", name="Sleeper") == "no_such_player"
    assert "sleeper" not in (home / "settings.json").read_text().lower()


async def test_a_shared_computer_drops_a_player_who_is_forgotten(shared_server, arrive, home):
    host = await arrive(shared_server, host_key=shared_server.host_key)
    for name in ("Stays on", "Went home"):
        await enter(home, shared_server.address, name=name)
    settings = Settings(home)
    plan = SessionPlan("join", parse_address(shared_server.address))

    async def forget_the_other():
        assert settings.saved.players == ["Went home"]
        await host.do("forget", name="Went home")
        await eventually(lambda: not settings.saved.players)

    await Session(plan, settings, Answers(), Clock()).run(forget_the_other)
    assert "went home" not in (home / "settings.json").read_text().lower()
    assert await enter(home, shared_server.address) == ("Stays on", [])


async def test_a_reconnection_does_not_take_the_seat_from_another_device(
    shared_server, arrive, home
):
    plan = SessionPlan("join", parse_address(shared_server.address), "On the sofa")
    session = Session(plan, Settings(home), Answers(), Clock())
    connection, phones = session._connection, []
    reconnect = connection._reconnect

    async def lose_the_network():
        link = (await session.request(AskLink())).link

        async def reconnect_once_the_phone_is_in(address):
            phones.append(await arrive(shared_server, None, link=link))
            await reconnect(address)

        connection._reconnect = reconnect_once_the_phone_is_in
        connection._opened.socket.transport.abort()
        await asyncio.Future()

    with pytest.raises(SeatMoved):
        await session.run(lose_the_network)
    await phones[0].do("chat", text="Still here")
