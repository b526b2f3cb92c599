"""The wall display, in Chromium against a real server."""

import psutil

from tests.support.browser import PHONE, Wall
from tests.support.players import SHIP_CELLS, WATER, play_out, start_battle

MARKUP = "<img src=x>"


async def pass_time(wall, seconds):
    """One second at a time, since each of the page's timers sets the next."""
    for _ in range(seconds):
        await wall.page.clock.fast_forward(1000)


async def exchange(one, other, *volleys):
    """`one` calls these volleys, and `other` answers each but the last by missing."""
    for number, cells in enumerate(volleys):
        if number:
            await other.sees(to_move=1, turn=2 * number - 1)
            await other.fire(*other.next_cells(WATER))
            await one.sees(turn=2 * number)
        await one.fire(*cells.split())


async def test_boards_show_what_each_rule_set_tells_and_no_more(start_server, arrive, open_wall):
    server = start_server()
    wall = await open_wall(server)
    salvo = "I1 I2 A1 J9 J10"
    cases = {
        "classic": (["I1", "I2", "J9"], {"I1": "hit", "I2": "hit", "J9": "miss"}),
        "1967": (["I1", "I2", "A1"], {"I1": "sunk", "I2": "sunk", "A1": "hit"}),
        "salvo": ([salvo], {"I1": "sunk", "I2": "sunk", "A1": "hit", "J9": "miss", "J10": "miss"}),
        "advanced-salvo": ([salvo], dict.fromkeys(salvo.split(), "called")),
    }
    for rules, (volleys, marks) in cases.items():
        one, other = await arrive(server), await arrive(server)
        code = await start_battle(one, other, rules)
        await exchange(one, other, *volleys)
        game = await wall.game(code, turn=one.view["turn"])
        own, target = game["seats"]
        assert target["marks"] == marks
        assert (target["last"], own["last"]) == (volleys[-1].split(), [])
        assert (own["afloat"], target["afloat"]) == (5, 4)
        assert game["to_move"] == other.name
    counts = wall.page.locator(f"[data-game={code}] [data-cell]")
    assert await counts.all_text_contents() == ["3"] * 5

    await other.drop()
    await wall.until(lambda shown: shown["games"][code]["seats"][1]["offline"])
    await one.do("resign", game=code)
    await wall.game(code, phase="over")
    assert await wall.page.locator("[data-revealed]").count() == 0
    await one.do("reveal", game=code)
    await wall.page.wait_for_selector("[data-seat='0'] [data-revealed]", state="attached")


async def test_a_knockout_is_followed_to_its_champion_with_names_as_text(
    start_server, arrive, open_wall
):
    server = start_server("--name", "<b>Den</b>")
    wall = await open_wall(server, fake_clock=True)
    players = {name: await arrive(server, name) for name in (MARKUP, '"><script>x', "李雷")}
    organiser = players[MARKUP]
    code = (await organiser.do("tournament", format="knockout"))["tournament"]
    for player in players.values():
        await player.do("enter", tournament=code)
    await organiser.do("start", tournament=code)

    bye, opening, _ = (await wall.until(lambda shown: shown["pairings"]))["pairings"]
    assert bye["outcome"] == "bye"
    winner, loser = (players[name] for name in opening["players"])
    for player in (winner, loser):
        await player.sees(phase="placing")
    game = (await play_out(winner, loser))["game"]
    await wall.game(
        game, winner=winner.name, status=f"{winner.name} wins in {len(SHIP_CELLS)} shots"
    )
    await wall.shows(standings=[[winner.name, 1, 0], [loser.name, 0, 1]])
    await players[bye["winner"]].do("withdraw", tournament=code)
    shown = await wall.shows(champion=winner.name)
    assert shown["pairings"][-1]["outcome"] == "forfeit"

    assert await wall.page.locator("main img, main script, h1 b").count() == 0
    assert await wall.page.inner_text("h1") == "<b>Den</b>"
    await wall.page.clock.fast_forward(13_000)
    await wall.shows(games={}, champion=winner.name)


