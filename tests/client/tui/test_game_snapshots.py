"""How the pages of a game look. RENEW_SNAPSHOTS=1 renews the files."""

import pytest

from tests.support.fake_server import CODE, fake_server, finished, placing, rules, view
from tests.support.reviews import review_of
from tests.support.screens import client, on_fake_server
from tests.support.snapshots import LARGEST, SIZES, SMALLEST, matches_snapshot

SHOTS = ("I1", "B7", "I2", "A2", "D7", "A3", "C3", "J9")
SALVOS = ("A1 A2 B4 D6 F8", "I1 I2 B2 D4 F6", "J1 J2 J3 J4", "A5 B6 C7 D8 E9")


async def test_placing():
    async with on_fake_server(placing()) as (screen, _):
        await matches_snapshot(screen, "game/placing")
        screen.press("tab", "up", "up")
        await matches_snapshot(screen, "game/placing-illegal", SMALLEST)


async def test_battle():
    async with on_fake_server(view(*SHOTS)) as (screen, server):
        await server.send({"type": "chat", "game": CODE, "name": "Lin", "text": "Lucky!"})
        screen.press(*"c4")
        await matches_snapshot(screen, "game/battle", (*SIZES, LARGEST))
        screen.press("?")
        await matches_snapshot(screen, "game/help", SMALLEST)


@pytest.mark.parametrize("theme", ["light", "terminal"])
async def test_battle_in_other_colours(theme):
    async with on_fake_server(
        view(*SHOTS, clock={"placement": None, "turn": 30}, time_left=24, paused=True)
    ) as (screen, _):
        screen.app.theme = theme
        screen.press(*"c4")
        await matches_snapshot(screen, f"game/battle-{theme}")


async def test_salvo():
    async with on_fake_server(view(*SALVOS, rules=rules("salvo"))) as (screen, _):
        screen.type("a3 a4")
        await matches_snapshot(screen, "game/salvo", SMALLEST)


async def test_advanced_salvo():
    async with on_fake_server(view(*SALVOS, rules=rules("advanced-salvo"))) as (screen, _):
        screen.press(*"a1p")
        await matches_snapshot(screen, "game/advanced-salvo")


async def test_the_small_board():
    ships = [("Battleship", 4), ("Cruiser", 3), ("Destroyer", 2)]
    small = rules(ships=ships, house_rules=["small_board"], size=7)
    terms = "Classic, Small board, you get an extra turn after every 2 turns"
    async with on_fake_server(placing(rules=small, terms=terms)) as (screen, server):
        await matches_snapshot(screen, "game/small-placing")
        await server.send(view("B2", "A2", "C3", "G7", rules=small, extra_turn=True))
        await screen.shows("YOUR EXTRA TURN")
        await matches_snapshot(screen, "game/small-battle")


async def test_watching():
    async with (
        fake_server(view(*SHOTS, you=None, fleet=None)) as server,
        client(server, "watch", game=CODE) as screen,
    ):
        await screen.shows("WATCHING")
        await matches_snapshot(screen, "game/watching", SMALLEST)


async def test_the_end_and_the_review(monkeypatch):
    monkeypatch.setattr("battleship_client.tui.game.panels._CONFETTI_SECONDS", 0.01)
    async with on_fake_server(view(*SHOTS)) as (screen, server):
        server.game, server.answers["review"] = finished(*SHOTS), review_of(SHOTS)
        await server.send(server.game)
        await screen.shows("VICTORY")
        await matches_snapshot(screen, "game/victory")
        screen.press("v")
        await screen.shows("Aim score 81")
        screen.press("w")
        await matches_snapshot(screen, "game/review", (*SIZES, LARGEST))
        screen.press("end")
        await matches_snapshot(screen, "game/review-summary", SMALLEST)
