"""Past nights, a player's own record, and being forgotten."""

from battleship_client.errors import Farewell
from tests.support.fake_server import bracket, pairing
from tests.support.players import eventually, play_out, start_tournament
from tests.support.screens import client, on_fake_server


async def test_a_past_night_leads_to_its_tournament_and_games(start_server, arrive):
    server = start_server()
    ada, lin = await arrive(server, "Ada"), await arrive(server, "Lin", host_key=server.host_key)
    await start_tournament([ada, lin])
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
        await screen.choose("Ada  ")
        await screen.shows("Lin: 1 win, 0 losses")
        screen.press("escape", "p")
        await screen.shows("(?s)Past nights.*▸ ")
        screen.press("end", "enter")
        await screen.shows(r"(?s)Knockout +Won by Ada.*1\. \S+ Ada.*games\.csv\?night=1")
        screen.press("g")
        await screen.shows("Ada beat Lin")
        screen.press("escape", "t")
        await screen.shows("(?s)Which tournament.*▸ ")
        screen.press("enter")
        await screen.shows("Ada is the champion")


async def test_the_small_boards_record_has_a_column_of_its_own():
    async with on_fake_server() as (screen, server):
        row = {"name": "Lin", "wins": 2, "losses": 0, "fewest_shots": 41, "fewest_shots_small": 19}
        row["place"] = 1
        order = "Most wins first."
        server.answers["standings"] = {
            "standings": [row],
            "computer_standings": [],
            "ranked_by": order,
        }
        await screen.shows("Lobby")
        screen.press("s")
        await screen.shows(f"(?s)Fewest shots +On the small board.*41 +19.*{order}")


async def test_forgetting_oneself_asks_first(shared_server):
    async with client(shared_server) as screen:
        await screen.shows("Lobby")
        screen.press("end", "enter")
        await screen.choose("Erase my name")
        await screen.shows("▸ No, go back")
        screen.press("down", "enter")
        await screen.shows("(?s)What is your name.*You are signed out")
        screen.press("escape")
        await eventually(lambda: screen.app.return_value)
    assert isinstance(screen.app.return_value, Farewell)


async def test_a_player_whom_the_host_erases_can_come_back_under_a_new_name(shared_server, arrive):
    host = await arrive(shared_server, host_key=shared_server.host_key)
    async with client(shared_server, name="Very rude") as screen:
        await screen.shows("Lobby")
        await host.do("forget", name="Very rude")
        await screen.shows("You are signed out")
        screen.type("Very sorry")
        await screen.shows("Very sorry  ● connected")
        assert "Very rude" not in screen.text


def lists_naming(name):
    row = {"name": name, "wins": 1, "losses": 0, "place": 1}
    game = {"game": "PAST", "rules": "classic", "players": [name, "Max"], "turns": 3}
    night = {"night": 1, "began_at": 0, "title": f"Won by {name}", "is_tonight": False}
    night["label"] = "1970"
    trend = {"title": "Aim score", "values": [70, 82], "verdict": "Getting better"}
    won = {"tournament": "PAST", "title": "Arena", "status": f"Won by {name}"}
    return {
        "standings": {"standings": [row], "computer_standings": [], "tournaments": [won]},
        "games": {"games": [{**game, "ended_at": 0, "reason": "resigned", "title": f"{name} won"}]},
        "nights": {"nights": [night]},
        "record": {"record": {**row, "against": [row]}, "computer_record": row, "trends": [trend]},
        "bracket": {"bracket": bracket("knockout", pairing(1, name, "Max"), tournament="PAST")},
    }


async def test_every_list_on_show_is_asked_for_again_when_it_may_be_stale():
    async def is_kept_true(title, line):
        for name in next(names), next(names):
            server.answers = lists_naming(name)
            await server.change_lobby(revision=int(name[-2:]))
            await screen.shows(f"(?s){title}.*{line.format(name)}")

    names = (f"Name{number:02}" for number in range(1, 99))
    async with on_fake_server() as (screen, server):
        server.answers = lists_naming("Lin")
        await screen.shows("Lobby")
        screen.press("s", "tab")
        await is_kept_true("All time", r"1\. \S+ {}")
        for key, title, line in (
            ("g", "Past games", "{} won"),
            ("p", "Past nights", "1970 +Won by {}"),
        ):
            screen.press(key)
            await is_kept_true(title, line)
            screen.press("escape")
        screen.press("r")
        await screen.choose("Ada  ")
        await is_kept_true("Record", "Aim score: getting better.*70, 82.*{}: 1 win")
        screen.press("escape", "t")
        await is_kept_true("Which tournament", "▸ Arena +Won by {}")
        screen.press("enter")
        await is_kept_true("Knockout ·", "{} ─")

        server.drop()
        await screen.shows("OFFLINE")
        server.answers, server.is_down, server.commands = lists_naming("Zoë"), False, []
        await screen.shows("Zoë ─")
        await server.change_lobby(paused=True)
        await screen.is_heard_out()
        assert [it["type"] for it in server.commands if it["type"] != "lobby"] == ["bracket"]


async def test_places_and_their_reasons_are_the_servers():
    level = {"wins": 1, "losses": 1}
    rows = [
        {"name": "Lin", **level, "place": 1, "tiebreak": "Ahead of Max: beat them"},
        *({"name": name, **level, "place": 2} for name in ("Max", "Zoë")),
    ]
    async with on_fake_server() as (screen, server):
        server.answers["standings"] = {"standings": rows, "computer_standings": []}
        await screen.shows("Lobby")
        screen.press("s")
        await screen.shows(r"(?s)1\. \S+ Lin.*Ahead of Max: beat them.*2\. \S+ Max.*2\. \S+ Zoë")
