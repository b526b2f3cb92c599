"""The wall display, in Chromium against a real server."""

import asyncio
import re
import sys
from contextlib import closing, suppress

import psutil
import pytest

from tests.support.players import WATER, eventually, play_out, start_battle, start_tournament
from tests.support.wall import PHONE, Wall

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
    wall, host = await windows.wall(server), await arrive(server, None, host_key=server.host_key)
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
        await host.do("feature", game=code)
        await host.do("watch", game=code)
        game = await wall.game(code, turn=one.view["turn"], to_move=other.name)
        own, target = game["seats"]
        assert target["marks"] == marks
        assert target["last"] == volleys[-1].split()
        damage = await wall.page.locator("[data-seat='1'] [data-damage='1']").count()
        assert damage == (rules in ("1967", "salvo"))
        assert (own["afloat"], target["afloat"]) == (5, 4)
        assert target["caption"] == host.view["volleys"][-1]["brief"]
    assert await wall.page.locator("[data-cell]").all_text_contents() == ["3"] * 5
    shown = await wall.until(lambda shown: shown["odds"] not in (None, "50"))
    strips = [game for game in shown["games"].values() if not game["status"]]
    assert [[seat["afloat"] for seat in game["seats"]] for game in strips] == [[5, 4]] * 3

    await other.drop()
    await wall.until(lambda shown: shown["games"][code]["seats"][1]["note"] == "Offline")
    await one.do("resign", game=code)
    await wall.game(code, phase="over")
    assert await wall.page.locator(".ocean .ship:not([data-sunk])").count() == 0
    await one.do("reveal", game=code)
    await wall.page.wait_for_selector(
        "[data-seat='0'] .ocean .ship:not([data-sunk])", state="attached"
    )


async def test_a_knockout_is_followed_to_its_champion_with_names_as_text(
    start_server, arrive, windows
):
    server = start_server("--name", "<b>Den</b>")
    wall = await windows.wall(server, clock="movable")
    await wall.shows(title="<b>Den</b>")
    players = {name: await arrive(server, name) for name in (MARKUP, '"><script>x', "李雷")}
    await start_tournament(list(players.values()))

    bye, opening, _ = (await wall.until(lambda shown: shown["tree"]))["tree"]
    assert await wall.page.locator("main img, main script, h1 b").count() == 0
    winner, loser = (players[name] for name in opening["players"])
    for player in (winner, loser):
        await player.sees(phase="placing")
    view = await play_out(winner, loser)
    await players[bye["winner"]].do("withdraw", tournament=view["tournament"])
    await wall.page.clock.fast_forward(60_000)
    await wall.shows(champion=winner.name)
    await wall.until(lambda shown: shown["lists"])


async def test_the_night_is_called_and_its_lists_stay_true(start_server, arrive, windows):
    server = start_server()
    wall = await windows.wall(server, viewport=PHONE, clock="movable")
    await wall.shows(title="Battleship")
    ada, lin = await arrive(server, "Ada", host_key=server.host_key), await arrive(server, "Lin")
    await wall.shows(sentence="Ada has arrived!")
    await lin.do("resign", game=(game := await start_battle(ada, lin)))
    results = {"Latest results": [["Ada", "Lin"]]}
    await wall.shows(lists={"Tonight": [["Ada", 1, 0], ["Lin", 0, 1]], **results})

    await ada.do("award", game=game, name="Lin")
    await wall.shows(lists={"Tonight": [["Lin", 1, 0], ["Ada", 0, 1]], **results})
    await wall.until(lambda shown: "host" in (shown["sentence"] or ""))
    await lin.do("react", emoji="🎉")
    await wall.shows(reactions=[["🎉", "Lin"]])

    await ada.do("new_night")
    await wall.shows(lists={"All time": [["Lin", 1, 0], ["Ada", 0, 1]]})
    assert "minus losses" in await wall.page.text_content("[data-list]")
    await ada.do("forget", name="Lin")
    await wall.until(lambda shown: "Lin" not in str(shown))


async def test_the_hosts_announcement_and_pause_are_shown_and_outlast_a_reload(
    start_server, arrive, windows
):
    server = start_server()
    wall = await windows.wall(server)
    host = await arrive(server, host_key=server.host_key)
    await host.do("announce", text=f"Pizza! {MARKUP}")
    await host.do("pause")
    banners = (await wall.until(lambda shown: shown["banners"][1]))["banners"]
    assert "stopped the clocks" in banners[0]
    assert banners[1] == f"Pizza! {MARKUP}"
    await wall.page.reload()
    await wall.shows(banners=banners)
    await host.do("resume")
    await wall.shows(banners=banners[1:])


