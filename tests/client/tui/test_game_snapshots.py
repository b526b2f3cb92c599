"""How the pages of a game look. RENEW_SNAPSHOTS=1 renews the files."""

from tests.support.fake_server import CODE, fake_server, finished, placing, rules, view
from tests.support.screens import client, on_fake_server
from tests.support.snapshots import matches_snapshot

SHOTS = ("I1", "B7", "I2", "A2", "D7", "A3", "C3", "J9")
SALVOS = ("A1 A2 B4 D6 F8", "I1 I2 B2 D4 F6", "J1 J2 J3 J4", "A5 B6 C7 D8 E9")


def review_of(shots):
    return {
        "shots": [
            {"turn": turn, "cell": cell, "chance": 0.12, "best": "E5", "best_chance": 0.3}
            for turn, cell in enumerate(shots)
        ],
        "heat": [[(cell // 10 + cell % 10) / 60 for cell in range(100)] for _ in shots],
        "summary": [["Ada found the Destroyer at once."], ["Lin left a wounded ship afloat."]],
    }


async def test_placing():
    async with on_fake_server(placing()) as (screen, _):
        await matches_snapshot(screen, "game/placing")
        screen.press("tab", "up", "up")
        await matches_snapshot(screen, "game/placing-illegal")


async def test_battle():
    async with on_fake_server(view(*SHOTS)) as (screen, server):
        await server.send({"type": "chat", "game": CODE, "name": "Lin", "text": "Lucky!"})
        screen.press(*"c4")
        await matches_snapshot(screen, "game/battle")
        screen.press("?")
        await matches_snapshot(screen, "game/help")


async def test_salvo():
    async with on_fake_server(view(*SALVOS, rules=rules("salvo"))) as (screen, _):
        screen.type("a3 a4")
        await matches_snapshot(screen, "game/salvo")


async def test_advanced_salvo():
    async with on_fake_server(view(*SALVOS, rules=rules("advanced-salvo"))) as (screen, _):
        screen.press(*"a1p")
        await matches_snapshot(screen, "game/advanced-salvo")


async def test_watching():
    async with (
        fake_server(view(*SHOTS, you=None, fleet=None)) as server,
        client(server, "watch", game=CODE) as screen,
    ):
        await screen.shows("WATCHING")
        await matches_snapshot(screen, "game/watching")


async def test_the_end_and_the_review():
    async with on_fake_server(view(*SHOTS)) as (screen, server):
        server.game, server.answers["review"] = finished(*SHOTS), review_of(SHOTS)
        await server.send(server.game)
        await screen.shows("VICTORY")
        await matches_snapshot(screen, "game/victory")
        screen.press("v")
        await screen.shows("Chance of a hit")
        screen.press(*["right"] * 4)
        await matches_snapshot(screen, "game/review")
        screen.press("end")
        await matches_snapshot(screen, "game/review-summary")
