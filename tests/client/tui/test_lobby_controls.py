"""The lobby's lists, forms and QR codes, and the first screen's choice of player."""

import pytest
import segno

from tests.support.fake_server import action, table, view
from tests.support.screens import client, on_fake_server

PLAYERS = [{"name": name, "game": None} for name in ("Ada", "Lin")]


def modules_on(screen):
    """Whether each half of each black or white cell is dark, row by row."""
    rows = []
    for strip in screen.strips:
        cells = [part.style for part in strip for glyph in part.text if glyph == "▄"]
        for colours in ([it.bgcolor for it in cells], [it.color for it in cells]):
            names = [colour.name for colour in colours]
            if row := [name == "#000000" for name in names if name in ("#000000", "#ffffff")]:
                rows.append(row)
    return rows


def modules_of(url):
    rows = segno.make_qr(url, error="L").matrix_iter(border=4)
    return [[bool(module) for module in row] for row in rows][:-1]


@pytest.mark.parametrize("background", ["15;0", "0;15"])
async def test_the_hosts_qr_code_is_dark_on_light_on_a_key_or_in_a_large_lobby(
    monkeypatch, background
):
    monkeypatch.setenv("COLORFGBG", background)
    door = {"command": "ssh -p 9022 10.0.0.5", "fingerprint": "SHA256:abc"}
    async with on_fake_server(host=True, ssh=door) as (screen, _):
        await screen.shows("ssh -p 9022 10.0.0.5")
        assert "SHA256" not in screen.text
        assert not modules_on(screen)
        screen.press("q")
        await screen.shows("(?s)http://10.0.0.5:9000/play.*SHA256:abc")
        assert modules_on(screen) == modules_of("http://10.0.0.5:9000/play")

        screen.press("escape")
        await screen.resize(120, 36)
        await screen.shows("(?s)Join in.*/play.*ssh -p")
        assert "SHA256" not in screen.text
        assert modules_on(screen) == modules_of("http://10.0.0.5:9000/play")


async def test_a_challenge_on_the_last_terms_takes_three_keys(home):
    async with on_fake_server(players=PLAYERS) as (screen, server):
        await screen.shows("Find a game")
        screen.press("c")
        await screen.choose("Lin     ")
        await screen.shows("▸ Classic")
        screen.press("down", "down", "tab", "right", "right", "right", "tab", "enter")
        first = await server.gets("create")
        assert (first["rules"], first["options"]["clock"]) == ("salvo", {"turn": 30})

        await screen.hides("Turn clock")
        for key, outcome in (("c", "▸ Lin"), ("enter", "▸ Salvo"), ("enter", "Enter choose  ")):
            screen.press(key)
            await screen.shows(outcome)
        assert {**await server.gets("create", 2), "id": 0} == {**first, "id": 0}
    assert '"turn": 30' in (home / "settings.json").read_text()


@pytest.mark.parametrize("terms", ['{"table": 7}', '{"table": {"rules": [], "turn": "soon"}}'])
async def test_saved_terms_that_make_no_sense_are_passed_over(home, terms):
    home.mkdir()
    (home / "settings.json").write_text(f'{{"terms": {terms}}}')
    async with on_fake_server() as (screen, _):
        await screen.choose("New game")
        await screen.shows("(?s)▸ Classic.*Turn clock +‹ None ›")


async def test_the_host_is_shown_only_the_games_that_can_be_ruled_on():
    award = action("award", game="KEPT", name="Lin")
    voided = {"rules": "classic", "players": ["Lin", "Max"], "turns": 4, "reason": "cancelled"}
    games = [{"game": "LEFT", "tournament": "CUPS"}, {"game": "KEPT", "actions": [award]}]
    async with on_fake_server(host=True) as (screen, server):
        server.answers["games"] = {
            "games": [{**voided, "ended_at": 0, "title": it["game"], **it} for it in games]
        }
        await screen.shows("Find a game")
        screen.press("h")
        await screen.choose("A game  ")
        await screen.shows("KEPT")
        assert "LEFT" not in screen.text


async def test_a_crowded_lobby_says_how_much_it_leaves_out():
    crowd = {"games": [table("LIVE", "Al", "Bo")], "omitted": {"games": 31, "players": 40}}
    async with on_fake_server(**crowd) as (screen, _):
        await screen.shows("(?s)Here: 40.*Watch Al against Bo  Classic.*And 31 more games")