async def test_a_full_night_fits_a_television_and_a_phone(start_server, arrive, open_wall):
    server = start_server()
    wall = await open_wall(server)
    players = [await arrive(server, f"{'W' * 18}{number}") for number in range(32)]
    for count in range(17):
        if count:
            await start_battle(*players[2 * count - 2 : 2 * count])
        if count in (0, 1, 4, 16):
            await wall.until(lambda shown, count=count: len(shown["games"]) == count)
            assert await wall.off_screen() == []

    for player in players[::2]:
        await player.do("resign", game=player.view["game"])
    code = (await players[0].do("tournament", format="knockout"))["tournament"]
    for player in players:
        await player.do("enter", tournament=code)
    await players[0].do("start", tournament=code)
    shown = await wall.until(
        lambda shown: [game["phase"] for game in shown["games"].values()] == ["placing"] * 16
    )
    assert len(shown["pairings"]) == 31
    assert await wall.off_screen() == []

    await wall.page.set_viewport_size(PHONE)
    await wall.until(lambda shown: len(shown["standings"]) == 32)
    assert await wall.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


async def test_more_than_sixteen_games_take_turns_above_a_round_robin(
    start_server, arrive, open_wall
):
    server = start_server()
    players = [await arrive(server) for _ in range(34)]
    code = (await players[0].do("tournament", format="round-robin"))["tournament"]
    for player in players:
        await player.do("enter", tournament=code)
    await players[0].do("start", tournament=code)
    games = {(await player.sees(phase="placing"))["game"] for player in players}
    wall = await open_wall(server, fake_clock=True)
    await wall.page.wait_for_selector("text=of 17 games")

    first = await wall.until(lambda shown: len(shown["games"]) == 9)
    assert {name for name, _, _ in first["table"]} == {player.name for player in players}
    assert await wall.off_screen() == []
    await wall.page.clock.fast_forward(10_000)
    await wall.until(lambda shown: {*first["games"], *shown["games"]} == games)


async def test_the_wall_says_when_it_is_offline_and_catches_up(start_server, arrive, open_wall):
    server = start_server("--password", "sesame")
    one, other = [await arrive(server, password="sesame") for _ in range(2)]
    code = await start_battle(one, other)
    await one.fire("A1")
    wall = await open_wall(server, password="sesame", fake_clock=True)
    await wall.game(code, turn=1)

    # A stopped process keeps its sockets open and says nothing, as a cut link does.
    process = psutil.Process(server.process.pid)
    process.suspend()
    await pass_time(wall, 11)
    assert (await wall.read())["link"] == "offline"
    assert "Offline" in await wall.page.inner_text("#link")
    process.resume()
    await wall.shows(link="live")

    server.kill()
    await wall.shows(link="offline")
    server.start()
    await other.connect()
    await other.fire("J10")
    await other.do("resign", game=code)
    game = await wall.game(code, winner=one.name)
    assert [seat["marks"] for seat in game["seats"]] == [{"J10": "miss"}, {"A1": "hit"}]

    server.options = ["--password", "another"]
    server.restart()
    await wall.page.wait_for_selector("text=The password has changed")


async def test_the_front_page_and_its_link_to_the_wall_need_only_this_server(
    start_server, open_page
):
    server = start_server("--password", "sesame", "--advertise", "den-pc.local:9000")
    first = await open_page(server.url, password="sesame")
    link = await first.get_attribute("a.button", "href")
    await first.context.grant_permissions(["clipboard-read"])
    await first.click("[data-command=unix] + button")
    copied = await first.evaluate("navigator.clipboard.readText()")
    assert copied == await first.text_content("[data-command=unix]")

    second = await open_page(f"{server.url}/{link}")
    await Wall(second).shows(link="live")
    assert await second.inner_text("[data-join]") == "http://den-pc.local:9000"
    for page in (first, second):
        loaded = await page.evaluate("performance.getEntriesByType('resource').map(it => it.name)")
        assert loaded and all(url.startswith(server.url) for url in loaded)
