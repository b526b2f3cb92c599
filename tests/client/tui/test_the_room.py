"""Emblems, reactions, pinning a game to the TV, and a final."""

from battleship_shared.badges import emblem_of
from tests.support.players import play_out, start_battle
from tests.support.screens import client


async def test_a_host_has_the_walls_emblem_reacts_and_pins_a_game(start_server, arrive):
    wall = await arrive(server := start_server(), None)
    await wall.do("lobby")
    game = await start_battle(await arrive(server, "Lin"), await arrive(server, "Max"))
    async with client(server, name="Ada", host_key=server.host_key) as screen:
        await wall.until(lambda: "Ada" in wall.lobby["badges"])
        await screen.shows(f"● {emblem_of(wall.lobby['badges']['Ada'])} Ada")
        await screen.choose("Watch Lin")
        await screen.shows("H host")
        screen.press("!", "2")
        await wall.until(lambda: {"type": "reaction", "name": "Ada", "emoji": "🔥"} in wall.frames)
        screen.press("h")
        await screen.choose("Show on the TV")
        await screen.shows("It is on the TV")
        await wall.until(lambda: wall.lobby["featured"]["pinned"])
        assert wall.lobby["featured"]["game"] == game


async def test_a_finished_round_robin_offers_a_final(start_server, arrive):
    lin, max = await arrive(server := start_server(), "Lin"), await arrive(server, "Max")
    code = (await lin.do("tournament", format="round-robin", rules="salvo"))["tournament"]
    for player in (lin, max):
        await player.do("enter", tournament=code)
    await lin.do("start", tournament=code)
    for player in (lin, max):
        await player.sees(phase="placing")
    await play_out(lin, max)
    async with client(server, host_key=server.host_key) as screen:
        await screen.choose("Round robin  ")
        await screen.shows("(?s)Lin is the champion.*Fewest shots.*F play a final")
        screen.press("f")
        await screen.choose("Yes, play a final")
        await screen.shows("(?s)Final · Open, 2 players.*S start")
