"""Past nights, a player's own record, and being forgotten."""

from battleship_client.errors import Forgotten
from tests.support.players import eventually, play_out, start_tournament
from tests.support.screens import client, on_fake_server


async def test_a_past_night_leads_to_its_tournament_and_games(start_server, arrive):
    server = start_server()
    ada, lin = await arrive(server, "Ada"), await arrive(server, "Lin", host_key=server.host_key)
    code = await start_tournament([ada, lin])
    for player in (ada, lin):
        await player.sees(phase="placing")
    await play_out(ada, lin)
    await lin.do("lobby")
    await lin.until(lambda: lin.lobby["tournaments"][0]["over"])
    await lin.do("new_night")
    await ada.drop()

    async with client(server, name=None, guest_token=ada.hello["token"]) as screen:
        await screen.shows("Lobby")
        screen.press("s", "r")
        await screen.shows("Lin: 1 win, 0 losses")
        screen.press("escape", "p")
        await screen.shows("Past nights")
        screen.press("end", "enter")
        await screen.shows(rf"(?s)Knockout {code} +Won by Ada.*1\. Ada.*games\.csv\?night=1")
        screen.press("g")
        await screen.shows("Ada beat Lin")
        screen.press("escape", "t")
        await screen.shows("Which tournament")
        screen.press("enter")
        await screen.shows("Ada is the champion")


async def test_the_small_boards_record_has_a_column_of_its_own():
    async with on_fake_server() as (screen, server):
        row = {"name": "Lin", "wins": 2, "losses": 0, "fewest_shots": 41, "fewest_shots_small": 19}
        order = "Most wins first."
        server.answers["standings"] = {
            "standings": [row],
            "computer_standings": [],
            "ranked_by": order,
        }
        await screen.shows("Quick match")
        screen.press("s")
        await screen.shows(f"(?s)Fewest +7×7.*41 +19.*{order}")


async def test_forgetting_oneself_asks_first(shared_server):
    async with client(shared_server) as screen:
        await screen.shows("Quick match")
        screen.press("end", "enter")
        await screen.choose("Forget me")
        await screen.shows("▸ No, go back")
        screen.press("down", "enter")
        await eventually(lambda: screen.app.return_value)
    assert isinstance(screen.app.return_value, Forgotten)
