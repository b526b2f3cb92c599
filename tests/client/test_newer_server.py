"""Both clients, against a server that uses words they do not know, or that is faulty."""

import pytest

from battleship_client.session import requests
from tests.support.fake_server import (
    action,
    bracket,
    fake_server,
    finished,
    latest,
    notice,
    pairing,
    placing,
    rules,
    seated,
    table,
    view,
)
from tests.support.screens import on_fake_server

BLITZ = rules("blitz", [("Sub", 2), ("Sub", 2), ("Tug", 1)], house_rules=["fog"])
PLAYERS = [seated("Ada"), seated("Commodore (CPU)", computer="commodore")]
CALLS = ("A1 A2", "J1 J2", "B1 B2")
LOBBY = {
    "tables": [table("OPEN", "Lin", rules=BLITZ)],
    "games": [table("LIVE", "Max", "Zoë", phase="overtime")],
    "tournaments": [
        bracket("swiss", pairing(1, "Max", "Zoë", winner="Max", outcome="walkover")),
        bracket("knockout", pairing(1, "Max", "Zoë", outcome="drawn"), tournament="TREE"),
    ],
    "address": "",
}
PAST = {"game": "PAST", "rules": "blitz", "players": ["Max", "Zoë"], "turns": 3}
PAST |= {"title": "Max scuttled Zoë", "terms": "Blitz"}
PAST_GAMES = {"games": [{**PAST, "ended_at": 0, "reason": "scuttled", "winner": "Max"}]}


def blitz(turns, **changes):
    return view(*CALLS[:turns], rules=BLITZ, players=PLAYERS, shots=2, **changes)


def with_a_mine(game):
    *earlier, last = game["volleys"]
    return {**game, "volleys": [*earlier, {**last, "marks": ["mine", "miss"]}]}


SCUTTLED = with_a_mine(
    finished(*CALLS, rules=BLITZ, players=PLAYERS, reason="scuttled", detail="mutiny")
    | {"ending": "You win: scuttled, mutiny."}
)


@pytest.fixture
def plain(programs):
    return lambda server: programs.client("join", server.address, "--name", "Ada")


async def test_the_full_screen_lobby_shows_unfamiliar_words():
    async with on_fake_server(host=True, **LOBBY) as (screen, server):
        await screen.shows("(?s)swiss CUPS.*OPEN blitz, fog.*Watch Max v Zoë")
        for title, text in (
            ("swiss CUPS", "Max beat Zoë"),
            ("Knockout TREE", "drawn ├"),
        ):
            await screen.choose(title)
            await screen.shows(text)
            screen.press("escape")
        server.answers["games"] = PAST_GAMES
        await screen.choose("Past games")
        await screen.shows(r"Max scuttled Zoë \(Blitz")


async def test_the_plain_lobby_shows_unfamiliar_words(plain):
    async with fake_server(**LOBBY) as server:
        server.answers["games"] = PAST_GAMES
        ada = await plain(server)
        assert await ada.ends("bracket cups", "bracket tree", "games") == 0
    for words in ("blitz, fog", "swiss CUPS", "Max beat Zoë", "Max scuttled Zoë (Blitz"):
        assert words in ada.output


async def test_the_full_screen_client_plays_rules_that_it_has_never_met():
    async with on_fake_server(placing(rules=BLITZ, fleet=None)) as (screen, server):
        await screen.shows("(?s)1 Sub.*2 Sub.*blitz: One shot a turn.*At this table: fog")
        screen.press("?")
        await screen.shows("cannot explain fog")
        screen.press("escape")
        await screen.hides("cannot explain fog")
        screen.press("enter")
        assert len((await server.gets("place"))["fleet"]) == 3

        await server.send(blitz(2, phase="overtime"))
        await screen.shows("(?s)Sub ×× Sub ■■ Tug ■ .*YOUR TURN +Salvo 0/2")
        screen.type("b1 b2")
        screen.press("enter")
        assert (await server.gets("fire"))["cells"] == ["B1", "B2"]

        await server.send(
            latest(with_a_mine(blitz(3, phase="paused", to_move=None, status="Tea break")))
        )
        await screen.shows(r"(?s)B \(\?\).*\(B1 mine\).*Tea break")
        await server.send(SCUTTLED)
        await screen.shows("VICTORY +You win: scuttled, mutiny")


async def test_the_plain_client_plays_rules_that_it_has_never_met(plain):
    async with fake_server(placing(rules=BLITZ)) as server:
        ada = await plain(server)
        await ada.hears("Rules: blitz, fog")
        await ada.asks("move sub 2 j1", "Sub 1 A1 to A2, Sub 2 J1 to J2")
        ada.type("ready")
        assert (await server.gets("place"))["fleet"][1]["at"] == "J1"

        await server.send(blitz(2, phase="overtime"))
        await ada.hears("Your turn: call 2 cells")
        ada.type("b1 b2")
        assert (await server.gets("fire"))["cells"] == ["B1", "B2"]
        await server.send(SCUTTLED)
        await ada.hears("Game over")
        assert await ada.ends("board", "status", "rules") == 0
    for words in (
        "0 hits (B1 mine)",
        "You win: scuttled, mutiny",
        "Afloat: Sub and Tug",
        "B  ?  o",
    ):
        assert words in ada.output


async def test_the_full_screen_client_outlasts_silence_and_nonsense(monkeypatch):
    async with on_fake_server(view()) as (screen, server):
        server.answers["fire"] = None
        with monkeypatch.context() as patch:
            patch.setattr(requests, "ANSWER_SECONDS", 0.2)
            screen.type("a1")
            await screen.shows("(?s)YOUR TURN.*The server did not answer")

        server.game = latest(view("A1", "B1"))
        await server.send(server.game)
        await screen.shows("makes no sense")
        server.game = view("A1", "B1")
        await screen.shows("Lin fired at B1")


async def test_the_plain_client_asks_again_for_a_history_that_it_missed(plain):
    async with fake_server(view()) as server:
        ada = await plain(server)
        await ada.hears("Your turn")
        server.game = view("A1", "B1", "A2")
        await server.send(latest(server.game))
        await ada.hears("You fired at A2")
        assert await ada.ends() == 0
    assert ada.output.count("Lin fired at B1") == 1


async def test_an_unfamiliar_notice_is_shown_and_its_action_asks_first():
    let_in = action("release", "Let Kim in", "Kim will see the lobby.", name="Kim")
    knock = notice("knock", "Kim is at the door.", let_in, action("shoo"), pressing=True)
    async with on_fake_server(notices=[knock]) as (screen, server):
        await screen.shows("Kim is at the door. +N answer")
        screen.press("n")
        await screen.choose("Shoo")
        await screen.shows("This version of the game cannot do that")
        screen.press("n")
        await screen.choose("Let Kim in")
        await screen.shows("Kim will see the lobby")
        assert not server.got("release")
        await screen.choose("Yes, let Kim in")
        assert (await server.gets("release"))["name"] == "Kim"
