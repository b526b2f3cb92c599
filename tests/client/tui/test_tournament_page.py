"""Organising and following a tournament on the full screen."""

from tests.support.fake_server import action, bracket, finished, news, pairing, view
from tests.support.players import start_tournament
from tests.support.screens import client, on_fake_server

SPECTATING = {"you": None, "fleet": None}


async def test_starting_asks_first_and_names_the_entrants():
    start = action(
        "start", warning="You have not entered. Entered: Lin and Max.", tournament="CUPS"
    )
    cup = bracket("knockout", actions=[action("enter", tournament="CUPS"), start])
    async with on_fake_server(tournaments=[cup]) as (screen, server):
        server.answers["enter"] = server.answers["start"] = {"tournament": "CUPS"}
        await screen.choose("Knockout  ")
        await screen.shows("S start")
        screen.press("s")
        await screen.shows("You have not entered. Entered: Lin and Max.")
        screen.press("enter")
        await screen.hides("No, go back")
        screen.press("s")
        await screen.choose("Enter me, then start")
        await server.gets("start")
        sent = [command["type"] for command in server.commands if "tournament" in command]
        assert sent == ["bracket", "enter", "start"]


async def test_a_pairing_can_be_picked_to_watch_or_review():
    played = pairing(1, "Kim", "Max", game="KQXT", winner="Kim", outcome="played")
    cup = bracket(
        "knockout", played, pairing(1, "Lin", "Zoë", game="LIVE"), pairing(2, "Kim", None)
    )
    async with on_fake_server(tournaments=[cup]) as (screen, server):
        await screen.choose("Knockout  ")
        await screen.shows("(?s)Lin is playing Zoë.*Enter watch")
        server.game = view(game="LIVE", **SPECTATING)
        screen.press("enter")
        await screen.shows("WATCHING")

        screen.press("escape")
        await screen.choose("Knockout  ")
        await screen.shows("Enter watch")
        screen.press("up")
        await screen.shows("(?s)Kim beat Max.*Enter review")
        server.game, server.answers["review"] = finished("A1", **SPECTATING), None
        screen.press("enter")
        assert (await server.gets("review"))["game"] == "KQXT"


async def test_every_name_in_a_32_player_bracket_can_be_read_whole_at_80_columns():
    names = [f"Player with name {number:03}" for number in range(32)]
    pairings = [pairing(1, *names[index : index + 2]) for index in range(0, 32, 2)]
    for round in range(2, 6):
        pairings += [pairing(round, names[0], f"Finalist in round {round}")] * 2 ** (5 - round)
    async with on_fake_server(tournaments=[bracket("knockout", *pairings)]) as (screen, _):
        await screen.choose("Knockout  ")
        for name in names[1::2]:
            await screen.shows(f"{name} ─+╯")
            screen.press("down")
        screen.press(*["right"] * 4)
        await screen.shows("(?s)▸ ├ ★.*Final: Player with name 000 will play Finalist in round 5")


async def test_pairings_that_the_lobby_leaves_out_are_fetched():
    live = pairing(2, "Ada", "Lin", game="LIVE")
    done = pairing(1, "Max", "Lin", winner="Max", outcome="played")
    listed = bracket("round-robin", live, omitted_pairings=1)
    async with on_fake_server(tournaments=[listed]) as (screen, server):
        server.answers["bracket"] = {"bracket": bracket("round-robin", done, live)}
        await screen.choose("Round robin  ")
        await server.gets("bracket")
        await screen.shows("ROUND 2")
        screen.press("left")
        await screen.shows("Max beat Lin")


async def test_an_arenas_results_and_lower_rows_are_fetched_only_when_asked_for():
    live = pairing(1, "Ada", "Lin", game="LIVE")
    done = pairing(1, "Max", "Lin", winner="Max", outcome="played")
    rows = [{"name": name, "wins": 0, "losses": 0, "place": 1} for name in ("Ada", "Lin", "Zoë")]
    listed = bracket("arena", live, omitted_pairings=1, table=rows[:2], omitted_rows=1)
    async with on_fake_server(tournaments=[listed]) as (screen, server):
        server.answers["bracket"] = {"bracket": bracket("arena", done, live, table=rows)}
        await screen.choose("Arena  ")
        await screen.shows("(?s)and 1 more.*Ada is playing Lin.*A all results")
        await screen.is_heard_out()
        assert not server.got("bracket")
        screen.press("a")
        await screen.shows("(?s)Zoë.*Max beat Lin")


async def test_a_champion_is_announced_and_one_key_shows_the_podium():
    final = pairing(1, "Ada", "Lin", winner="Lin", outcome="played")
    crowned = news("champion", "Lin is the champion of knockout CUPS!", tournament="CUPS")
    won = bracket("knockout", final, champion="Lin", podium=[["Lin"], ["Ada"]])
    async with on_fake_server(tournaments=[bracket("knockout", pairing(1, "Ada", "Lin"))]) as (
        screen,
        server,
    ):
        await screen.shows("Knockout  ")
        await server.send({**server.lobby, "tournaments": [won], "notices": [crowned]})
        await screen.shows("Lin is the champion of knockout CUPS! +N see it")
        screen.press("n")
        await screen.shows("(?s)Lin is the champion.*1st.*2nd")


async def test_the_host_substitutes_withdraws_corrects_and_calls_off(start_server, arrive):
    server = start_server()
    names = "Kim", "Lin", "Max", "Zoë", "Sam"
    *entrants, sam = [await arrive(server, name) for name in names]
    await start_tournament(entrants, "round-robin")
    async with client(server, name="Ada", host_key=server.host_key) as screen:

        async def manage(*labels):
            await screen.shows("M manage")
            screen.press("m")
            for label in labels:
                await screen.choose(label)

        await screen.choose("Round robin  ")
        await screen.shows("(?s)is playing.*is playing")
        await manage("Replace a player", "Replace Kim", "Sam   ")
        await screen.shows("The one under way starts")
        await screen.choose("Yes, replace Kim")
        await screen.shows("Sam is playing for Kim")

        game = (await sam.sees(phase="placing"))["game"]
        await sam.do("resign", game=game)
        await screen.shows("beat Sam")
        await screen.click("beat Sam")
        await screen.shows(r"▸ +\w+ beat Sam")
        screen.press("h")
        await screen.choose("Give Sam the win")
        await screen.shows("won it")
        await screen.choose("Yes, give Sam")
        await screen.shows("Sam beat")

        await manage("Take a player out", "Take Zoë out", "Yes, take Zoë")
        await screen.shows("Zoë withdrew")
        await manage("Call it off", "Yes, call it off")
        await screen.shows("Lobby")
        await screen.hides("Round robin  ")


async def test_only_what_the_server_offers_has_a_key():
    cup = bracket("knockout", pairing(1, "Kim", "Max", game="LIVE"))
    async with on_fake_server(host=True, tournaments=[cup]) as (screen, _):
        await screen.choose("Knockout  ")
        await screen.shows("Enter watch +! react +Esc lobby")
