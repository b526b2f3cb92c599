"""What the end of a game and its review say when there is little room, or nobody to answer."""

from tests.support.fake_server import finished, seated
from tests.support.reviews import review_of
from tests.support.screens import on_fake_server


async def test_a_rematch_is_not_awaited_from_an_opponent_who_has_moved_on():
    asked = finished("A1", "B1", rematch=[True, False])
    async with on_fake_server(asked) as (screen, server):
        await screen.choose("Your last game")
        await screen.shows("Waiting for Lin to accept")
        await server.send({**server.lobby, "players": [{"name": "Lin", "game": "ELSE"}]})
        await screen.shows("Lin has moved on")
        await server.send(server.lobby)
        await screen.shows("Waiting for Lin to accept")
        await server.send({**asked, "players": [seated("Ada"), seated("Lin", online=False)]})
        await screen.shows("Lin has moved on")


async def test_a_long_verdict_is_shown_whole():
    shots = ("I1", "B7", "I2", "A2", "D7", "A3", "C3", "J9")
    async with on_fake_server(finished(*shots)) as (screen, server):
        review = server.answers["review"] = review_of(shots)
        moves = review["moves"]
        moves[0]["note"] = f"{'It was worth a great deal. ' * 4}So there."
        await screen.choose("Your last game")
        await screen.shows("V review")
        screen.press("v")
        await screen.shows("So there")
