"""The wall display, in Chromium against a real server."""

import asyncio
import re
import sys
from contextlib import closing, suppress

import psutil
import pytest

from tests.support.players import WATER, eventually, play_out, start_battle, start_tournament
from tests.support.wall import Wall

pytestmark = pytest.mark.asyncio(loop_scope="session")

MARKUP = "<img src=x>"
LINKED = "[...document.querySelectorAll('[href], [src]')].map((it) => it.href || it.src)"


async def pass_time(wall, seconds):
    """One second at a time, since each of the page's timers sets the next."""
    for _ in range(seconds):
        await wall.page.clock.fast_forward(1000)


async def front_page(windows, server):
    page = await windows.page(server.url)
    await page.get_by_label("Password").fill(server.password)
    await page.click("text=Come in")
    await page.wait_for_url("**/?ticket=*")
    return page


async def exchange(one, other, *volleys):
    """`one` calls these volleys, and `other` answers each but the last by missing."""
    for number, cells in enumerate(volleys):
        if number:
            await other.sees(to_move=1, turn=2 * number - 1)
            await other.fire(*other.next_cells(WATER))
            await one.sees(turn=2 * number)
        await one.fire(*cells.split())


async def test_boards_show_what_each_rule_set_tells_and_no_more(start_server, arrive, windows):
    server = start_server()
    wall, fan = await windows.wall(server), await arrive(server, None)
    salvo = "I1 I2 A1 J9 J10"
    cases = {
        "classic": (["I1", "I2", "J9"], {"I1": "sunk", "I2": "sunk", "J9": "miss"}),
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
        await fan.do("watch", game=code)
        answer = await wall.page.inner_text(f"[data-game={code}] [data-answer]")
        assert answer == fan.view["volleys"][-1]["brief"]
    counts = wall.page.locator(f"[data-game={code}] [data-cell]")
    assert await counts.all_text_contents() == ["3"] * 5

    await other.drop()
    await wall.until(lambda shown: shown["games"][code]["seats"][1]["offline"])
    await one.do("resign", game=code)
    await wall.game(code, phase="over")
    assert await wall.page.locator(".waters .ship:not([data-sunk])").count() == 0
    await one.do("reveal", game=code)
    await wall.page.wait_for_selector(
        "[data-seat='0'] .waters .ship:not([data-sunk])", state="attached"
    )


async def test_a_knockout_is_followed_to_its_champion_with_names_as_text(
    start_server, arrive, windows
):
    server = start_server("--name", "<b>Den</b>")
    wall = await windows.wall(server, fake_clock=True)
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
    await wall.game(game, winner=winner.name, status=f"{winner.name} wins")
    await wall.shows(standings=[[winner.name, 1, 0], [loser.name, 0, 1]])
    await players[bye["winner"]].do("withdraw", tournament=code)
    shown = await wall.shows(champion=winner.name)
    assert shown["pairings"][-1]["outcome"] == "forfeit"

    assert await wall.page.locator("main img:not(.qr), main script, h1 b").count() == 0
    assert await wall.page.inner_text("h1") == "<b>Den</b>"
    await wall.page.clock.fast_forward(13_000)
    await wall.shows(games={}, champion=winner.name, stage="podium")
    await wall.page.reload()
    shown = await wall.shows(champion=winner.name, stage="podium")
    assert shown["podium"][0] == [winner.name]


async def test_the_games_of_a_large_knockout_take_turns_with_its_tree(
    start_server, arrive, windows
):
    server = start_server()
    players = [await arrive(server, f"Alexandra Fitzroy {number:02}") for number in range(32)]
    await start_tournament(players)
    games = {(await player.sees(phase="placing"))["game"] for player in players}
    wall = await windows.wall(server, fake_clock=True)
    await wall.page.wait_for_selector("text=Showing 4 of 16 games")

    seen, pairings = set(), []
    for _ in range(12):
        shown = await wall.read()
        seen |= set(shown["games"])
        pairings = pairings or shown["pairings"]
        await wall.check_legible()
        assert await wall.page.is_visible("#join .qr")
        if seen == games and pairings:
            break
        await wall.next_turn()
    assert (seen, len(pairings)) == (games, 31)


async def test_an_abandoned_battle_gives_the_stage_back_until_a_player_returns(
    start_server, arrive, windows
):
    server = start_server()
    wall = await windows.wall(server)
    ada = await arrive(server, "Ada")
    code = (await ada.do("create", opponent="cadet", first="me"))["game"]
    await ada.place()
    await wall.game(code, phase="battle")
    await ada.drop()
    await wall.shows(stage="welcome", games={})
    assert await wall.page.inner_text("#paging") == "1 game is on hold"
    await ada.connect()
    await wall.game(code, phase="battle")
    await ada.do("resign", game=code)
    await wall.shows(standings=[["Cadet (CPU)", 1, 0], ["Ada", 0, 1]])


async def test_the_hosts_announcement_and_pause_are_shown_and_outlast_a_reload(
    start_server, arrive, windows
):
    server = start_server()
    wall = await windows.wall(server)
    host = await arrive(server, host_key=server.host_key)
    await host.do("announce", text=f"Pizza! {MARKUP}")
    await host.do("pause")
    for _ in range(2):
        assert await wall.page.inner_text("[data-announcement]") == f"Pizza! {MARKUP}"
        await wall.page.wait_for_selector("#paused")
        await wall.page.reload()
    await wall.shows(link="live", stage="welcome")
    await host.do("resume")
    await wall.page.wait_for_selector("#paused", state="hidden")


async def test_a_substitution_and_a_call_off_are_told_to_the_room(start_server, arrive, windows):
    server = start_server()
    wall = await windows.wall(server)
    ada, lin, _ = [await arrive(server, name) for name in ("Ada", "Lin", "Cy")]
    code = (await ada.do("tournament", format="knockout"))["tournament"]
    for player in (ada, lin):
        await player.do("enter", tournament=code)
    await ada.do("start", tournament=code)
    await ada.do("substitute", tournament=code, name="Lin", by="Cy")
    await wall.until(lambda shown: f"Cy comes in for Lin in knockout {code}." in shown["notices"])
    await ada.do("call_off", tournament=code)
    await wall.until(lambda shown: f"The knockout {code} is called off." in shown["notices"])


async def test_another_server_at_the_same_address_is_not_sent_the_ticket(start_server, windows):
    own = start_server("--password", "sesame")
    front = await front_page(windows, own)
    link = await front.get_attribute("a.button", "href")
    wall = Wall(await windows.page(f"{own.url}/{link}"))
    await wall.shows(link="live")
    ticket = link.partition("ticket=")[2]
    # A browser may load any of these again, as the full Chromium does an icon.
    await wall.page.wait_for_selector(".qr", state="attached")
    linked = await wall.page.evaluate(LINKED)
    assert any("icon.svg" in it for it in linked)
    assert not [it for it in linked if ticket in it]
    own.kill()
    await wall.shows(link="offline")

    said = []
    wall.page.on("request", lambda request: said.append(f"{request.url} {request.headers}"))
    wall.page.on("websocket", lambda socket: socket.on("framesent", lambda it: said.append(it)))
    other = start_server("--port", own.port, "--name", "Next door")
    await wall.page.wait_for_selector("h1 >> text=Next door")
    await eventually(lambda: any("api/qr" in it for it in said))
    assert any('"hello"' in it for it in said)
    assert not [it for it in (*said, wall.page.url) if ticket in it]

    other.kill()
    own.start()
    await wall.page.wait_for_selector("h1 >> text=Next door", state="detached")
    await wall.shows(link="live")


async def test_the_wall_says_when_it_is_offline_and_catches_up(start_server, arrive, windows):
    server = start_server("--password", "sesame")
    one, other = [await arrive(server, password="sesame") for _ in range(2)]
    code = await start_battle(one, other)
    await one.fire("A1")
    wall = await windows.wall(server, password="sesame", fake_clock=True)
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


async def test_the_front_page_and_its_link_to_the_wall_need_only_this_server(start_server, windows):
    server = start_server("--password", "sesame", "--advertise", "den-pc.local:9000")
    first = await front_page(windows, server)
    link = await first.get_attribute("a.button", "href")
    await first.context.grant_permissions(["clipboard-read"])
    await first.click("[data-command=unix] + button")
    copied = await first.evaluate("navigator.clipboard.readText()")
    assert copied == await first.text_content("[data-command=unix]")

    second = await windows.page(f"{server.url}/{link}")
    await Wall(second).shows(link="live")
    assert await second.text_content("[data-join]") == "http://den-pc.local:9000"
    assert await second.is_visible("text=Anyone with this page's link can watch")
    assert await first.is_visible("text=anyone you pass one to")
    assert await first.locator("main a").first.inner_text() == "Play in this browser"
    for page in (first, second):
        loaded = await page.evaluate("performance.getEntriesByType('resource').map(it => it.name)")
        assert loaded and all(url.startswith(server.url) for url in loaded)
        await page.locator("img[alt*=QR]").first.evaluate("picture => picture.decode()")


async def test_the_pages_work_where_a_proxy_has_mounted_them(shared_server, windows):
    strays = []

    async def relay(reader, writer, is_asking):
        with suppress(ConnectionError), closing(writer):
            while chunk := await reader.read(65536):
                if is_asking and chunk.startswith(b"GET "):
                    strays.extend(re.findall(rb"^GET /(?!den/|favicon)\S*", chunk))
                    chunk = chunk.replace(b"GET /den/", b"GET /", 1)
                writer.write(chunk)

    async def serve(from_guest, to_guest):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", shared_server.port)
        await asyncio.gather(
            relay(from_guest, to_server, True), relay(from_server, to_guest, False)
        )

    with closing(await asyncio.start_server(serve, "127.0.0.1")) as proxy:
        page = await windows.page(f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}/den/")
        await page.click("text=Watch the games")
        await page.wait_for_selector("[data-link=live][data-stage]")
        await page.locator(".qr").first.evaluate("picture => picture.decode()")
        await page.close()
    assert strays == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SSH door")
async def test_both_pages_show_the_ssh_door_only_while_it_is_open(
    start_server, shared_server, arrive, windows
):
    server = start_server("--ssh", "0")
    fan = await arrive(server, None)
    await fan.do("lobby", follow=True)
    door = await fan.until(lambda: fan.lobby and fan.lobby["ssh"])
    page = await windows.page(shared_server.url)
    assert "SSH" not in await page.inner_text("body")
    await page.goto(server.url)
    for words in (door["command"], door["fingerprint"]):
        await page.get_by_text(words).wait_for()
    await page.goto(f"{server.url}/wall")
    await page.get_by_text(door["command"]).wait_for()
