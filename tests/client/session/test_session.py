"""Reconnecting, resending, timing out and asking again, against a fake server."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from battleship_client.errors import CommandFailed, SessionError
from battleship_client.session import requests
from battleship_client.session.session import Session
from battleship_client.session_plan import SessionPlan
from battleship_client.settings import Settings
from battleship_shared import commands
from battleship_shared.address import parse_address
from battleship_shared.folders import settings_folder
from battleship_shared.messages import Ok
from tests.support.fake_server import CODE, fake_server, finished, view
from tests.support.hand_clock import HandClock
from tests.support.patience import PATIENCE
from tests.support.players import eventually

SHOT = commands.Fire(game=CODE, turn=0, cells=["D7"])
HELLO = commands.Say(text="hello")


def session_on(server):
    plan = SessionPlan("join", parse_address(server.address), name="Ada")
    return Session(plan, Settings(settings_folder()), prompter=None, clock=HandClock())


@asynccontextmanager
async def connected(game=None):
    async with fake_server(game) as server:
        session, ready, done = session_on(server), asyncio.Event(), asyncio.Event()

        async def client():
            ready.set()
            await done.wait()

        running = asyncio.create_task(session.run(client))
        await eventually(lambda: ready.is_set() or running.done())
        try:
            yield session, server
        finally:
            done.set()
            await running


async def go_offline(session, server):
    server.drop()
    await eventually(lambda: not session.online)


async def test_a_shot_whose_answer_was_lost_is_resent_and_a_chat_line_is_not():
    async with connected(view()) as (session, server):
        server.answers = {"fire": None, "chat": None}
        shot, chat = (asyncio.create_task(session.request(c)) for c in (SHOT, HELLO))
        await server.gets("chat")
        await go_offline(session, server)
        with pytest.raises(CommandFailed, match="Check whether that went through"):
            await chat

        server.answers, server.is_down = {}, False
        assert isinstance(await shot, Ok)
        first, second = server.got("fire")
        assert first == second
        assert len(server.got("chat")) == 1


async def test_offline_only_what_is_safe_to_resend_waits():
    async with connected(view()) as (session, server):
        await go_offline(session, server)
        with pytest.raises(CommandFailed, match="was not sent"):
            await session.request(HELLO)
        shot = asyncio.create_task(session.request(SHOT))
        server.is_down = False
        await shot
        assert (len(server.got("fire")), server.got("chat")) == (1, [])


async def test_the_lobby_and_watched_games_are_followed_again_after_a_break():
    async with connected() as (session, server):
        server.game = view(you=None, fleet=None)
        await session.games.watch(CODE)
        await go_offline(session, server)
        server.is_down = False
        await server.gets("lobby", times=2)
        await server.gets("watch", times=2)


async def test_an_unanswered_request_times_out_and_the_session_goes_on():
    async with connected(view()) as (session, server):
        server.answers["fire"] = None
        shot = asyncio.create_task(session.request(SHOT))
        await server.gets("fire")
        session.clock.advance(requests.ANSWER_SECONDS)
        with pytest.raises(CommandFailed, match="did not answer"):
            await asyncio.wait_for(shot, PATIENCE)
        await server.send({"type": "ok", "id": (await server.gets("fire"))["id"]})
        assert isinstance(await session.request(HELLO), Ok)


async def test_a_server_that_answers_nothing_ends_the_session_with_a_message():
    async with fake_server() as server:
        server.answers["lobby"] = None
        session = session_on(server)
        running = asyncio.create_task(session.run(asyncio.Event().wait))
        await server.gets("lobby")
        session.clock.advance(requests.ANSWER_SECONDS)
        with pytest.raises(SessionError, match="did not answer"):
            await asyncio.wait_for(running, PATIENCE)


async def test_a_resent_request_goes_back_on_the_clock():
    async with connected(view()) as (session, server):
        server.answers["fire"] = None
        shot = asyncio.create_task(session.request(SHOT))
        await server.gets("fire")
        await go_offline(session, server)
        server.is_down = False
        await server.gets("fire", times=2)
        session.clock.advance(requests.ANSWER_SECONDS)
        with pytest.raises(CommandFailed, match="did not answer"):
            await asyncio.wait_for(shot, PATIENCE)


async def test_progress_starts_a_reviews_clock_again():
    async with connected(finished("A1")) as (session, server):
        server.answers["review"] = None
        review = asyncio.create_task(session.games.review(CODE))
        await server.gets("review")
        session.clock.advance(requests.THINKING_SECONDS - 1)
        await server.send({"type": "progress", "game": CODE, "done": 1, "total": 15})
        await session.refresh_lobby()
        session.clock.advance(requests.THINKING_SECONDS - 1)
        await session.refresh_lobby()
        assert not review.done()
        session.clock.advance(1)
        with pytest.raises(CommandFailed, match="did not answer"):
            await asyncio.wait_for(review, PATIENCE)


@pytest.mark.parametrize("frame", [{"type": "confetti"}, view(phase="overtime"), "an answer"])
async def test_a_server_of_another_release_ends_the_session_with_advice(frame):
    with pytest.raises(SessionError, match=r"runs another release.*http://127"):
        async with connected() as (session, server):
            if frame == "an answer":
                session._connection.send(commands.AskStandings())
            else:
                await server.send(frame)
            await server.is_left()