async def test_another_server_at_the_same_address_is_not_sent_the_ticket(start_server, windows):
    own = start_server("--password", "sesame")
    front = await front_page(windows, own)
    link = await front.get_attribute('a[href^="wall"]', "href")
    wall = Wall(await windows.page(f"{own.url}/{link}"))
    await wall.shows(link="live")
    ticket = link.partition("ticket=")[2]
    # A browser may load any of these again, as the full Chromium does an icon.
    await wall.page.wait_for_selector(".qr img")
    linked = await wall.page.evaluate(LINKED)
    assert any("icon.svg" in it for it in linked)
    assert not [it for it in linked if ticket in it]
    own.kill()
    await wall.shows(link="offline")

    said = []
    wall.page.on("request", lambda request: said.append(f"{request.url} {request.headers}"))
    wall.page.on("websocket", lambda socket: socket.on("framesent", lambda it: said.append(it)))
    other = start_server("--port", own.port, "--name", "Next door")
    await wall.shows(title="Next door")
    await eventually(lambda: any("api/qr" in it for it in said))
    assert any('"hello"' in it for it in said)
    assert not [it for it in (*said, wall.page.url) if ticket in it]

    other.kill()
    own.start()
    await wall.shows(title="Battleship", link="live")


async def test_the_wall_says_when_it_is_offline_and_catches_up(start_server, arrive, windows):
    server = start_server("--password", "sesame")
    one, other = [await arrive(server, password="sesame") for _ in range(2)]
    code = await start_battle(one, other)
    await one.fire("A1")
    wall = await windows.wall(server, password="sesame", clock="movable")
    await wall.game(code, turn=1)

    # A stopped process keeps its sockets open and says nothing, as a cut link does.
    process = psutil.Process(server.process.pid)
    process.suspend()
    await pass_time(wall, 11)
    await wall.shows(link="offline")
    assert "Offline" in await wall.page.inner_text(".trouble")
    process.resume()
    await wall.shows(link="live")

    server.kill()
    await wall.shows(link="offline")
    server.start()
    await other.connect()
    await other.fire("J10")
    await one.connect()
    await wall.until(lambda shown: shown["games"][code]["seats"][0]["marks"])
    await other.do("resign", game=code)
    game = await wall.game(code, winner=one.name)
    assert [seat["marks"] for seat in game["seats"]] == [{"J10": "miss"}, {"A1": "hit"}]

    server.options = ["--password", "another"]
    server.restart()
    await wall.page.wait_for_selector("text=The password has changed")


async def test_the_front_page_and_its_link_to_the_wall_need_only_this_server(start_server, windows):
    server = start_server("--password", "sesame", "--advertise", "den-pc.local:9000")
    first = await front_page(windows, server)
    link = await first.get_attribute('a[href^="wall"]', "href")
    await first.context.grant_permissions(["clipboard-read"])
    await first.click("[data-command=unix] + button")
    copied = await first.evaluate("navigator.clipboard.readText()")
    assert copied == await first.text_content("[data-command=unix]")

    second = await windows.page(f"{server.url}/{link}")
    await Wall(second).shows(link="live")
    assert await second.text_content("[data-join]") == "den-pc.local:9000"
    assert await second.is_visible("text=Anyone with this page's link can watch")
    assert await first.is_visible("[data-password-note]")
    assert await first.locator("main a").first.inner_text() == "Play in this browser"
    for page in (first, second):
        await page.locator("img[alt*=QR]").evaluate("picture => picture.decode()")
        loaded = await page.evaluate("performance.getEntriesByType('resource').map(it => it.name)")
        assert loaded and all(url.removeprefix("blob:").startswith(server.url) for url in loaded)


async def test_the_pages_work_where_a_proxy_has_mounted_them(start_server, windows):
    server, strays = start_server(), []

    async def relay(reader, writer, is_asking):
        with suppress(ConnectionError), closing(writer):
            while chunk := await reader.read(65536):
                if is_asking and chunk.startswith(b"GET "):
                    strays.extend(re.findall(rb"^GET /(?!den/|favicon)\S*", chunk))
                    chunk = chunk.replace(b"GET /den/", b"GET /", 1)
                writer.write(chunk)

    async def serve(from_guest, to_guest):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", server.port)
        await asyncio.gather(
            relay(from_guest, to_server, True), relay(from_server, to_guest, False)
        )

    with closing(await asyncio.start_server(serve, "127.0.0.1")) as proxy:
        page = await windows.page(f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}/den/")
        await page.click("text=Watch the games")
        await page.wait_for_selector("[data-link=live][data-stage]")
        await page.locator(".qr img").evaluate("picture => picture.decode()")
        await page.close()
    assert strays == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SSH door")
async def test_both_pages_show_the_ssh_door_only_while_it_is_open(start_server, arrive, windows):
    server = start_server("--ssh", "0")
    fan = await arrive(server, None)
    await fan.do("lobby", follow=True)
    door = await fan.until(lambda: fan.lobby and fan.lobby["ssh"])
    page = await windows.page(start_server().url)
    assert "SSH" not in await page.inner_text("body")
    await page.goto(server.url)
    for words in (door["command"], door["fingerprint"]):
        await page.get_by_text(words).wait_for()
    await page.goto(f"{server.url}/wall")
    await page.get_by_text(door["command"]).wait_for()