async def test_a_new_night_clears_the_lobbys_chat():
    async with on_fake_server() as (screen, server):
        await server.send({"type": "chat", "game": None, "name": "Lin", "text": "Good night"})
        await screen.shows("Good night")
        await server.send({"type": "chat_history", "game": None, "lines": []})
        await screen.hides("Good night")


async def test_a_tables_history_replaces_its_chat():
    def said(name, text):
        return {"type": "chat", "game": "KQXT", "name": name, "text": text}

    async with on_fake_server(view()) as (screen, server):
        lines = [said("Lin", "Good luck"), said("Max", "Something rude"), said("Lin", "Oh dear")]
        for line in lines:
            await server.send(line)
        await screen.shows("(?s)Good luck.*Something rude.*Oh dear")
        await server.send({"type": "chat_history", "game": "KQXT", "lines": lines[::2]})
        await screen.hides("Something rude")
        assert (screen.text.count("Good luck"), screen.text.count("Oh dear")) == (1, 1)
        await server.send({"type": "chat_history", "game": "KQXT", "lines": []})
        await screen.hides("Good luck")


async def test_removing_a_player_offers_to_forget_them_too():
    erase = action("forget", "Remove, and erase their name and chat", name="Lin")
    remove = action("remove", "Remove Lin", "They forfeit.", name="Lin") | {"alternative": erase}
    offers = [remove, action("forget", "Forget Lin", "That is for good.", name="Lin")]
    async with on_fake_server(host=True, actions=offers) as (screen, server):
        await screen.click("H host")
        await screen.choose("Remove Lin")
        await screen.shows("(?s)▸ No, go back.*Yes, remove Lin")
        await screen.choose("Remove, and erase")
        assert (await server.gets("forget"))["name"] == "Lin"
        assert not server.got("remove")


async def test_the_host_pauses_announces_and_resumes(start_server):
    server = start_server()
    async with client(server, host_key=server.host_key) as screen:
        await screen.click("H host")
        await screen.choose("Pause all clocks")
        await screen.shows("PAUSED")
        screen.press("h")
        await screen.choose("Announce")
        await screen.shows("Announce to everyone")
        screen.type("Pizza!")
        await screen.shows("HOST +Pizza!")
        screen.press("h")
        await screen.choose("Start the clocks again")
        await screen.hides("PAUSED")


async def test_a_player_renames_then_links_another_computer(
    start_server, arrive, monkeypatch, tmp_path
):
    await arrive(server := start_server(), "Lin")
    async with client(server, name="Aad") as screen:
        await screen.choose("Your name")
        await screen.choose("Change my name")
        await screen.shows("Your new name")
        screen.type("lin")
        await screen.shows("The name Lin is taken")
        screen.type("Ada")
        await screen.shows("(?s)Ada  ● connected.*You are now Ada")
        await screen.choose("Your name")
        await screen.choose("Link another device")
        code = (await screen.shows(r"--link\s+([A-Z]{6})"))[1]
        assert modules_on(screen) == modules_of(f"{server.url}/play?link={code}")

    monkeypatch.setenv("BATTLESHIP_HOME", str(tmp_path / "laptop"))
    async with client(mode="choose", name=None) as screen:
        await screen.click("P switch player")
        await screen.choose("A sign-in code")
        await screen.shows("What is the sign-in code")
        screen.type(code.lower())
        await screen.shows(f"Sign-in code {code}")
        await screen.choose("Enter an address")
        await screen.shows("The host's address")
        screen.type(server.address)
        await screen.shows("Ada  ● connected")


async def test_people_who_share_a_computer_switch_on_the_first_screen(shared_server):
    for name in ("First here", "Second here"):
        async with client(shared_server, name=name) as screen:
            await screen.shows("connected")
    async with client(mode="choose", name=None) as screen:
        await screen.shows("First here")
        screen.press("p")
        await screen.choose("Second here")
        await screen.choose("Enter an address")
        await screen.shows("The host's address")
        screen.type(shared_server.address)
        await screen.shows("Second here  ● connected")


async def test_a_link_too_long_for_its_row_keeps_its_code_whole():
    async with on_fake_server(address="192.168.100.200:9000") as (screen, server):
        server.answers["link"] = {"link": "PPNMWF"}
        await screen.choose("Your name")
        await screen.choose("Link another device")
        await screen.shows(r" \?link=PPNMWF")
