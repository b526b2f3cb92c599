"""Organising and following a tournament on the full screen."""

from tests.support.fake_server import bracket, finished, pairing, view
from tests.support.players import eventually, start_tournament
from tests.support.screens import client, on_fake_server

SPECTATING = {"you": None, "fleet": None}


async def test_starting_asks_first_and_names_the_entrants():
    cup = bracket("knockout", organiser="Ada", entrants=["Lin", "Max"])
    async with on_fake_server(tournaments=[cup]) as (screen, server):
        server.answers["enter"] = server.answers["start"] = {"tournament": "CUPS"}
        await screen.choose("Knockout CUPS")
        await screen.shows("S start")
        screen.press("s")
        await screen.shows("You have not entered. Entered: Lin and Max.")
        screen.press("enter")
        await screen.hides("Not yet")
        screen.press("s")
        await screen.choose("Enter me, then start")
        await server.gets("start")
        sent = [command["type"] for command in server.commands if "tournament" in command]
        assert sent == ["enter", "start"]


async def test_a_pairing_can_be_picked_to_watch_or_review():
    played = pairing(1, "Kim", "Max", game="KQXT", winner="Kim", outcome="played")
    cup = bracket(
        "knockout", played, pairing(1, "Lin", "Zoë", game="LIVE"), pairing(2, "Kim", None)
    )
    async with on_fake_server(tournaments=[cup]) as (screen, server):
        await screen.choose("Knockout CUPS")
        await screen.shows("(?s)Lin is playing Zoë.*Enter watch")
        server.game = view(game="LIVE", **SPECTATING)
        screen.press("enter")
        await screen.shows("WATCHING")

        screen.press("escape")
        await screen.choose("Knockout CUPS")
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
        await screen.choose("Knockout CUPS")
        for name in names[1::2]:
            await screen.shows(f"{name} ─+╯")
            screen.press("down")
        screen.press(*["right"] * 4)
        await screen.shows("(?s)▸ ├ ★.*Final: Player with name 000 will play Finalist in round 5")


async def test_pairings_that_a_crowded_lobby_left_out_are_fetched():
    live = pairing(2, "Ada", "Lin", game="LIVE")
    done = pairing(1, "Max", "Lin", winner="Max", outcome="played")
    listed = bracket("round-robin", live, omitted_pairings=1)
    async with on_fake_server(tournaments=[listed]) as (screen, server):
        server.answers["bracket"] = {"bracket": bracket("round-robin", done, live)}
        await screen.choose("Round robin CUPS")
        await server.gets("bracket")
        await eventually(lambda: not screen.page.bracket.omitted_pairings)
        screen.press("left")
        await screen.shows("Max beat Lin")


async def test_a_champion_is_announced_and_one_key_shows_the_podium():
    final = pairing(1, "Ada", "Lin", winner="Lin", outcome="played")
    won = bracket("knockout", final, champion="Lin", podium=[["Lin"], ["Ada"]])
    async with on_fake_server(tournaments=[bracket("knockout", pairing(1, "Ada", "Lin"))]) as (
        screen,
        server,
    ):
        await screen.shows("Knockout CUPS")
        await server.send({**server.lobby, "tournaments": [won]})
        await screen.shows("Lin is the champion of knockout CUPS! +N podium")
        screen.press("n")
        await screen.shows("(?s)Lin is the champion.*1st.*2nd")


async def test_the_host_substitutes_withdraws_corrects_and_calls_off(start_server, arrive):
    server = start_server()
    names = "Kim", "Lin", "Max", "Zoë", "Sam"
    *entrants, sam = [await arrive(server, name) for name in names]
    code = await start_tournament(entrants, "round-robin")
    async with client(server, name="Ada", host_key=server.host_key) as screen:

        async def manage(*labels):
            await screen.shows("M manage")
            screen.press("m")
            for label in labels:
                await screen.choose(label)

        await screen.choose(f"Round robin {code}")
        await manage("Substitute", "Kim   ", "Sam   ")
        await screen.shows("The one under way starts afresh")
        await screen.choose("Yes, substitute")
        await screen.shows("Sam came in for Kim")

        game = (await sam.sees(phase="placing"))["game"]
        await sam.do("resign", game=game)
        await screen.shows("beat Sam")
        await screen.click("beat Sam")
        await screen.shows(r"▸ +\w+ beat Sam")
        screen.press("r")
        await screen.choose("Award it to Sam")
        await screen.shows("Sam beat")

        await manage("Withdraw an entrant", "Zoë   ", "Yes, withdraw them")
        await screen.shows("Zoë withdrew")
        await manage("Call it off", "Yes, call it off")
        await screen.shows("Lobby")
        await screen.hides(f"Round robin {code}")


FINAL_DUE = bracket(
    "knockout",
    pairing(1, "Kim", "Max", game="SEMI", winner="Kim", outcome="played"),
    pairing(1, "Lin", "Zoë", game="HALF", winner="Lin", outcome="played"),
    pairing(2, "Kim", "Lin", game="LAST"),
)


async def test_a_ruling_names_the_later_game_that_it_would_cancel():
    async with on_fake_server(host=True, tournaments=[FINAL_DUE]) as (screen, _):
        await screen.choose("Knockout CUPS")
        await screen.shows("R rule")
        screen.press("left", "r")
        await screen.shows("Kim won it. Changing that cancels Kim v Lin.")


async def test_a_knockout_with_no_bye_offers_no_late_entry():
    async with on_fake_server(host=True, tournaments=[FINAL_DUE]) as (screen, _):
        await screen.choose("Knockout CUPS")
        await screen.shows("M manage")
        assert "E enter" not in screen.text
        screen.press("m")
        await screen.shows("▸ Substitute")
        assert "Add a computer" not in screen.text
